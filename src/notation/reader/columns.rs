//! Grids that are laid out in columns, where a gap can be the blank, and a row and a column can hold only labels.

use std::ops::Range;

use crate::notation::words::{Word, Words};

/// The one place in a grid where nothing is written.
pub(super) struct Gap {
    pub row: usize,
    pub column: usize,
    /// Whether spaces fill it. If not, its line just ends early, as after an editor has trimmed it.
    pub is_written: bool,
}

/// A line of the text, and where in it each word is.
struct LaidOut<'a> {
    text: &'a [u8],
    words: Vec<Range<usize>>,
}

fn lay_out<'a>(text: &'a [u8], words: &[Word]) -> LaidOut<'a> {
    let start = text[..words[0].span().start].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let line = text[start..].split(|&byte| byte == b'\n' || byte == b'\r').next().unwrap_or_default();
    LaidOut { text: line, words: words.iter().map(|word| word.span().start - start..word.span().end - start).collect() }
}

/// `None` unless one row is a cell short, and the words of all rows line up.
pub(super) fn find_gap(words: &Words) -> Option<Gap> {
    if words.list.iter().any(|word| word.length == 0) || words.text().contains(&b'\t') {
        return None;
    }
    let mut lines: Vec<_> = words.lines().map(|line| lay_out(words.text(), line)).collect();
    let width = lines.iter().map(|line| line.words.len()).max()?;
    let row = lines.iter().position(|line| line.words.len() + 1 == width)?;
    let short = lines.remove(row);
    if lines.iter().any(|line| line.words.len() != width) {
        return None;
    }
    let extent = |column: usize| {
        let spans = lines.iter().map(|line| line.words[column].clone());
        spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))
    };
    let columns: Vec<_> = (0..width).map(extent).collect::<Option<_>>()?;
    let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    let mut empty = (0..width).filter(|&column| !short.words.iter().any(|word| overlap(word, &columns[column])));
    let column = empty.next().filter(|_| empty.next().is_none())?;
    let others = (0..width).filter(|&other| other != column);
    let are_apart = columns.windows(2).all(|pair| pair[0].end < pair[1].start);
    if !are_apart || !others.zip(&short.words).all(|(other, word)| overlap(word, &columns[other])) {
        return None;
    }
    let is_written = short.text.get(columns[column].start) == Some(&b' ');
    // With single spaces between the cells, a line that ends early is just as likely to have lost one elsewhere.
    let is_padded = lines
        .iter()
        .any(|line| line.words.windows(2).any(|pair| line.text.get(pair[0].end..pair[0].end + 2) == Some(b"  ")));
    let is_trimmed = is_padded && short.text.trim_ascii_end().len() == short.words.last()?.end;
    (is_written || is_trimmed).then_some(Gap { row, column, is_written })
}

/// The text without a first column that counts the rows, as `0 1 2` or `A B C`, and any such line above the columns.
pub(super) fn without_counting_labels(words: &Words) -> Option<Vec<u8>> {
    let count_up = |labels: &[Word]| {
        let value = |word: &Word| match *words.bytes(*word) {
            [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase() - b'A'),
            _ => word.small,
        };
        let first = labels.first().and_then(value).filter(|&first| first <= 1);
        labels.len() >= 2
            && first.is_some_and(|first| (first..=u8::MAX).zip(labels).all(|(next, word)| value(word) == Some(next)))
    };
    let mut lines: Vec<_> = words.lines().collect();
    let heading = lines.first().map(|line| if line[0].length == 0 { &line[1..] } else { line })?;
    let mut labels = Vec::new();
    if count_up(heading) && lines.iter().any(|line| line.len() == heading.len() + 1) {
        labels.extend(heading);
        lines.remove(0);
    }
    let firsts: Vec<_> = lines.iter().map(|line| line[0]).collect();
    if !count_up(&firsts) {
        return None;
    }
    let mut text = words.text().to_vec();
    for label in labels.into_iter().chain(firsts) {
        let start = text[..label.span().start].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        text[start..label.span().end].fill(b' ');
    }
    Some(text)
}
