//! Which columns, or JSON keys, hold the board, the goal and the answer.
use crate::{
    error::{Result, bad_request},
    escape::{printable, quote},
    notation::reader::{classify::TextKind, scan::BoardReader},
    records::{
        request::{Request, field_to_group_by},
        schema::{Columns, Grouping, Path, append_cell, is_named},
        split::json::follow,
    },
};

/// What people call a board's column, the likeliest first.
const USUAL_NAMES: [&str; 17] = [
    "board",
    "puzzle",
    "state",
    "start",
    "initial",
    "initial_state",
    "start_state",
    "scramble",
    "scrambled",
    "shuffled",
    "input",
    "tiles",
    "position",
    "grid",
    "cells",
    "boards",
    "puzzles",
];
const GOAL_NAMES: [&str; 5] = ["goal", "target", "goal_state", "target_state", "end"];

fn usual_rank(name: &str) -> Option<usize> {
    USUAL_NAMES.iter().position(|usual| is_named(name, usual))
}

pub(super) fn is_usual_name(name: &str) -> bool {
    usual_rank(name).is_some()
}

struct Names<'a>(&'a [String]);

impl Names<'_> {
    fn list(&self, columns: impl Iterator<Item = usize>) -> String {
        let names: Vec<_> = columns
            .take(40)
            .map(|column| printable(self.0[column].trim()).chars().take(40).collect::<String>())
            .collect();
        names.join(", ")
    }

    /// By its exact name, by its name in any case, or by its number from 1.
    fn one(&self, wanted: &str) -> Result<usize> {
        let matching =
            |same: &dyn Fn(&str) -> bool| (0..self.0.len()).filter(|&column| same(&self.0[column])).collect::<Vec<_>>();
        let exact = Some(matching(&|name| name == wanted)).filter(|exact| !exact.is_empty());
        match exact.unwrap_or_else(|| matching(&|name| is_named(name, wanted)))[..] {
            [column] => Ok(column),
            [] => (wanted
                .parse()
                .ok()
                .and_then(|number: usize| number.checked_sub(1))
                .filter(|&column| column < self.0.len()))
            .ok_or_else(|| {
                bad_request!("there is no column {}; the columns are {}", quote(wanted), self.list(0..self.0.len()))
            }),
            _ => Err(bad_request!("several columns are called {}; give its number instead", quote(wanted))),
        }
    }

    /// Sorts columns by the numbers in their names, as in `c2, c10` or `r0c2, r1c0`. Those that are in order by their
    /// last number, as in `x2y0, x0y1`, stay as they are.
    fn in_number_order(&self, mut columns: Vec<usize>) -> Vec<usize> {
        let numbers = |&column: &usize| -> Vec<u64> {
            self.0[column].split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
        };
        if !columns.is_sorted_by_key(|column| numbers(column).into_iter().rev().collect::<Vec<_>>()) {
            columns.sort_by_cached_key(numbers);
        }
        columns
    }

    /// One column, `a,b,c`, or `first..last`.
    fn several(&self, wanted: &str) -> Result<Vec<usize>> {
        match (self.one(wanted), wanted.split_once("..")) {
            (Err(_), Some((first, last))) => Some((self.one(first)?..=self.one(last)?).collect::<Vec<_>>())
                .filter(|columns| !columns.is_empty())
                .ok_or_else(|| bad_request!("the columns {} run backwards", quote(wanted))),
            (Err(_), None) if wanted.contains(',') => wanted.split(',').map(|name| self.one(name)).collect(),
            (one, _) => one.map(|column| vec![column]),
        }
    }

    /// What the lists of names in `by` stand for: each a column, which goes into `keep`, or failing that a field.
    fn groupings(&self, by: &[String], keep: &mut Vec<usize>) -> Result<Vec<Grouping>> {
        let mut groupings: Vec<Grouping> = Vec::new();
        for list in by {
            let names = if self.one(list).is_ok() { vec![list.as_str()] } else { list.split(',').collect() };
            for name in names {
                let field = match self.one(name) {
                    Ok(column) => {
                        keep.push(column);
                        None
                    }
                    Err(error) => Some(field_to_group_by(name).ok_or(error)?),
                };
                groupings.push(Grouping { name: name.into(), field });
            }
        }
        Ok(groupings)
    }
}

impl Columns {
    /// `cells` is the first record with a board in it, or nothing if there is none.
    pub fn find(
        request: &Request,
        mut names: Vec<String>,
        cells: &[Vec<u8>],
        notes: &mut Vec<String>,
    ) -> Result<Columns> {
        let width = names.len();
        let paths = add_paths(request, &mut names, cells)?;
        let lookup = Names(&names);
        let several =
            |wanted: &Option<String>| wanted.as_deref().map_or(Ok(Vec::new()), |wanted| lookup.several(wanted));
        let mut board = several(&request.column)?;
        let goal = several(&request.goal_column)?;
        let answers = request.answers.as_deref().map(|wanted| lookup.one(wanted)).transpose()?;
        let mut keep = request.keep.iter().map(|wanted| lookup.several(wanted)).collect::<Result<Vec<_>>>()?.concat();
        let by = lookup.groupings(&request.by, &mut keep)?;
        if board.is_empty() {
            let free: Vec<_> = (0..width).filter(|column| !goal.contains(column) && answers != Some(*column)).collect();
            board = guess_board(request, &lookup, &free, cells)?;
            if let [column] = board[..]
                && free.len() > 1
                && !is_usual_name(&names[column])
            {
                notes.push(format!(
                    "reading boards from the column {}; {} picks another",
                    lookup.list([column].into_iter()),
                    request.option("column")
                ));
            }
        }
        let is_goal =
            |column: &usize| !board.contains(column) && GOAL_NAMES.iter().any(|name| is_named(&names[*column], name));
        let unused = (0..cells.len().min(width))
            .filter(is_goal)
            .find(|&column| BoardReader::new(&request.syntax).classify(&cells[column]) == TextKind::Board);
        if let Some(column) = unused.filter(|_| goal.is_empty()) {
            let name = lookup.list([column].into_iter());
            let option = request.spell()("goal_column", Some(&name));
            notes.push(format!("the column {name} is not used as the goal unless you give {option}"));
        }
        Ok(Columns { names, paths, board, goal, answers, keep, by })
    }
}

/// Adds a name for each dotted path that the user gives and that is not itself a column's name.
fn add_paths(request: &Request, names: &mut Vec<String>, cells: &[Vec<u8>]) -> Result<Vec<Path>> {
    let width = names.len();
    let mut paths = Vec::new();
    let whole = request.named_columns().filter(|wanted| Names(names).several(wanted).is_err());
    let wanted: Vec<_> = whole.filter(|wanted| !wanted.contains("..")).flat_map(|wanted| wanted.split(',')).collect();
    for wanted in wanted {
        let path = |(dot, _)| {
            Some(Path { column: Names(&names[..width]).one(&wanted[..dot]).ok()?, keys: wanted[dot + 1..].into() })
        };
        let Some(path) = wanted.rmatch_indices('.').find_map(path).filter(|_| Names(names).one(wanted).is_err()) else {
            continue;
        };
        if cells.get(path.column).is_some_and(|cell| !cell.is_empty() && follow(cell, &path.keys).is_none()) {
            return Err(bad_request!(
                "there is no column {}: {} has no {}",
                quote(wanted),
                quote(&names[path.column]),
                quote(&path.keys)
            ));
        }
        names.push(wanted.into());
        paths.push(path);
    }
    Ok(paths)
}

fn guess_board(request: &Request, names: &Names, free: &[usize], cells: &[Vec<u8>]) -> Result<Vec<usize>> {
    if names.0.is_empty() {
        return Err(bad_request!("there are no columns"));
    }
    let mut reader = BoardReader::new(&request.syntax);
    let cell = |column: usize| cells.get(column).map_or(&[][..], Vec::as_slice);
    let unclear = |which: String| {
        bad_request!("cannot tell which column holds the board; give {} with one of {which}", request.option("column"))
    };
    let usual = |columns: &[usize]| {
        columns
            .iter()
            .filter_map(|&column| Some((usual_rank(&names.0[column])?, column)))
            .min()
            .map(|(_, column)| column)
    };

    if let Some(&column) = free
        .iter()
        .find(|&&column| is_named(&names.0[column], "board") && reader.classify(cell(column)) != TextKind::Cell)
    {
        return names.one(&names.0[column]).map(|column| vec![column]);
    }
    for wanted in [TextKind::Board, TextKind::Sizeless] {
        let mut alike: Vec<_> =
            free.iter().copied().filter(|&column| reader.classify(cell(column)) == wanted).collect();
        // A slip in the first row must not hand the whole file to another column.
        if let Some(&board) = alike.first() {
            let is_as_long = |column: usize| cell(column).len().abs_diff(cell(board).len()) <= 2;
            let has_slip = |&column: &usize| match reader.classify(cell(column)) {
                TextKind::None => cell(column).is_empty() && is_usual_name(&names.0[column]),
                kind => kind < wanted && is_as_long(column),
            };
            alike.extend(free.iter().copied().filter(has_slip));
        }
        let others: Vec<_> = alike
            .iter()
            .copied()
            .filter(|&column| !GOAL_NAMES.iter().any(|name| is_named(&names.0[column], name)))
            .collect();
        let named: Vec<_> = alike.iter().copied().filter(|&column| is_usual_name(&names.0[column])).collect();
        match (&named[..], &others[..]) {
            ([column], _) | ([], [column]) => return Ok(vec![*column]),
            (_, []) => {}
            _ => return Err(unclear(names.list(alike.into_iter()))),
        }
    }

    // A column for each cell: names that differ only in their numbers, or else a run of cells that makes a board.
    let stem = |column: usize| names.0[column].replace(|c: char| c.is_ascii_digit(), "");
    let mut is_board = |columns: &&[usize]| {
        let mut joined = Vec::new();
        columns.iter().for_each(|&column| append_cell(request, cell(column), &mut joined));
        reader.classify(&joined) == TextKind::Board
    };
    let mut by_stem: Vec<_> = free
        .iter()
        .copied()
        .filter(|&column| stem(column) != names.0[column] && !names.0[column].starts_with(NAMELESS))
        .collect();
    by_stem.sort_by_cached_key(|&column| stem(column));
    let numbered =
        by_stem.chunk_by(|&a, &b| stem(a) == stem(b)).filter(|run| run.len() >= 4 && !stem(run[0]).contains("goal"));
    let mut runs: Vec<_> = numbered.map(|run| names.in_number_order(run.to_vec())).collect();
    if runs.len() > 1 && !cells.is_empty() {
        runs.retain(|run| is_board(&&run[..]));
    }
    let lengths = request.syntax.size.or(request.syntax.likely_size).map_or(vec![25, 16, 9], |size| vec![size.cells()]);
    for length in lengths {
        if runs.is_empty() {
            runs = free.windows(length).filter(&mut is_board).map(Vec::from).collect();
        }
    }
    match &runs[..] {
        [run] => Ok(run.clone()),
        [] if free.len() == 1 => Ok(free.to_vec()),
        [] if names.0[0].starts_with(NAMELESS)
            && free.iter().all(|&column| reader.classify(cell(column)) == TextKind::Cell) =>
        {
            Ok(free.to_vec())
        }
        [] => usual(free).map(|column| vec![column]).ok_or_else(|| unclear(names.list(free.iter().copied()))),
        _ => {
            let ends = |run: &Vec<usize>| {
                format!(
                    "{}..{}",
                    names.list(run[..1].iter().copied()),
                    names.list(run[run.len() - 1..].iter().copied())
                )
            };
            Err(unclear(runs.iter().map(ends).collect::<Vec<_>>().join(", ")))
        }
    }
}

/// What the columns of a file with no header are called, before their numbers.
const NAMELESS: &str = "column_";

pub(super) fn numbered_names(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{NAMELESS}{number}")).collect()
}

/// The columns that the user names: one, `a,b,c`, or `first..last`.
pub(super) fn select_columns(names: &[String], wanted: &str) -> Result<Vec<usize>> {
    Names(names).several(wanted)
}
