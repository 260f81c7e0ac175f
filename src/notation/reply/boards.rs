//! Reads an answer that shows the board after each move, with or without the first.

use crate::{
    notation::{reader::token::Token, syntax::ParsedBoard},
    puzzle::{
        board::{Board, Puzzle},
        moves::{Direction, Move},
        replay::Step,
    },
};

/// What is in a cell: a sliding tile's number, or the bytes that a shift tile is written with.
type Key = u64;
/// For a number that is on no tile.
const STRANGER: Key = Key::MAX;

pub(super) enum Sequence {
    Read,
    /// It starts with a whole board, but ends within one.
    CutShort,
}

/// `None` unless the text is all cells, and starts with the board's own tiles in some order. No list of moves does,
/// because the blank is never among those.
pub(super) fn read_boards(text: &[u8], parsed: &ParsedBoard, steps: &mut Vec<Step>) -> Option<Sequence> {
    let count = parsed.board.size().cells();
    let cells = (text.len() >= count).then(|| read_cells(text, parsed))??;
    let (mut first, mut own) = (cells.get(..count)?.to_vec(), keys(&parsed.board));
    let starts_with_own = first == own;
    first.sort_unstable();
    own.sort_unstable();
    if first != own {
        return None;
    }
    if !cells.len().is_multiple_of(count) {
        return Some(Sequence::CutShort);
    }
    let mut board = parsed.board.clone();
    for shown in cells.chunks(count).skip(starts_with_own.into()) {
        let shifts = (1..=3).flat_map(|line| Direction::ALL.map(|way| Move::shift(way, line))).flatten();
        let mut moves = Direction::ALL.map(Move::from).into_iter().chain(shifts);
        let Some(step) = moves.find(|&step| board.after(step).is_some_and(|next| keys(&next) == shown)) else {
            steps.push(Step::Impossible);
            break;
        };
        // A tile, unlike a direction, means the same in every notation.
        let tile = board.slide().and_then(|board| board.tile_towards(step.direction()));
        steps.push(tile.map_or(Step::Run(step, 1), Step::Tile));
        board.play(step);
    }
    Some(Sequence::Read)
}

fn keys(board: &Board) -> Vec<Key> {
    match &board.0 {
        Puzzle::Slide(board) => board.cells().iter().map(|&tile| tile.into()).collect(),
        Puzzle::Shift(shift) => match shift.symbols() {
            Some(symbols) => symbols.iter().map(|&symbol| symbol.into()).collect(),
            None => board.to_string().split([' ', '/']).map(|tile| written(tile.as_bytes())).collect(),
        },
    }
}

fn written(tile: &[u8]) -> Key {
    tile.iter().fold(0, |key, byte| key << 8 | Key::from(byte.to_ascii_uppercase()))
}

fn read_cells(text: &[u8], parsed: &ParsedBoard) -> Option<Vec<Key>> {
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;|/>=[](){}\"'`→".contains(c);
    let mut cells = Vec::new();
    for part in str::from_utf8(text).ok()?.split("->") {
        // A rule between a grid's rows has no cells.
        let is_rule = |word: &&str| word.len() > 1 && word.bytes().all(|byte| b"+-".contains(&byte));
        for word in part.split(is_separator).filter(|word| !word.is_empty() && !is_rule(word)).map(str::as_bytes) {
            match &parsed.board.0 {
                Puzzle::Slide(_) => read_tiles(word, parsed, &mut cells)?,
                Puzzle::Shift(board) => {
                    cells.extend(word.chunks(if board.symbols().is_some() { 1 } else { 5 }).map(written))
                }
            }
        }
    }
    Some(cells)
}

fn read_tiles(word: &[u8], parsed: &ParsedBoard, cells: &mut Vec<Key>) -> Option<()> {
    let (numbering, count) = (parsed.numbering, parsed.board.size().cells() as u32);
    let last = numbering.number((count - 1) as u8);
    let key = |token: Token| match token {
        Token::Number(number) if numbering.gap == Some(number) => 0,
        Token::Number(number) if (numbering.first..=last).contains(&number) => numbering.tile(number).into(),
        Token::Number(number) if number != 0 && number != last + 1 => STRANGER,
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
