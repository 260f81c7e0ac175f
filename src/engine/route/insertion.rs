//! Mends a draft three tiles at a time.
//!
//! Four moves can cycle three tiles and leave all others alone: the blank's loop round a 2×2 block, or on a shift board
//! the *commutator* of a row and a column, which cycles an L. Any three tiles can be *set up* in such a shape, by moves
//! that are undone afterwards. The cycle may be inserted anywhere in the route, so the search is for the cut where the
//! setup is shortest. Over hundreds of moves, the three nearly always pass close together.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use super::{
    draft::Draft,
    gains,
    mechanics::{Mechanics, Tiles, undoing},
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::{
        metric::Metric,
        moves::{Direction, Move, Order, Run},
        parity::is_odd,
    },
};

/// The cycles that compete for each insertion.
const MOST_CYCLES: usize = 12;
/// A search for a sliding setup gives up after this many arrangements. A search on a shift board takes only a few.
const MOST_SLIDING_SETUPS: usize = 20_000;

/// The cells of three tiles, each of which is to take the place of the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cycle {
    cells: [u8; 3],
    blank: u8,
}

/// A cycle's tiles after some moves from a cut.
struct Setup {
    cycle: Cycle,
    cut: usize,
    /// The number of the setup that this one extends, and the move that it adds.
    earlier: Option<(usize, Run)>,
    moves: usize,
}

pub(super) struct Insertions<'a> {
    pub machine: Machine<'a>,
    pub mechanics: &'a Mechanics,
}

impl Insertions<'_> {
    /// Mends the draft until it is a route. `None` as soon as the route is unlikely to be shorter than `to_beat`. Only
    /// a sliding board can fail otherwise. It must not have several blanks.
    pub fn finish(&self, start: &Tiles, draft: &Draft, to_beat: usize) -> Result<Option<Vec<Run>>, Halt> {
        let mechanics = self.mechanics;
        let goal = mechanics.after(&draft.tail.tiles, &undoing(&draft.tail.moves).collect::<Vec<_>>());
        let mut moves = mechanics.simplified(draft.joined(self.walk(draft.head.tiles.blank, draft.tail.tiles.blank)));
        self.make_even(start, &goal, &mut moves);
        loop {
            (self.machine.go_on)()?;
            let end = mechanics.after(start, &moves);
            let wrong: Vec<_> = self.cells().filter(|&cell| class(&end, cell) != class(&goal, cell)).collect();
            if wrong.is_empty() {
                return Ok(Some(moves));
            }
            // A cycle takes at least four moves, and seldom mends more than two tiles.
            if moves.len() + 2 * wrong.len() >= to_beat {
                return Ok(None);
            }
            let cycles = self.best_cycles(&end, &goal, &wrong);
            let Some((cut, insertion)) = self.shortest_insertion(&moves, cycles) else { return Ok(None) };
            moves.splice(cut..cut, insertion);
            moves = mechanics.simplified(moves);
        }
    }

    fn cells(&self) -> impl Iterator<Item = u8> + use<> {
        (0..self.mechanics.size.cells()).map(|cell| cell as u8)
    }

    /// The moves that take the blank, a column or a row from one cell to another: first down or up, then across.
    fn way_between(&self, from: u8, to: u8) -> [(Direction, u8); 2] {
        let (from, to) = (self.mechanics.size.place(from.into()), self.mechanics.size.place(to.into()));
        let vertical = if to.0 < from.0 { Direction::Up } else { Direction::Down };
        let horizontal = if to.1 < from.1 { Direction::Left } else { Direction::Right };
        [(vertical, from.0.abs_diff(to.0) as u8), (horizontal, from.1.abs_diff(to.1) as u8)]
    }

    fn walk(&self, from: u8, to: u8) -> Vec<Run> {
        let Mechanics { outline, .. } = self.mechanics;
        if outline.walls.is_empty() {
            return self.way_between(from, to).map(|(way, times)| Run { step: way.into(), times }).into();
        }
        let path = outline.path_between(from.into(), to.into()).expect("the blank can get there");
        path.windows(2).map(|step| outline.slide_between(step[0], step[1]).into()).collect()
    }

    /// With no twins, cycles of three make only even permutations. If an odd one is needed, which can only be so on a
    /// shift board, this turns an even line where that does the least harm.
    fn make_even(&self, start: &Tiles, goal: &Tiles, moves: &mut Vec<Run>) {
        let mechanics = self.mechanics;
        let classes = mechanics.cells(goal);
        let has_twins = (1..classes.len()).any(|cell| classes[..cell].contains(&classes[cell]));
        let is_odd = |tiles: &Tiles| is_odd(mechanics.cells(tiles).iter().map(|&class| class.into()));
        if has_twins || is_odd(&mechanics.after(start, moves)) == is_odd(goal) {
            return;
        }
        let wanted = gains::wanted(classes.iter().copied().map(Some));
        let odd_shifts =
            mechanics.shifts.iter().filter(|&&run| run.times == 1 && mechanics.line(run).length.is_multiple_of(2));
        let at_each_cut = |&shift: &Run| {
            let gains = gains::of_shift(mechanics, start, wanted, moves, shift).by_cut;
            gains.into_iter().enumerate().map(move |(cut, gain)| (gain, cut, shift))
        };
        let (_, cut, shift) =
            odd_shifts.flat_map(at_each_cut).max_by_key(|&(gain, ..)| gain).expect("the board can be solved");
        moves.insert(cut, shift);
    }

    /// The most compact of the cycles that mend the most tiles. Where no cycle mends any, one that takes in a twin lets
    /// the next mend all.
    fn best_cycles(&self, end: &Tiles, goal: &Tiles, wrong: &[u8]) -> Vec<Cycle> {
        let fits = |cell: u8, home: u8| class(end, cell) == class(goal, home);
        let has_twin = |cell: u8| self.cells().any(|other| other != cell && class(end, other) == class(end, cell));
        let mut rated = Vec::new();
        for &first in wrong.iter().take(MOST_CYCLES) {
            let second = *wrong.iter().find(|&&home| fits(first, home)).expect("a wrong tile's home is wrong too");
            let is_blank = |cell: u8| self.mechanics.slides && cell == end.blank;
            let is_free = |&cell: &u8| {
                cell != first && cell != second && !is_blank(cell) && !self.mechanics.outline.walls.has(cell.into())
            };
            for third in self.cells().filter(is_free) {
                let mended = 1 + u8::from(fits(second, third)) + u8::from(fits(third, first));
                let gain = mended - u8::from(fits(third, third));
                let lets_next_mend_all = || wrong.len() == 2 && has_twin(third);
                if gain > 0 || lets_next_mend_all() {
                    rated.push((gain, Cycle { cells: [first, second, third], blank: end.blank }));
                }
            }
        }
        rated.sort_by_cached_key(|&(gain, cycle)| (Reverse(gain), self.spread(cycle)));
        let best = rated.iter().take_while(|(gain, _)| *gain == rated[0].0);
        best.take(MOST_CYCLES).map(|&(_, cycle)| cycle).collect()
    }

    /// The cut and the moves that make one of the cycles most cheaply, by a best-first search from every cut at once.
    /// `cycles` have their tiles' cells as they are after all the moves.
    fn shortest_insertion(&self, moves: &[Run], mut cycles: Vec<Cycle>) -> Option<(usize, Vec<Run>)> {
        let mut setups = Vec::new();
        for cut in (0..=moves.len()).rev() {
            for cycle in &mut cycles {
                setups.push(Setup { cycle: *cycle, cut, earlier: None, moves: 0 });
                *cycle = moves[..cut].last().map_or(*cycle, |last| self.moved(*cycle, last.reversed()));
            }
        }
        let entry = |number: usize, setup: &Setup| Reverse((2 * setup.moves + self.spread(setup.cycle), number));
        let mut queue: BinaryHeap<_> = setups.iter().enumerate().map(|(number, setup)| entry(number, setup)).collect();
        let mut seen = HashSet::new();
        while !self.mechanics.slides || seen.len() < MOST_SLIDING_SETUPS {
            let Reverse((_, number)) = queue.pop()?;
            let Setup { cycle, cut, moves, .. } = setups[number];
            if !seen.insert(cycle) {
                continue;
            }
            if let Some(turn) = self.turn(cycle) {
                let earlier = std::iter::successors(setups[number].earlier, |&(number, _)| setups[number].earlier);
                let mut setup: Vec<_> = earlier.map(|(_, run)| run).collect();
                setup.reverse();
                return Some((cut, setup.iter().copied().chain(turn).chain(undoing(&setup)).collect()));
            }
            for run in self.moves_from(cycle.blank) {
                let next = Setup { cycle: self.moved(cycle, run), cut, earlier: Some((number, run)), moves: moves + 1 };
                if !seen.contains(&next.cycle) {
                    queue.push(entry(setups.len(), &next));
                    setups.push(next);
                }
            }
        }
        None
    }

    fn moves_from(&self, blank: u8) -> Vec<Run> {
        let Mechanics { move_set, slides, shifts, .. } = self.mechanics;
        if *slides { move_set.moves(blank, Order::default()) } else { shifts.clone() }
    }

    /// Roughly the moves that cycling these tiles would take.
    fn spread(&self, Cycle { cells, blank }: Cycle) -> usize {
        let Mechanics { metric, slides, .. } = *self.mechanics;
        let steps = |one: u8, other: u8| self.mechanics.offset(one, other).into_iter();
        let moves = |one: u8, other: u8| match metric {
            Metric::Single => steps(one, other).sum(),
            Metric::Multi => steps(one, other).filter(|&steps| steps > 0).count(),
        };
        let sides = [0, 1, 2].map(|corner| (cells[corner], cells[(corner + 1) % 3]));
        if !slides {
            return sides.into_iter().map(|(one, other)| moves(one, other)).sum();
        }
        // The blank must go round a tile to move it again.
        let among_tiles: usize = sides.into_iter().flat_map(|(one, other)| steps(one, other)).sum();
        4 * among_tiles + cells.into_iter().map(|cell| moves(blank, cell)).sum::<usize>()
    }

    fn moved(&self, cycle: Cycle, run: Run) -> Cycle {
        self.moved_if_legal(cycle, run).expect("the move is legal")
    }

    fn moved_if_legal(&self, Cycle { cells, blank }: Cycle, run: Run) -> Option<Cycle> {
        let made = self.mechanics.move_set.cycle(blank, run)?;
        Some(Cycle { cells: cells.map(|cell| made.destination(cell)), blank: made.blank })
    }

    /// The four moves that make the cycle, if it is set up.
    fn turn(&self, cycle: Cycle) -> Option<[Run; 4]> {
        let [first, second, third] = cycle.cells;
        let arms = cycle.cells.into_iter().filter_map(|corner| self.arms(cycle, corner));
        let mut turns = arms
            .flat_map(|[one, other]| [[one, other], [other, one]])
            .map(|[one, other]| [one, other, one.reversed(), other.reversed()]);
        let after = |turn: &[Run; 4]| turn.iter().try_fold(cycle, |cycle, &run| self.moved_if_legal(cycle, run));
        turns.find(|turn| after(turn).is_some_and(|after| after.cells == [second, third, first]))
    }

    /// A vertical and a horizontal move whose commutator moves only the three tiles, if they are an L with this corner.
    fn arms(&self, cycle: Cycle, corner: u8) -> Option<[Run; 2]> {
        let size = self.mechanics.size;
        let (row, column) = size.place(corner.into());
        let others = || cycle.cells.into_iter().filter(|&cell| cell != corner);
        let in_column = others().find(|&cell| size.place(cell.into()).1 == column)?;
        let in_row = others().find(|&cell| size.place(cell.into()).0 == row)?;
        if self.mechanics.slides {
            let arms = self.way_between(cycle.blank, corner);
            return arms.iter().all(|&(_, times)| times == 1).then(|| arms.map(|(way, _)| Move::from(way).into()));
        }
        let shift = |(way, times), line: usize| Some(Run { step: Move::of_line(way, line as u8 + 1)?, times });
        Some([shift(self.way_between(in_column, corner)[0], column)?, shift(self.way_between(in_row, corner)[1], row)?])
    }
}

fn class(tiles: &Tiles, cell: u8) -> u8 {
    tiles.classes[usize::from(cell)]
}
