//! Finds the stretches of someone's moves that could have been fewer.
//!
//! A stretch that comes back to a board is a *loop*, and needs no moves at all. With the loops erased, *windows* of several
//! lengths slide along the moves that are left, and a beam seeks a shorter way from each window's first board to its last.
//! Of the stretches so found, those are kept that together save the most.

use std::{cmp::Reverse, collections::HashMap};

use super::{
    mechanics::{Mechanics, Tiles},
    window::WindowSearch,
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::{
        board::Board,
        class_goal::ClassGoal,
        detour::Detour,
        metric::Metric,
        moves::{Move, Run},
        outcome::Effort,
    },
};

/// Detours are sought in only this many moves. Later moves are left as they are.
const MOST_MOVES: usize = 10_000;
/// Beams narrow where there are more moves than this, so that the time grows little further.
const FULL_WIDTH_MOVES: usize = 1_000;
/// Each move is in this many windows of each length.
const OVERLAP: usize = 3;
const NARROWEST: usize = 8;
/// A thread takes this many windows at a time.
const WINDOWS_IN_A_TASK: usize = 32;

/// The lengths of the windows, and the candidates in a level of the longest one's beam.
fn budget(effort: Effort) -> (&'static [usize], usize) {
    match effort {
        Effort::Quick => (&[6, 12], 400),
        Effort::Normal => (&[6, 12, 24], 8_000),
        Effort::Thorough => (&[6, 12, 24, 48], 60_000),
    }
}

/// Moves from one board along the way to a later one, which are numbered by the moves before them.
#[derive(Clone)]
struct Shortcut {
    from: usize,
    to: usize,
    moves: Vec<Run>,
}

/// A board of the way that is left when the loops are erased: the first and the last time that the moves were there.
#[derive(Clone, Copy)]
struct Visit {
    first: usize,
    last: usize,
}

/// A stretch of visits, and the width of its beam.
struct Window {
    from: usize,
    to: usize,
    width: usize,
}

/// Finds the detours in these steps, which must be legal.
pub(crate) fn find(
    machine: Machine,
    board: &Board,
    steps: &[Move],
    metric: Metric,
    effort: Effort,
) -> Result<Vec<Detour>, Halt> {
    let mechanics = &Mechanics::of(board, metric);
    let board = &board.in_symbols();
    let mut tiles = mechanics.tiles(&ClassGoal::exact(board).classes_of(board));
    let mut boards = vec![tiles];
    for steps in metric.moves(steps).take(MOST_MOVES) {
        steps.iter().for_each(|&step| mechanics.play(&mut tiles, step.into()));
        boards.push(tiles);
    }
    let moves = boards.len() - 1;

    let mut shortcuts = loops(&boards);
    let visits = without_loops(&shortcuts, moves);
    let windows = windows(mechanics, visits.len() - 1, effort);
    let mut found = vec![Vec::new(); windows.len().div_ceil(WINDOWS_IN_A_TASK)];
    machine.cores.for_each(windows.chunks(WINDOWS_IN_A_TASK).zip(&mut found), |(windows, found)| {
        let mut search = WindowSearch::new(machine, mechanics);
        for window in windows {
            let visits = &visits[window.from..=window.to];
            let way: Vec<_> = visits.iter().map(|visit| &boards[visit.first]).collect();
            if let Some(moves) = search.shorter_way(&way, window.width)? {
                found.extend(pieces(mechanics, &way, visits, &moves));
            }
        }
        Ok::<_, Halt>(())
    })?;
    shortcuts.extend(found.into_iter().flatten());
    let detour = |Shortcut { from, to, moves }: Shortcut| Detour {
        first: from as u32 + 1,
        last: to as u32,
        moves: moves.into_iter().flat_map(Run::steps).collect(),
    };
    Ok(best_together(shortcuts, moves).into_iter().map(detour).collect())
}

/// Shortcuts of no moves, from a board's first visit and from its latest, to each time that it comes again.
fn loops(boards: &[Tiles]) -> Vec<Shortcut> {
    let mut visits = HashMap::new();
    let mut loops = Vec::new();
    for (to, board) in boards.iter().enumerate() {
        let [first, latest] = visits.entry(board).or_insert([to; 2]);
        loops.extend([*first, *latest].map(|from| Shortcut { from, to, moves: Vec::new() }));
        *latest = to;
    }
    loops
}

/// Goes along the moves, and from each board skips to the last time that it comes.
fn without_loops(loops: &[Shortcut], moves: usize) -> Vec<Visit> {
    let mut comes_again = Vec::from_iter(0..=moves);
    loops.iter().for_each(|shortcut| comes_again[shortcut.from] = shortcut.to.max(comes_again[shortcut.from]));
    for board in (0..=moves).rev() {
        comes_again[board] = comes_again[comes_again[board]];
    }
    let visit = |first: usize| Some(Visit { first, last: *comes_again.get(first)? });
    std::iter::successors(visit(0), |before| visit(before.last + 1)).collect()
}

fn windows(mechanics: &Mechanics, moves: usize, effort: Effort) -> Vec<Window> {
    let (lengths, candidates) = budget(effort);
    let longest = lengths[lengths.len() - 1];
    let mut windows = Vec::new();
    for &length in lengths {
        // The width is in proportion to the window's length, and falls with the moves past the full width's.
        let full_width = candidates / mechanics.choices().max(1);
        let width = full_width * length * FULL_WIDTH_MOVES / (longest * moves.max(FULL_WIDTH_MOVES));
        for from in (0..moves).step_by(length / OVERLAP) {
            let to = moves.min(from + length);
            windows.push(Window { from, to, width: width.max(NARROWEST) });
            if to == moves {
                break;
            }
        }
    }
    windows
}

/// Cuts a shorter way wherever it touches the `way` that it replaces, so that each piece shows just one thing to learn.
fn pieces(mechanics: &Mechanics, way: &[&Tiles], visits: &[Visit], shorter: &[Run]) -> Vec<Shortcut> {
    let mut pieces = Vec::new();
    let mut from = 0;
    let mut moves = Vec::new();
    let mut tiles = *way[0];
    for &run in shorter {
        mechanics.play(&mut tiles, run);
        moves.push(run);
        if let Some(to) = (from + 1..way.len()).find(|&to| *way[to] == tiles) {
            pieces.push(Shortcut { from: visits[from].last, to: visits[to].first, moves: std::mem::take(&mut moves) });
            from = to;
        }
    }
    pieces
}

/// The shortcuts that do not overlap and together save the most moves. Ties go to the choice that touches the fewest
/// moves, and then to the one with the fewest shortcuts.
fn best_together(mut shortcuts: Vec<Shortcut>, moves: usize) -> Vec<Shortcut> {
    shortcuts.retain(|shortcut| shortcut.moves.len() < shortcut.to - shortcut.from);
    shortcuts.sort_by_cached_key(|shortcut| shortcut.to);
    let mut left = shortcuts.iter().peekable();
    // For each board, the worth of the best choice up to it, and the last shortcut of that.
    let mut best = vec![((0, Reverse(0), Reverse(0)), None)];
    for to in 1..=moves {
        best.push(best[to - 1]);
        while let Some(shortcut) = left.next_if(|shortcut| shortcut.to == to) {
            let (saved, Reverse(touched), Reverse(count)) = best[shortcut.from].0;
            let length = to - shortcut.from;
            let worth = (saved + length - shortcut.moves.len(), Reverse(touched + length), Reverse(count + 1));
            if worth > best[to].0 {
                best[to] = (worth, Some(shortcut));
            }
        }
    }
    let mut chosen: Vec<_> = std::iter::successors(best[moves].1, |later| best[later.from].1).cloned().collect();
    chosen.reverse();
    chosen
}
