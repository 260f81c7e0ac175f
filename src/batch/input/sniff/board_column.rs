//! Guesses which columns hold the board, where the user has not said. Four rules are tried in turn.

use super::names::{NAMELESS, Names, is_goal_name, is_usual_name, usual_rank};
use crate::{
    batch::{
        input::schema::{append_cell, is_named},
        request::Request,
    },
    error::{Error, Result, bad_request},
    notation::reader::{classify::TextKind, scan::BoardReader},
};

/// The columns that hold the board. `free` is the columns that have no other use, and `cells` the first record with a
/// board in it, if there is one.
pub(in crate::batch) fn guess_board(
    request: &Request,
    names: &Names,
    free: &[usize],
    cells: &[Vec<u8>],
) -> Result<Vec<usize>> {
    if names.0.is_empty() {
        return Err(bad_request!("there are no columns"));
    }
    let mut guesser = Guesser { request, names, free, cells, reader: BoardReader::new(&request.syntax) };
    if let Some(column) = guesser.called_board()? {
        return Ok(vec![column]);
    }
    for kind in [TextKind::Board, TextKind::Sizeless] {
        if let Some(column) = guesser.holding(kind)? {
            return Ok(vec![column]);
        }
    }
    if let Some(columns) = guesser.one_for_each_cell()? {
        return Ok(columns);
    }
    guesser.last_resort()
}

/// Each rule gives `None` if it does not apply, and an error if it finds several columns and cannot choose.
struct Guesser<'a> {
    request: &'a Request,
    names: &'a Names<'a>,
    free: &'a [usize],
    cells: &'a [Vec<u8>],
    reader: BoardReader<'a>,
}

impl<'a> Guesser<'a> {
    /// Rule 1: the column called `board`, unless it holds only one cell.
    fn called_board(&mut self) -> Result<Option<usize>> {
        let mut free = self.free.iter().copied();
        let found = free.find(|&column| is_named(self.name(column), "board") && self.kind(column) != TextKind::Cell);
        found.map(|column| self.names.one(self.name(column))).transpose()
    }

    /// Rule 2: of the columns whose text is of this kind, the only one with a usual name, or the only one that is no
    /// goal.
    fn holding(&mut self, wanted: TextKind) -> Result<Option<usize>> {
        let free = self.free.iter().copied();
        let mut alike: Vec<_> = free.clone().filter(|&column| self.kind(column) == wanted).collect();
        let Some(&first) = alike.first() else { return Ok(None) };
        // A slip in the first row must not hand the whole file to another column.
        alike.extend(free.filter(|&column| match self.kind(column) {
            TextKind::None => self.cell(column).is_empty() && is_usual_name(self.name(column)),
            kind => kind < wanted && self.cell(column).len().abs_diff(self.cell(first).len()) <= 2,
        }));
        let usual: Vec<_> = alike.iter().copied().filter(|&column| is_usual_name(self.name(column))).collect();
        let not_goals: Vec<_> = alike.iter().copied().filter(|&column| !is_goal_name(self.name(column))).collect();
        match (&usual[..], &not_goals[..]) {
            (&[column], _) | ([], &[column]) => Ok(Some(column)),
            (_, []) => Ok(None),
            _ => Err(self.unclear(self.names.list(alike.into_iter()))),
        }
    }

    /// Rule 3: columns whose names differ only in their numbers, or else a run of columns whose cells make a board.
    fn one_for_each_cell(&mut self) -> Result<Option<Vec<usize>>> {
        let mut runs = self.numbered_runs();
        if runs.len() > 1 && !self.cells.is_empty() {
            runs.retain(|run| self.make_a_board(run));
        }
        let size = self.request.syntax.size.or(self.request.syntax.likely_size);
        for length in size.map_or(vec![25, 16, 9], |size| vec![size.cells()]) {
            if runs.is_empty() {
                runs = self.free.windows(length).filter(|run| self.make_a_board(run)).map(Vec::from).collect();
            }
        }
        if runs.len() > 1 {
            let name = |column: usize| self.names.list([column].into_iter());
            let ends: Vec<_> =
                runs.iter().map(|run| format!("{}..{}", name(run[0]), name(run[run.len() - 1]))).collect();
            return Err(self.unclear(ends.join(", ")));
        }
        Ok(runs.pop())
    }

    /// Rule 4: the only column; all of them, if they have no names and each holds a cell; or the one with the likeliest
    /// name.
    fn last_resort(&mut self) -> Result<Vec<usize>> {
        let free = self.free;
        let is_nameless = self.name(0).starts_with(NAMELESS);
        if free.len() == 1 || is_nameless && free.iter().all(|&column| self.kind(column) == TextKind::Cell) {
            return Ok(free.to_vec());
        }
        let likeliest = free.iter().filter_map(|&column| Some((usual_rank(self.name(column))?, column))).min();
        likeliest.map(|(_, column)| vec![column]).ok_or_else(|| self.unclear(self.names.list(free.iter().copied())))
    }

    /// Each set of four or more columns such as `c0`, `c1`, …, in order.
    fn numbered_runs(&self) -> Vec<Vec<usize>> {
        let stem = |column: usize| self.name(column).replace(|c: char| c.is_ascii_digit(), "");
        let is_numbered =
            |&column: &usize| stem(column) != self.name(column) && !self.name(column).starts_with(NAMELESS);
        let mut by_stem: Vec<_> = self.free.iter().copied().filter(is_numbered).collect();
        by_stem.sort_by_cached_key(|&column| stem(column));
        let runs = by_stem.chunk_by(|&one, &other| stem(one) == stem(other));
        let of_boards = runs.filter(|run| run.len() >= 4 && !stem(run[0]).contains("goal"));
        of_boards.map(|run| self.names.in_number_order(run.to_vec())).collect()
    }

    fn make_a_board(&mut self, columns: &[usize]) -> bool {
        let mut joined = Vec::new();
        columns.iter().for_each(|&column| append_cell(self.request, self.cell(column), &mut joined));
        self.reader.classify(&joined) == TextKind::Board
    }

    fn name(&self, column: usize) -> &'a str {
        &self.names.0[column]
    }

    fn cell(&self, column: usize) -> &'a [u8] {
        self.cells.get(column).map_or(&[], Vec::as_slice)
    }

    fn kind(&mut self, column: usize) -> TextKind {
        self.reader.classify(self.cell(column))
    }

    fn unclear(&self, choices: String) -> Error {
        let option = self.request.option("column");
        bad_request!("cannot tell which column holds the board; give {option} with one of {choices}")
    }
}
