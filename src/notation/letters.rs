//! The letters and words for directions and colours.

use crate::puzzle::moves::Direction;

/// The letter of each two-bit colour.
pub(crate) const COLOURS: [u8; 4] = *b"RGBO";

impl Direction {
    pub(crate) const fn letter(self) -> u8 {
        b"udlr"[self as usize]
    }

    pub(crate) const fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

/// The direction for each letter, in either case.
pub(crate) static DIRECTIONS: [Option<Direction>; 256] = {
    let mut directions = [None; 256];
    let mut i = 0;
    while i < 8 {
        let direction = Direction::from_bits(i);
        directions[(direction.letter() ^ (i & 4) << 3) as usize] = Some(direction);
        i += 1;
    }
    directions
};
