//! The tiles of the colour shift puzzle, written as in `RGBO0`.

use crate::{
    escape::quote,
    notation::{flaw::TextFlaw, letters::COLOURS},
    puzzle::{invalid::InvalidBoard, shift::ShiftBoard},
};

const TILE_BYTES: usize = 5;

const NO_COLOUR: u8 = u8::MAX;

/// For each byte, the colour that it is the letter of. A table has no branches, which a real board's letters would
/// defeat.
const COLOUR_OF: [u8; 256] = {
    let mut table = [NO_COLOUR; 256];
    let mut colour = 0;
    while colour < COLOURS.len() {
        table[COLOURS[colour] as usize] = colour as u8;
        table[COLOURS[colour].to_ascii_lowercase() as usize] = colour as u8;
        colour += 1;
    }
    table
};

fn colour(letter: u8) -> Option<u8> {
    Some(COLOUR_OF[usize::from(letter)]).filter(|&colour| colour != NO_COLOUR)
}

#[inline]
fn read_tile(tile: &[u8]) -> Option<([u8; 4], bool)> {
    let [up, down, left, right, lock @ (b'0' | b'1')] = *tile else { return None };
    Some(([colour(up)?, colour(down)?, colour(left)?, colour(right)?], lock == b'1'))
}

#[cold]
fn flaw_of(tile: &[u8]) -> TextFlaw {
    match tile.iter().find(|&&letter| colour(letter).is_none()) {
        Some(&letter) if matches!(tile, [_, _, _, _, b'0' | b'1']) => {
            TextFlaw::NoColour { letter: quote([letter]), word: quote(tile) }
        }
        _ => TextFlaw::NoShiftTile { word: quote(tile) },
    }
}

impl ShiftBoard {
    /// Makes a board from exactly nine tiles.
    pub(crate) fn from_tiles<'a>(tiles: impl Iterator<Item = &'a [u8]>) -> Result<ShiftBoard, InvalidBoard> {
        let mut read = [([0; 4], false); 9];
        let mut count = 0;
        for tile in tiles {
            read[count % 9] = read_tile(tile).ok_or_else(|| flaw_of(tile))?;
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

/// Whether a word is near enough to a tile, or to several run together, that it was meant as one.
pub(super) fn is_like_shift_tile(bytes: &[u8]) -> bool {
    let colours = bytes.iter().take(4).filter(|&&letter| colour(letter).is_some()).count();
    match bytes {
        [.., b'0'..=b'9'] if bytes.len().is_multiple_of(TILE_BYTES) => {
            colours >= 2 && bytes[..4].iter().all(u8::is_ascii_alphabetic)
        }
        _ => bytes.len() == 4 && colours == 4,
    }
}
