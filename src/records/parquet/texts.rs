//! The fast path for a leaf of texts that is in no list, as boards and replies mostly are.
//!
//! The library gives each text as a counted reference, which takes longer than solving a 3×3 board. This finds the
//! texts where they lie in their pages. It knows only the two usual encodings, and leaves any other page, and any
//! damage, to the library. So it changes the speed and nothing else.

use bytes::{Buf, Bytes};
use parquet::{
    basic::Encoding,
    column::page::{Page, PageReader},
};

use super::hybrid::{Runs, bits_for};

/// Texts, as places in the pages that hold them.
#[derive(Default)]
pub(super) struct Texts {
    pages: Vec<Bytes>,
    places: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    page: u32,
    start: u32,
    end: u32,
}

/// The number of the dictionary's page among those of a [`Texts`].
const DICTIONARY: u32 = 0;

impl Texts {
    pub fn count(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u8] {
        let Place { page, start, end } = self.places[number];
        &self.pages[page as usize][start as usize..end as usize]
    }

    /// Adds that many from the start of `bytes`, where each follows its length, and takes them off it.
    fn take_plain(&mut self, bytes: &mut Bytes, count: usize) -> Option<()> {
        let page = self.pages.len() as u32;
        let mut end = 0u32;
        self.places.reserve(count.min(bytes.len()));
        for _ in 0..count {
            let length = u32::from_le_bytes(*bytes.get(end as usize..)?.first_chunk()?);
            let start = end + 4;
            end = start.checked_add(length)?;
            self.places.push(Place { page, start, end });
        }
        self.pages.push(split_off_front(bytes, end as usize)?);
        Some(())
    }
}

fn split_off_front(bytes: &mut Bytes, length: usize) -> Option<Bytes> {
    (length <= bytes.len()).then(|| bytes.split_to(length))
}

pub(super) struct TextReader {
    pages: Box<dyn PageReader>,
    /// The definition level of a row that has a text.
    defined: i16,
    dictionary: Texts,
    /// What is left of the page in hand.
    rows_left: usize,
    definitions: Runs,
    values: PageValues,
}

enum PageValues {
    Plain(Bytes),
    /// Their numbers in the dictionary.
    Numbered(Runs),
}

impl TextReader {
    pub fn new(pages: Box<dyn PageReader>, defined: i16) -> TextReader {
        let values = PageValues::Plain(Bytes::new());
        TextReader { pages, defined, dictionary: Texts::default(), rows_left: 0, definitions: Runs::zeros(), values }
    }

    /// The definition levels and the texts of the next rows. After `None` it is of no more use.
    pub fn read(&mut self, rows: usize) -> Option<(Vec<i16>, Texts)> {
        let mut definitions = Vec::with_capacity(rows);
        let mut texts = Texts { pages: vec![Bytes::new()], places: Vec::with_capacity(rows) };
        while definitions.len() < rows {
            while self.rows_left == 0 {
                self.turn_page()?;
            }
            let first = definitions.len();
            let taken = self.rows_left.min(rows - first);
            self.rows_left -= taken;
            self.definitions.read(taken, |level| level as i16, &mut definitions)?;
            definitions[first..].iter().max().filter(|&&greatest| greatest <= self.defined)?;
            let count = definitions[first..].iter().filter(|&&level| level == self.defined).count();
            match &mut self.values {
                PageValues::Plain(bytes) => texts.take_plain(bytes, count)?,
                PageValues::Numbered(runs) => {
                    let mut numbers = Vec::with_capacity(count);
                    runs.read(count, |number| number as usize, &mut numbers)?;
                    for number in numbers {
                        texts.places.push(*self.dictionary.places.get(number)?);
                    }
                }
            }
        }
        texts.pages[DICTIONARY as usize] = self.dictionary.pages.first().cloned().unwrap_or_default();
        Some((definitions, texts))
    }

    pub fn is_at_end(&mut self) -> bool {
        self.rows_left == 0 && matches!(self.pages.get_next_page(), Ok(None))
    }

    fn turn_page(&mut self) -> Option<()> {
        let page = self.pages.get_next_page().ok()??;
        let mut bytes = page.buffer().clone();
        let level_bytes = match page {
            Page::DictionaryPage { num_values, encoding: Encoding::PLAIN | Encoding::PLAIN_DICTIONARY, .. }
                if self.dictionary.pages.is_empty() =>
            {
                return self.dictionary.take_plain(&mut bytes, num_values as usize);
            }
            Page::DataPage { .. } if self.defined == 0 => 0,
            Page::DataPage { def_level_encoding: Encoding::RLE, .. } => bytes.try_get_u32_le().ok()?,
            Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len: 0, .. } => def_levels_byte_len,
            _ => return None,
        };
        let levels = split_off_front(&mut bytes, level_bytes as usize)?;
        self.definitions =
            if self.defined == 0 { Runs::zeros() } else { Runs::new(levels, bits_for(self.defined as u8))? };
        self.values = match page.encoding() {
            Encoding::PLAIN => PageValues::Plain(bytes),
            Encoding::RLE_DICTIONARY | Encoding::PLAIN_DICTIONARY => {
                let bits = bytes.try_get_u8().ok()?;
                PageValues::Numbered(Runs::new(bytes, bits.into())?)
            }
            _ => return None,
        };
        self.rows_left = page.num_values() as usize;
        Some(())
    }
}
