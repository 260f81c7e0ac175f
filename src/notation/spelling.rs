//! Writes moves in the user's notation and spelling.

use std::io::Write;

use super::{notations::Notation, syntax::ParsedBoard};
use crate::puzzle::{
    metric::Metric,
    moves::{Direction, Move, Run},
    slide::{SlideBoard, TileKind},
};

/// How directions are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spell {
    /// `llu`
    #[default]
    Lower,
    /// `LLU`
    Upper,
    /// `left left up`
    Words,
    /// `L2U`, and `L1x2 U3` for shifts
    Runs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub notation: Notation,
    pub spell: Spell,
    pub metric: Metric,
}

impl Style {
    /// The letter for each of the blank's directions, if every move is just that.
    pub fn letters(self) -> Option<[u8; 4]> {
        let is_plain = self.notation != Notation::Numbers && matches!(self.spell, Spell::Lower | Spell::Upper);
        is_plain.then(|| Direction::ALL.map(|direction| self.letter(direction)))
    }

    fn letter(self, direction: Direction) -> u8 {
        let letter = self.notation.convert(direction).letter();
        if self.spell == Spell::Lower { letter } else { letter.to_ascii_uppercase() }
    }

    /// Writes steps that follow one another from this board.
    pub fn write_path(self, out: &mut Vec<u8>, from: &ParsedBoard, steps: &[Move]) {
        if from.has_pushes() {
            let mut board = from.clone();
            for (number, &step) in steps.iter().enumerate() {
                out.extend((number > 0).then_some(b' '));
                self.write_push(out, &board, step);
                board.board.play(step);
            }
            return;
        }
        if let (Some(letters), Some(_)) = (self.letters(), from.board.slide()) {
            // Comparing, unlike indexing, compiles to vector code.
            let letter =
                |step: &Move| (0..4).map(|way| letters[way] * u8::from(step.direction() as usize == way)).sum::<u8>();
            return out.extend(steps.iter().map(letter));
        }
        let mut board = from.board.slide().cloned();
        let names_tiles = self.notation == Notation::Numbers && board.is_some();
        let has_runs = (self.spell == Spell::Runs && !names_tiles) || self.notation == Notation::Loopover;
        let longest = |step: Move| from.board.size().line(step).map_or(u8::MAX.into(), |line| line.length - 1);
        let runs = steps.chunk_by(|a, b| has_runs && a == b).flat_map(|alike| alike.chunks(longest(alike[0])));
        for (number, steps) in runs.enumerate() {
            out.extend((number > 0 && !(has_runs && board.is_some())).then_some(b' '));
            self.write_run(out, from, board.as_mut(), Run { step: steps[0], times: steps.len() as u8 });
        }
    }

    /// Writes moves that each start from this board.
    pub fn write_choices(self, out: &mut Vec<u8>, from: &ParsedBoard, runs: &[Run]) {
        if from.has_pushes() {
            for (number, run) in runs.iter().enumerate() {
                out.extend((number > 0).then_some(b' '));
                self.write_push(out, from, run.step);
            }
            return;
        }
        let are_letters =
            from.board.slide().is_some() && self.notation != Notation::Numbers && self.spell != Spell::Words;
        let style = if self.metric == Metric::Multi { Style { spell: Spell::Runs, ..self } } else { self };
        for (number, &run) in runs.iter().enumerate() {
            out.extend((number > 0 && (self.metric == Metric::Multi || !are_letters)).then_some(b' '));
            style.write_run(out, from, from.board.slide().cloned().as_mut(), run);
        }
    }

    /// The first and last move of each detour of these steps from this board, and the text of what would do instead.
    pub fn detours(
        self,
        from: &ParsedBoard,
        steps: &[Move],
        detours: &[crate::Detour],
    ) -> impl Iterator<Item = (u32, u32, String)> {
        let mut board = from.clone();
        let mut moves = self.metric.moves(steps);
        let mut done = 0;
        detours.iter().map(move |detour| {
            let before: Vec<_> = moves.by_ref().take((detour.first - 1 - done) as usize).flatten().copied().collect();
            board = board.after(&before);
            done = detour.first - 1;
            (detour.first, detour.last, self.path_text(&board, &detour.moves))
        })
    }

    pub fn path_text(self, from: &ParsedBoard, moves: &[Move]) -> String {
        let mut text = Vec::with_capacity(moves.len());
        self.write_path(&mut text, from, moves);
        String::from_utf8(text).expect("moves are ASCII")
    }

    /// Writes a step among several blanks: its tile, and the way that the tile goes.
    fn write_push(self, out: &mut Vec<u8>, from: &ParsedBoard, step: Move) {
        out.extend(from.tile_name(from.board.cells_moved_by(step.into()).cell(1)).bytes());
        if self.spell == Spell::Words {
            out.push(b' ');
            out.extend(step.direction().opposite().word().bytes());
        } else {
            out.push(Style { notation: Notation::Tile, ..self }.letter(step.direction()));
        }
    }

    /// Writes one run. A sliding `board` is as the run finds it. By number, a run is the last tile that it moves.
    fn write_run(self, out: &mut Vec<u8>, from: &ParsedBoard, board: Option<&mut SlideBoard>, run: Run) {
        let direction = run.step.direction();
        let times = usize::from(run.times);
        let written = match (board, self.notation) {
            (None, Notation::Lines) => {
                let length = from.board.size().line(run.step).map_or(times, |line| line.length);
                let steps = if matches!(direction, Direction::Left | Direction::Up) { times } else { length - times };
                write!(
                    out,
                    "{}{}{steps}",
                    if direction.is_vertical() { 'C' } else { 'R' },
                    run.step.line().unwrap_or(0)
                )
            }
            (None, Notation::Loopover) => {
                let sign = if matches!(direction, Direction::Left | Direction::Up) { "-" } else { "" };
                let axis = if direction.is_vertical() { 'C' } else { 'R' };
                write!(out, "{sign}{times}{axis}{}", run.step.line().map_or(0, |line| line - 1))
            }
            (None, _) => write!(out, "{run}"),
            (Some(board), Notation::Numbers) => match (0..times).fold(1, |_, _| board.slide(direction).unwrap_or(1)) {
                letter if board.kind() == TileKind::Lettered => out.write_all(&[letter]),
                tile => write!(out, "{}", from.number_of(tile)),
            },
            _ if self.spell == Spell::Words => write!(out, "{}", self.notation.convert(direction).word()),
            _ if times == 1 => out.write_all(&[self.letter(direction)]),
            _ => write!(out, "{}{times}", char::from(self.letter(direction))),
        };
        written.expect("a Vec takes every write");
    }
}
