//! Which columns, or JSON keys, hold the board, the goal and the answer.

use super::{
    board_column::guess_board,
    names::{Names, is_goal_name, is_usual_name},
};
use crate::{
    batch::{
        formats::json::split::follow,
        input::schema::{Columns, Path},
        request::Request,
    },
    error::{Result, bad_request},
    escape::quote,
    notation::reader::{classify::TextKind, scan::BoardReader},
};

impl Columns {
    /// Finds the use of each column. `cells` is the first record with a board in it, or nothing if there is none.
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
        let is_goal = |column: &usize| !board.contains(column) && is_goal_name(&names[*column]);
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
