//! Finds the stretches of someone's moves that could have been fewer.
//!
//! A stretch that comes back to a board needs no moves at all. For the others, *windows* of several lengths slide along
//! the moves, and a beam seeks a shorter way from each window's first board to its last. Of the stretches so found,
//! those are kept that together save the most.

use std::{cmp::Reverse, collections::HashMap};

use super::{
    beam::Beam,
    disorder::Prices,
    mechanics::{Mechanics, Tiles},
    tidying::Tidying,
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

/// Later moves are left as they are.
const MOST_MOVES: usize = 10_000;
/// Beams narrow where there are more moves than this, so that the time grows little further.
const FULL_WIDTH_MOVES: usize = 400;
/// Each move is in this many windows of each length.
const OVERLAP: usize = 3;
const NARROWEST: usize = 8;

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

/// The steps must be legal.
pub(crate) fn find(
    machine: Machine,
    board: &Board,
    steps: &[Move],
    metric: Metric,
    effort: Effort,
) -> Result<Vec<Detour>, Halt> {
    let mechanics = &Mechanics::of(board, metric);
    let board = &board.in_symbols();
    let goal = &ClassGoal::exact(board);
    let mut tiles = mechanics.tiles(&goal.classes_of(board));
    let mut boards = vec![tiles];
    for steps in metric.moves(steps).take(MOST_MOVES) {
        steps.iter().for_each(|&step| mechanics.play(&mut tiles, step.into()));
        boards.push(tiles);
    }
    let moves = boards.len() - 1;

    let mut shortcuts = loops(&boards);
    let (lengths, candidates) = budget(effort);
    let longest = lengths[lengths.len() - 1];
    for &length in lengths {
        // The width is in proportion to the window's length, and falls with the moves past the full width's.
        let full_width = candidates / mechanics.choices().max(1);
        let width = full_width * length * FULL_WIDTH_MOVES / (longest * moves.max(FULL_WIDTH_MOVES));
        let width = width.max(NARROWEST);
        for from in (0..moves).step_by(length / OVERLAP) {
            let to = moves.min(from + length);
            let beam = Beam { machine, width, stall_levels: length, most_levels: to - from - 1 };
            let tidying = Tidying { mechanics, beam, prices: Prices::for_random(mechanics)[0] };
            let moves_found = tidying.improve(&boards[from], &goal.narrowed_to(mechanics.cells(&boards[to])))?;
            if mechanics.after(&boards[from], &moves_found) == boards[to] {
                shortcuts.extend(pieces(mechanics, &boards, Shortcut { from, to, moves: moves_found }));
            }
            if to == moves {
                break;
            }
        }
    }
    let detour = |Shortcut { from, to, moves }: Shortcut| Detour {
        first: from as u32 + 1,
        last: to as u32,
        moves: moves.into_iter().flat_map(Run::steps).collect(),
    };
    Ok(best_together(shortcuts, moves).into_iter().map(detour).collect())
}

/// From a board's first visit, and from its latest, to each time that it comes again.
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

/// Cuts a shortcut wherever it touches the way that it replaces, so that each piece shows just one thing to learn.
fn pieces(mechanics: &Mechanics, boards: &[Tiles], whole: Shortcut) -> Vec<Shortcut> {
    let mut pieces = Vec::new();
    let mut from = whole.from;
    let mut moves = Vec::new();
    let mut tiles = boards[from];
    for &run in &whole.moves {
        mechanics.play(&mut tiles, run);
        moves.push(run);
        if let Some(to) = (from..=whole.to).find(|&to| boards[to] == tiles) {
            pieces.push(Shortcut { from, to, moves: std::mem::take(&mut moves) });
            from = to;
        }
    }
    pieces
}

/// Those that do not overlap and save the most moves; then those that touch the fewest, and then the fewest.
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
