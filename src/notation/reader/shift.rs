//! Takes the words of a shift board to its tiles: `RGBO0`, or plain symbols.
use super::{BoardReader, cells::Token};
use crate::{
    error::Result,
    escape::quote,
    notation::{flaw::TextFlaw, letters::COLOURS, words::Word},
    puzzle::{invalid::InvalidBoard, shift::ShiftBoard, size::Size},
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
            return Err(TextFlaw::ShiftCount { parts: "tiles", found: count }.into());
        }
        Ok(ShiftBoard::of_colours(read))
    }
}

impl BoardReader<'_> {
    /// Near enough to a tile, or to several run together, that it was meant as one.
    pub(super) fn is_like_shift_tile(&self, word: Word) -> bool {
        let bytes = self.words.bytes(word);
        let colours = bytes.iter().take(4).filter(|&&letter| colour(letter).is_some()).count();
        match bytes {
            [.., b'0'..=b'9'] if bytes.len().is_multiple_of(TILE_BYTES) => {
                colours >= 2 && bytes[..4].iter().all(u8::is_ascii_alphabetic)
            }
            _ => bytes.len() == 4 && colours == 4,
        }
    }

    pub(super) fn has_shift_tile(&self) -> bool {
        self.words.list.iter().any(|&word| self.is_like_shift_tile(word))
    }

    /// Counts the rows. For plain symbols it also fills the cells.
    pub(super) fn find_shift_cells(&mut self) {
        self.cells.clear();
        self.rows.clear();
        self.is_packed = false;
        let has_tiles = self.has_shift_tile();
        for (number, &word) in (0..).zip(&self.words.list) {
            if word.starts_row || self.rows.is_empty() {
                self.rows.push(0);
            }
            let (bytes, before) = (self.words.bytes(word), self.cells.len());
            if has_tiles {
                self.cells.extend(tiles_in(bytes).take(1024).map(|_| Token::Blank));
            } else if matches!(bytes.len(), 1 | 3 | 9) && bytes.iter().all(u8::is_ascii_graphic)
                || self.words.list.len() == 1 && bytes.iter().all(u8::is_ascii_alphanumeric)
            {
                self.cells
                    .extend(bytes.iter().take(1024).map(|symbol| Token::Number(symbol.to_ascii_uppercase().into())));
            } else {
                self.cells.push(Token::Stray(number));
            }
            *self.rows.last_mut().expect("pushed above") += self.cells.len() - before;
        }
    }

    pub(super) fn shift_board(&self) -> Result<ShiftBoard, InvalidBoard> {
        let board = if self.cells.first() == Some(&Token::Blank) {
            ShiftBoard::from_tiles(self.words.list.iter().flat_map(|&word| tiles_in(self.words.bytes(word))))?
        } else if let Some(word) = self.first_stray() {
            return Err(TextFlaw::NoSymbol { word: quote(self.words.bytes(self.words.list[word as usize])) }.into());
        } else {
            let symbols: Vec<u8> =
                self.cells.iter().filter_map(|cell| cell.number()).map(|symbol| symbol as u8).collect();
            ShiftBoard::of_symbols(
                symbols[..].try_into().map_err(|_| TextFlaw::ShiftCount { parts: "symbols", found: symbols.len() })?,
            )
        };
        match self.size()? {
            Size::THREE_BY_THREE => Ok(board),
            found => Err(TextFlaw::ShiftSize { found }.into()),
        }
    }
}

fn tiles_in(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    word.chunks(if word.len().is_multiple_of(TILE_BYTES) { TILE_BYTES } else { word.len() })
}
