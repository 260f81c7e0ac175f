//! Finds where a record has its cells, by changing its text and asking the general reader what that did.

use std::ops::Range;

use crate::notation::syntax::ParsedBoard;

/// The blanks of one character that need no option.
const BLANKS: &[u8] = b"09xXbB.*-_";
/// A record with more bytes than this that could be one tile is not worth the trials.
const MOST_CANDIDATES: usize = 8;

/// The places of the nine characters that `read` takes for the cells wherever the blank is, and the blank's character.
/// `record` reads as `example`, and `own_blank` is any symbol that the user gave.
pub(super) fn find_cells(
    record: &[u8],
    gaps: &[Range<usize>],
    example: &ParsedBoard,
    own_blank: Option<&str>,
    read: impl Fn(&[u8]) -> Option<ParsedBoard>,
) -> Option<([usize; 9], u8)> {
    let cells: [u8; 9] = example.board.cells()?.try_into().ok()?;
    let reads_as = |trial: &[u8], cells: &[u8]| {
        read(trial).is_some_and(|found| {
            found.board.cells() == Some(cells)
                && (found.board.size(), found.numbering, found.guess)
                    == (example.board.size(), example.numbering, example.guess)
        })
    };
    let candidates = |cell: usize| -> Vec<usize> {
        let digit = [b'0' + cells[cell]];
        let symbols = if cells[cell] == 0 { own_blank.map_or(BLANKS, str::as_bytes) } else { &digit };
        let fits = |at: &usize| symbols.contains(&record[*at]) && !gaps.iter().any(|gap| gap.contains(at));
        (0..record.len()).filter(fits).take(MOST_CANDIDATES).collect()
    };
    // Two characters are those of two cells if swapping them swaps the cells.
    let places_with_first = |first: usize| -> Option<[usize; 9]> {
        let mut places = [first; 9];
        for (cell, place) in places.iter_mut().enumerate().skip(1) {
            *place = candidates(cell).into_iter().find(|&other| {
                let mut trial = record.to_vec();
                let mut swapped = cells;
                trial.swap(first, other);
                swapped.swap(0, cell);
                reads_as(&trial, &swapped)
            })?;
        }
        Some(places)
    };
    let places = candidates(0).into_iter().find_map(places_with_first)?;

    let mut trial = record.to_vec();
    let mut turned = cells;
    let mut symbols = places.map(|place| record[place]);
    for _ in 1..9 {
        turned.rotate_left(1);
        symbols.rotate_left(1);
        places.iter().zip(symbols).for_each(|(&place, symbol)| trial[place] = symbol);
        if !reads_as(&trial, &turned) {
            return None;
        }
    }
    Some((places, record[places[example.board.slide()?.blank()]]))
}
