//! Works out what is wanted beside the distance, once one shortest solution is known.

use super::{
    ends::Found,
    searcher::{End, Path, Purpose, Searcher},
    state::{Ends, Search},
    tree::{Heuristic, MoveGenerator},
};
use crate::{
    engine::halt::Halt,
    puzzle::{
        moves::{MoveList, Run},
        outcome::Solution,
    },
    table::fault::Damage,
};

/// An iteration whose trial has fewer nodes than this is not worth cutting into questions.
const SMALL_TRIAL: u64 = 1_000;

impl<H: Heuristic> Searcher<'_, '_, H> {
    /// A field that needs more nodes or time than is left stays empty.
    pub fn details(&mut self, board: &End<H>, found: Found) -> Result<Solution, Halt> {
        let Search { wants, nodes_left, takes_any_moves, is_timed, .. } = *self.search;
        let distance = self.search.progress.proved;
        if nodes_left.is_some() {
            // A stronger heuristic would have to find the distance again, with what nodes these fields had left it.
            self.search.nodes_to_hand_over = None;
        }
        let mut solution = Solution::at(distance);
        let mut known_start = (distance > 0).then(|| self.start_of(board, &found)).transpose()?;
        if wants.moves {
            let steps = |path: &[Run]| path.iter().copied().flat_map(Run::steps).collect::<MoveList>();
            let is_first = matches!(found, Found::FromBoard { is_first: true, .. });
            let path = self.moves_of(board, found, distance)?;
            if is_first || takes_any_moves {
                solution.moves = Some(steps(&path));
            } else if let Some(first) = unless_cut_short(self.first_in_order(board, path.clone()), &mut solution)? {
                known_start = first.first().map(|&run| self.start(board, run, true)).transpose()?;
                solution.moves = Some(steps(&first));
            } else {
                solution.other_route = Some(steps(&path).to_vec());
            }
        }
        // Counting finds the first moves too, but takes far longer than finding only those.
        let mut starts = None;
        let find_starts = |searcher: &mut Self, solution: &mut Solution| {
            // Each field gets as many nodes, so that asking for one does not empty another.
            searcher.search.nodes_left = nodes_left;
            unless_cut_short(known_start.map_or(Ok(Vec::new()), |known| searcher.starts(board, known)), solution)
        };
        if wants.next && is_timed {
            starts = find_starts(self, &mut solution)?;
        }
        if wants.count {
            self.search.nodes_left = nodes_left;
            let count = |searcher: &mut Self, end: &End<H>| {
                let all = searcher.iterate(end, distance, Purpose::EverySolution)?;
                starts = starts.take().or((!end.is_goal && !all.is_resumed && distance > 0).then(|| all.starts()));
                Ok(all.solutions)
            };
            let counted = self.at_better_end(board, distance, Purpose::EverySolution, count);
            solution.count = unless_cut_short(counted, &mut solution)?;
        }
        if wants.next {
            if starts.is_none() && !is_timed {
                starts = find_starts(self, &mut solution)?;
            }
            let play = |choice| self.move_generator.play(&mut board.board.clone(), choice);
            solution.next = starts.map(|starts| starts.into_iter().filter_map(play).collect());
        }
        Ok(solution)
    }

    fn moves_of(&mut self, board: &End<H>, found: Found, length: u16) -> Result<Path, Halt> {
        match found {
            Found::FromBoard { prefix, .. } => self.spell(board, prefix, length),
            Found::Spelt(path) => Ok(path.into()),
        }
    }

    fn start_of(&self, board: &End<H>, found: &Found) -> Result<Start, Damage> {
        match found {
            &Found::FromBoard { prefix, is_first } => {
                Ok(Start { choice: self.move_generator.choice_bits().choice_at(prefix, 0), is_first })
            }
            Found::Spelt(path) => self.start(board, path[0], false),
        }
    }

    fn start(&self, board: &End<H>, run: Run, is_first: bool) -> Result<Start, Damage> {
        let choice = self.move_generator.choice_of(&board.board, run).ok_or(Damage::Contents)?;
        Ok(Start { choice, is_first })
    }

    /// Each choice that starts a shortest solution. Pruning may forbid all the solutions that start with a later
    /// choice, so each gets a search of its own.
    fn starts(&mut self, board: &End<H>, known: Start) -> Result<Vec<usize>, Halt> {
        let closer = self.search.progress.proved - 1;
        let earliest = if known.is_first { known.choice } else { 0 };
        let mut starts = Vec::new();
        for choice in earliest..self.move_generator.choice_bits().choices() {
            let is_start = choice == known.choice
                || match self.after(board, choice)? {
                    Some((_, next)) => self.find(&next, closer, Purpose::OtherStart)?.is_some(),
                    None => false,
                };
            starts.extend(is_start.then_some(choice));
        }
        Ok(starts)
    }

    /// The first shortest solution, given any. This follows the known one, and asks of each earlier move that leaves it
    /// whether that has a solution as short, which then becomes the known one. Each *question* takes its own better
    /// end. They shrink on the way, and once they are small one iteration answers all the rest.
    fn first_in_order(&mut self, board: &End<H>, mut known: Path) -> Result<Path, Halt> {
        let mut path = Path::new();
        let mut here = End::new(board.heuristic, board.board.clone())?;
        loop {
            let left = (known.len() - path.len()) as u16;
            if self.is_small(&here, left)? {
                let first = self.iterate(&here, left, Purpose::RestOfMoves)?.first_prefix().ok_or(Damage::Contents)?;
                path.extend(self.spell(&here, first, left)?);
                return Ok(path);
            }
            let mut choices = 0..self.move_generator.choice_bits().choices();
            here = loop {
                let choice = choices.next().ok_or(Damage::Contents)?;
                let Some((run, next)) = self.after(&here, choice)? else { continue };
                if run != known[path.len()] {
                    let Some(found) = self.find(&next, left - 1, Purpose::EarlierSolution)? else { continue };
                    let is_first = matches!(found, Found::FromBoard { is_first: true, .. });
                    known = [&path[..], &[run], &self.moves_of(&next, found, left - 1)?].concat().into();
                    if is_first {
                        return Ok(known);
                    }
                }
                path.push(run);
                break next;
            };
        }
    }

    fn is_small(&mut self, board: &End<H>, left: u16) -> Result<bool, Halt> {
        let is_forced = self.search.ends != Ends::Better;
        Ok(left == 0 || !is_forced && self.trial(board, left, SMALL_TRIAL)? < SMALL_TRIAL)
    }

    /// The move, and the board after it, from which no solution that is sought goes straight back. `None` if the board
    /// has no such choice, or it is barred.
    fn after<'h>(&self, end: &End<'h, H>, choice: usize) -> Result<Option<(Run, End<'h, H>)>, Damage> {
        let move_generator = self.move_generator;
        let mut board = end.board.clone();
        let Some(run) = move_generator.play(&mut board, choice).filter(|_| end.barred != Some(choice)) else {
            return Ok(None);
        };
        let barred = move_generator.choice_of(&board, run.reversed());
        let opening = [&end.opening[..], &[choice as u16]].concat();
        Ok(Some((run, End { barred, opening, ..End::new(end.heuristic, board)? })))
    }
}

/// A first move of a shortest solution.
#[derive(Clone, Copy)]
struct Start {
    choice: usize,
    /// Whether no earlier one is.
    is_first: bool,
}

/// Notes in the solution if it is time that has run out.
fn unless_cut_short<T>(result: Result<T, Halt>, solution: &mut Solution) -> Result<Option<T>, Halt> {
    solution.has_timed_out |= matches!(result, Err(Halt::Timeout));
    match result {
        Err(Halt::OutOfNodes | Halt::Timeout) => Ok(None),
        other => other.map(Some),
    }
}
