//! Passes over 3×3 records that differ from one another only in the order of their cells. Grids with nothing between
//! them can be told apart only from the start of a block, and reading each in full would keep all other threads
//! waiting.

/// A valid record, whose last nine symbols are its cells.
pub(in crate::batch) struct Example<'a> {
    text: &'a [u8],
    places: [usize; 9],
    symbols: u128,
}

fn bit(byte: u8) -> u128 {
    1u128.unbounded_shl(byte.into())
}

impl Example<'_> {
    pub fn new(text: &[u8]) -> Option<Example<'_>> {
        // Packed, a row such as `2x3` could be a size.
        let is_symbol = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'x' | b'_') && text.contains(&b' ');
        let mut from_end = (0..text.len()).rev().filter(|&at| is_symbol(text[at]));
        let mut places = [0; 9];
        for place in &mut places {
            *place = from_end.next()?;
        }
        let symbols = places.iter().fold(0, |symbols, &at| symbols | bit(text[at]));
        let is_plain = text.iter().all(|&byte| is_symbol(byte) || b" \t\r\n,[]".contains(&byte));
        let is_spaced = |&at: &usize| text[at].is_ascii_digit() || places.windows(2).all(|pair| pair[0] > pair[1] + 1);
        // Among cells that each have a line, the first may be a size.
        let has_lone_cells = memchr::memchr_iter(b'\n', text).count() >= places.len();
        let has_nine_cells = symbols.count_ones() == 9 && places.iter().all(is_spaced);
        (is_plain && !has_lone_cells && has_nine_cells).then_some(Example { text, places, symbols })
    }

    /// The length of the like records that the text starts with.
    pub fn leading(&self, text: &[u8]) -> usize {
        let mut same = vec![u8::MAX; self.text.len()];
        self.places.iter().for_each(|&at| same[at] = 0);
        let is_alike = |record: &&[u8]| {
            let differences =
                record.iter().zip(self.text).zip(&same).fold(0, |all, ((a, b), same)| all | (a ^ b) & same);
            differences == 0 && self.places.iter().fold(0, |symbols, &at| symbols | bit(record[at])) == self.symbols
        };
        text.chunks_exact(self.text.len()).take_while(is_alike).count() * self.text.len()
    }
}
