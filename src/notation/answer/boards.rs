//! Reads an answer that shows the board after each move, with or without the first.

use crate::{
    notation::{reader::token::Token, syntax::ParsedBoard},
    puzzle::{
        board::{Board, BoardKind},
        metric::Metric,
        moves::{Order, Run},
        replay::Step,
        slide::TileKind,
        symbols::Symbol,
    },
};

/// What is in a cell: a symbol, or the bytes that a tile of colours is written with.
type Key = u64;
/// The key of a number that is on no tile.
const STRANGER: Key = Key::MAX;

pub(super) enum Sequence {
    Read,
    /// The text starts with a whole board, but ends within one.
    CutShort,
}

/// What some boards that are drawn in a reply are.
#[derive(PartialEq, Eq)]
pub(crate) enum Drawing {
    /// One board, or several of which the second is not one move from the first.
    Pictures,
    Sequence,
}

/// The open cells of all the boards that a text shows. `None` unless the text is all cells, and starts with the board's own
/// tiles in some order. No list of moves does, because the blank is never among those.
fn cells_of_boards(text: &[u8], parsed: &ParsedBoard) -> Option<Vec<Key>> {
    let count = parsed.board.outline().open_count();
    let cells = (text.len() >= count).then(|| read_cells(text, parsed))??;
    let mut first = cells.get(..count)?.to_vec();
    let mut own = keys(&parsed.board);
    first.sort_unstable();
    own.sort_unstable();
    (first == own).then_some(cells)
}

pub(crate) fn drawing_of(text: &[u8], parsed: &ParsedBoard) -> Option<Drawing> {
    let outline = parsed.board.outline();
    let cells = cells_of_boards(text, parsed)?;
    let Some(second) = cells.get(outline.open_count()..2 * outline.open_count()) else {
        return Some(Drawing::Pictures);
    };
    let pairs = outline.open_cells().zip(cells.iter().zip(second));
    let changed: Vec<_> =
        pairs.filter(|(_, (one, other))| one != other).map(|(cell, _)| outline.size.place(cell)).collect();
    let is_one_move = changed.first().is_some_and(|&(row, column)| {
        changed.iter().all(|place| place.0 == row) || changed.iter().all(|place| place.1 == column)
    });
    Some(if is_one_move { Drawing::Sequence } else { Drawing::Pictures })
}

/// The number of cells on a line that has nothing but cells of the board.
pub(crate) fn cells_on(line: &str, parsed: &ParsedBoard) -> Option<usize> {
    let cells = read_cells(line.as_bytes(), parsed)?;
    let own = keys(&parsed.board);
    cells.iter().all(|cell| own.contains(cell)).then_some(cells.len())
}

/// Appends the steps from each of the text's boards to the next. `None` unless the text is boards.
pub(super) fn read_boards(text: &[u8], parsed: &ParsedBoard, steps: &mut Vec<Step>) -> Option<Sequence> {
    let count = parsed.board.outline().open_count();
    let cells = cells_of_boards(text, parsed)?;
    let starts_with_own = cells[..count] == keys(&parsed.board);
    if !cells.len().is_multiple_of(count) {
        return Some(Sequence::CutShort);
    }
    let mut board = parsed.board.clone();
    for shown in cells.chunks(count).skip(starts_with_own.into()) {
        let mut runs = board.moves(Metric::Multi, Order::default());
        runs.sort_by_cached_key(|run| usize::from(run.times));
        let after = |run: Run| Some((run, run.steps().try_fold(board.clone(), |board, step| board.after(step))?));
        let Some((run, next)) =
            runs.into_iter().filter_map(after).find(|(_, next)| *next != board && keys(next) == shown)
        else {
            steps.push(Step::Impossible);
            break;
        };
        steps.push(Step::Shown(run));
        board = next;
    }
    Some(Sequence::Read)
}

fn keys(board: &Board) -> Vec<Key> {
    match &board.0 {
        BoardKind::Colours(_) => board.to_string().split([' ', '/']).map(|tile| written(tile.as_bytes())).collect(),
        _ => board.symbols().iter().filter(|&&symbol| symbol != Symbol::WALL).map(|symbol| symbol.0).collect(),
    }
}

fn written(tile: &[u8]) -> Key {
    tile.iter().fold(0, |key, byte| key << 8 | Key::from(byte.to_ascii_uppercase()))
}

fn read_cells(text: &[u8], parsed: &ParsedBoard) -> Option<Vec<Key>> {
    // Walls are passed over, whether they are drawn as `=` or as `#`.
    let has_walls = !parsed.board.outline().walls.is_empty();
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;|/>=[](){}\"'`→".contains(c) || has_walls && c == '#';
    let character = |code: u8| Symbol::of_character(code).0;
    let is_long = |symbol: &Symbol| symbol.is_name() || (10..Symbol::NUMBERS).contains(&symbol.0);
    let has_long_symbols = matches!(&parsed.board.0, BoardKind::Symbols(board) if board.cells.iter().any(is_long));
    let mut cells = Vec::new();
    for part in str::from_utf8(text).ok()?.split("->") {
        // A rule between a grid's rows has no cells.
        let is_rule = |word: &&str| word.len() > 1 && word.bytes().all(|byte| b"+-".contains(&byte));
        for word in part.split(is_separator).filter(|word| !word.is_empty() && !is_rule(word)).map(str::as_bytes) {
            match &parsed.board.0 {
                BoardKind::Slide(board) if board.kind() == TileKind::Lettered => {
                    cells.extend(word.iter().map(|&code| if b"_.-*".contains(&code) { 0 } else { character(code) }))
                }
                BoardKind::Slide(_) => read_tiles(word, parsed, &mut cells)?,
                BoardKind::Colours(_) => cells.extend(word.chunks(5).map(written)),
                BoardKind::Symbols(_) if has_long_symbols && word.len() > 1 => {
                    cells.push(match str::from_utf8(word).ok()?.parse() {
                        Ok(number) => Some(number).filter(|&number| number < Symbol::NUMBERS).unwrap_or(STRANGER),
                        Err(_) => Symbol::of_name(word).map_or(STRANGER, |name| name.0),
                    })
                }
                BoardKind::Symbols(_) => cells.extend(word.iter().copied().map(character)),
            }
        }
    }
    Some(cells)
}

fn read_tiles(word: &[u8], parsed: &ParsedBoard, cells: &mut Vec<Key>) -> Option<()> {
    let board = parsed.board.slide()?;
    let last = parsed.largest_number();
    let is_blank = |number: u32| number == 0 || number == last + 1 || parsed.numbering.gap == Some(number);
    let key = |token: Token| match token {
        Token::Number(number) => match parsed.tile_numbered(number) {
            Some(tile) => board.symbol(tile).0,
            None if is_blank(number) => 0,
            None => STRANGER,
        },
        _ => 0,
    };
    let is_packed = last < 10 && word.len() > 1 && word.iter().all(u8::is_ascii_digit);
    match Token::from_word(word, None).filter(|_| !is_packed) {
        Some(token) => cells.push(key(token)),
        None if last < 10 => {
            for symbol in word.chunks(1) {
                cells.push(key(Token::from_word(symbol, None)?));
            }
        }
        None => return None,
    }
    Some(())
}
