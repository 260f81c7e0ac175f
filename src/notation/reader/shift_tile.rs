//! The tiles of the colour shift puzzle, written as in `RGBO0`.
use crate::{
    escape::quote,
    notation::{flaw::TextFlaw, letters::COLOURS},
    puzzle::{invalid::InvalidBoard, shift::ShiftBoard},
};

const TILE_BYTES: usize = 5;

fn colour(letter: u8) -> Option<u8> {
    // Without branches, which the letters of a real board would defeat.
    let from_one: u8 = (1..).zip(COLOURS).map(|(number, colour)| number * u8::from(colour == letter & !0x20)).sum();
    from_one.checked_sub(1)
}

fn read_tile(tile: &[u8]) -> Result<([u8; 4], bool), InvalidBoard> {
    let [up, down, left, right, lock @ (b'0' | b'1')] = *tile else {
        return Err(TextFlaw::NoShiftTile { word: quote(tile) }.into());
    };
    let mut colours = [up, down, left, right];
    for letter in &mut colours {
        *letter = colour(*letter).ok_or_else(|| TextFlaw::NoColour { letter: quote([*letter]), word: quote(tile) })?;
    }
    Ok((colours, lock == b'1'))
}

impl ShiftBoard {
    /// From exactly nine tiles.
    pub(crate) fn from_tiles<'a>(tiles: impl Iterator<Item = &'a [u8]>) -> Result<ShiftBoard, InvalidBoard> {
        let (mut read, mut count) = ([([0; 4], false); 9], 0);
        for tile in tiles {
            read[count % 9] = read_tile(tile)?;
            count += 1;
        }
        if count != 9 {
            return Err(TextFlaw::ShiftCount { found: count }.into());
        }
        Ok(ShiftBoard::of_colours(read))
    }
}

pub(super) fn tiles_in(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    word.chunks(if word.len().is_multiple_of(TILE_BYTES) { TILE_BYTES } else { word.len() })
}

/// Near enough to a tile, or to several run together, that it was meant as one.
pub(super) fn is_like_shift_tile(bytes: &[u8]) -> bool {
    let colours = bytes.iter().take(4).filter(|&&letter| colour(letter).is_some()).count();
    match bytes {
        [.., b'0'..=b'9'] if bytes.len().is_multiple_of(TILE_BYTES) => {
            colours >= 2 && bytes[..4].iter().all(u8::is_ascii_alphabetic)
        }
        _ => bytes.len() == 4 && colours == 4,
    }
}
