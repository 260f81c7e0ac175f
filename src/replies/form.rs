//! Tells by its form whether a piece of a reply is an answer, and whether two such pieces are the same moves. Nothing
//! here knows the goal, so nothing can favour an answer that is right.

use crate::{
    notation::{
        answer::{
            boards::{Drawing, cells_on, drawing_of},
            markup,
            named::is_filler,
            no_solution::{FILLERS, starts_a_claim},
            reader::ReplyReader,
            vocabulary::words_of,
        },
        notations::Notation,
        syntax::ParsedBoard,
    },
    puzzle::{
        metric::Metric,
        moves::Move,
        replay::{Replay, Reply, Step},
        size::MOST_CELLS,
        slide::TileKind,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// This many moves, where a run such as `L2` is one.
    Moves(usize),
    /// This many numbers of tiles.
    Tiles(usize),
    /// One small number: a tile's, or else a count of moves.
    Number(usize),
    NoSolution,
    /// The board after each move.
    Boards,
}

impl Form {
    pub fn is_one_step(self) -> bool {
        matches!(self, Form::Moves(1) | Form::Number(_))
    }

    pub fn has_tile_numbers(self) -> bool {
        matches!(self, Form::Tiles(_) | Form::Number(_))
    }
}

/// A piece of a reply that reads as an answer.
///
/// Its *spellings* have a character for each step, so that a part of an answer is a substring of one of them.
#[derive(Clone)]
pub(super) struct Answer {
    pub text: String,
    pub form: Form,
    /// Each step as it is written: by its direction, or by its tile.
    written: String,
    /// If the steps are legal, all of them by direction, and all of them by tile.
    played: Vec<String>,
}

impl Answer {
    /// The number of steps.
    pub fn length(&self) -> usize {
        self.written.len() / SPELT_BYTES
    }

    /// Each number that the answer's writer might give as its length.
    pub fn lengths(&self) -> [usize; 2] {
        [self.length(), if let Form::Moves(runs) = self.form { runs } else { self.length() }]
    }

    fn spellings(&self) -> impl Iterator<Item = &String> {
        self.played.iter().chain([&self.written])
    }

    pub fn is_same(&self, other: &Answer) -> bool {
        self.spellings().any(|spelling| other.spellings().any(|other| other == spelling))
    }

    pub fn is_part_of(&self, whole: &Answer) -> bool {
        self.length() < whole.length() && whole.spellings().any(|spelling| spelling.contains(&self.written))
    }

    /// Whether the answer has no step twice, like a list of the moves that could be made.
    pub fn has_distinct_steps(&self) -> bool {
        self.length() <= MOST_CELLS && self.written.chars().all(|step| self.written.matches(step).count() == 1)
    }

    /// Whether the answer is just one or both pairs of opposite directions, as in `left and right`.
    pub fn lists_directions(&self) -> bool {
        let steps: Vec<char> = self.written.chars().take(5).collect();
        let are_opposite = |pair: &[char]| {
            let mut ways = crate::Direction::ALL.into_iter();
            ways.any(|way| pair == [spell_move(way.into()), spell_move(way.opposite().into())])
        };
        !steps.is_empty() && steps.chunks(2).all(are_opposite) && self.has_distinct_steps()
    }

    pub fn lists_all_directions(&self) -> bool {
        self.length() == 4 && self.lists_directions()
    }
}

/// Each character of a spelling takes this many bytes in UTF-8.
const SPELT_BYTES: usize = 3;
const SPELT_IMPOSSIBLE: char = '\u{800}';
const SPELT_NO_SOLUTION: char = '\u{801}';

fn spell_tile(tile: u8) -> char {
    char::from_u32(0x900 + u32::from(tile)).expect("it is below the surrogates")
}

/// Among several blanks a tile may have more than one way to go.
fn spell_push(tile: u8, way: crate::Direction) -> char {
    char::from_u32(0x2000 + 4 * u32::from(tile) + way as u32).expect("it is below the surrogates")
}

fn spell_move(step: Move) -> char {
    char::from_u32(0x1000 + u32::from(step.code())).expect("it is below the surrogates")
}

fn spell_step(step: Step, has_several_blanks: bool) -> impl Iterator<Item = char> {
    let (character, times) = match step {
        // A longer run than this leaves any board.
        Step::Run(step, times) => (spell_move(step), MOST_CELLS.min(times as usize)),
        Step::Shown(run) => (spell_move(run.step), run.times.into()),
        Step::TileTo(tile, way) if has_several_blanks => (spell_push(tile, way), 1),
        Step::Tile(tile) | Step::TileTo(tile, _) => (spell_tile(tile), 1),
        Step::Impossible => (SPELT_IMPOSSIBLE, 1),
    };
    std::iter::repeat_n(character, times)
}

/// Reads the pieces of a reply to one board.
pub(super) struct Forms<'a> {
    pub reader: &'a mut ReplyReader,
    pub parsed: &'a ParsedBoard,
    pub notation: Notation,
}

impl Forms<'_> {
    /// The number of cells in a text that has nothing else. Where tiles are numbers, one that starts with words is
    /// turned down without a reading.
    pub fn cells_on(&self, text: &str) -> Option<usize> {
        let has_numbered_tiles = self.parsed.board.slide().is_some_and(|board| board.kind() == TileKind::Numbered);
        let is_wordy = text
            .as_bytes()
            .first_chunk::<12>()
            .is_some_and(|start| start[0].is_ascii_alphabetic() && !start.iter().any(u8::is_ascii_digit));
        if has_numbered_tiles && is_wordy { None } else { cells_on(text, self.parsed) }
    }

    /// Reads a text as an answer. `None` for prose, a picture of a board, a list that is left open, or no
    /// moves, unless they are `[]`.
    pub fn read(&mut self, text: &str) -> Option<Answer> {
        let has_several_blanks = self.parsed.board.outline().has_several_blanks();
        let is_lettered = self.parsed.board.slide().is_some_and(|board| board.kind() == TileKind::Lettered);
        let may_open_with_tile = self.parsed.has_pushes() && is_lettered;
        let is_prose = !may_open_with_tile && opens_as_prose(text) && self.cells_on(text).is_none();
        let is_cut_off = text.rfind('[') > text.rfind(']');
        if is_prose || is_cut_off {
            return None;
        }
        let drawing = drawing_of(text.as_bytes(), self.parsed);
        if drawing == Some(Drawing::Pictures) {
            return None;
        }
        let bare = str::from_utf8(markup::without_ending(text.as_bytes())).ok()?.trim();
        let is_small_number = matches!(bare.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
        let number = bare.parse().ok().filter(|_| is_small_number).map(Form::Number);
        let has_letters = bare.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        // In a board, a last stop is the blank.
        let text = if drawing.is_some() { text } else { bare };
        let unplayed = |form, step: char| Answer { text: text.into(), form, written: step.into(), played: Vec::new() };
        let steps = match self.reader.read(text.as_bytes(), self.parsed, self.notation) {
            Reply::Steps([]) if bare != "[]" => return None,
            Reply::Steps(steps) => steps,
            Reply::Unsolvable => return Some(unplayed(Form::NoSolution, SPELT_NO_SOLUTION)),
            // They are meant as an answer, though they cannot be graded.
            Reply::ActionCodes => return Some(unplayed(number.unwrap_or(Form::Tiles(0)), SPELT_IMPOSSIBLE)),
            Reply::Unreadable => return number.map(|number| unplayed(number, SPELT_IMPOSSIBLE)),
        };
        let form = match steps {
            _ if drawing.is_some() => Form::Boards,
            [Step::Tile(_) | Step::Impossible, ..] if !has_letters => number.unwrap_or(Form::Tiles(steps.len())),
            _ => Form::Moves(steps.len()),
        };
        let written = steps.iter().flat_map(|&step| spell_step(step, has_several_blanks)).collect();
        Some(Answer { text: text.into(), form, written, played: spell_as_played(self.parsed, steps) })
    }
}

/// Whether a text's first words show that it is neither moves, nor an object, nor a claim that there is no solution.
/// Most of a reply is such text, which this spares a reading.
fn opens_as_prose(text: &str) -> bool {
    let is_skipped = |word: &str| is_filler(word) || FILLERS.contains(&word);
    let Some(word) = words_of(text).find(|word| !is_skipped(word)) else { return !text.contains('[') };
    let may_be_moves = word.starts_with(['u', 'd', 'l', 'r']) || !word.chars().all(char::is_alphabetic);
    let may_wrap_moves = ["step", "np", "numpy", "array"].contains(&&*word) || text.trim_start().starts_with('{');
    !(may_be_moves || may_wrap_moves || starts_a_claim(&word))
}

fn spell_as_played(parsed: &ParsedBoard, steps: &[Step]) -> Vec<String> {
    let mut by_direction = String::new();
    let mut by_tile = String::new();
    let mut board = parsed.board.slide().filter(|board| !board.outline().has_several_blanks()).cloned();
    let replay = Replay::new(&parsed.board, steps.iter().copied(), Metric::Single, |step| {
        by_direction.push(spell_move(step));
        by_tile.extend(board.as_mut().and_then(|board| board.slide(step.direction())).map(spell_tile));
    });
    // Where tiles repeat, the same ones may be moved by other moves.
    let names_tiles = board.is_some_and(|board| !board.has_twins());
    match (replay.is_cut_short, names_tiles) {
        (true, _) => Vec::new(),
        (false, true) => vec![by_direction, by_tile],
        (false, false) => vec![by_direction],
    }
}
