//! The boards near a goal that has no complete table: all of them listed for a draw, or counted.

use std::{
    ops::RangeInclusive,
    sync::{Arc, Mutex, PoisonError},
};

use super::rejection::with_random_tiles;
use crate::{
    engine::neighbourhood::{Neighbourhood, projected},
    error::{Result, bad_request},
    platform::{rng::Rng, room, room::ByteCount},
    puzzle::{board::Board, class_goal::ClassGoal, metric::Metric},
    solver::handle::Solver,
};

/// The layers' growth is taken on trust once one has this many boards.
const TELLING_LAYER: u64 = 20_000;
/// A list is kept for later draws if it takes no more than this.
const MOST_BYTES_KEPT: u64 = 64 << 20;

/// The last list that was made, for any of the solvers that share tables.
#[derive(Default)]
pub(in crate::solver) struct LastList(Mutex<Option<Arc<Listed>>>);

/// Every board up to some distance from one goal.
pub(super) struct Listed {
    pub goal: ClassGoal,
    metric: Metric,
    near: Neighbourhood,
}

impl Listed {
    /// The arrangements of the classes at each distance of the range, as far as there are any.
    fn counts(&self, range: &RangeInclusive<u32>) -> impl Iterator<Item = (u32, u64)> {
        (0..).zip(self.near.counts.iter().copied()).filter(|(distance, _)| range.contains(distance))
    }

    fn arrangements(&self, range: &RangeInclusive<u32>) -> u64 {
        self.counts(range).map(|(_, count)| count).sum()
    }

    /// The boards in the range, or `u64::MAX` if they are more.
    pub fn len(&self, range: &RangeInclusive<u32>) -> u64 {
        self.arrangements(range).saturating_mul(self.goal.boards_alike())
    }

    fn classes(&self, range: &RangeInclusive<u32>, mut number: u64) -> Vec<u8> {
        for (distance, count) in self.counts(range) {
            match number.checked_sub(count) {
                Some(beyond) => number = beyond,
                None => return self.near.get(distance, number as usize),
            }
        }
        unreachable!("the number is under the count")
    }

    /// `number` is under [`Listed::len`].
    pub fn get(&self, range: &RangeInclusive<u32>, number: u64) -> Board {
        let alike = self.goal.boards_alike();
        self.goal.board(&self.classes(range, number / alike), number % alike)
    }

    /// The boards at each distance from 0, as far as there are any.
    pub fn boards_by_distance(&self) -> Vec<u64> {
        let counts = self.near.counts.iter().take_while(|&&count| count > 0);
        counts.map(|count| count * self.goal.boards_alike()).collect()
    }

    /// The arrangements of the classes in the range.
    pub fn all_classes(&self, range: &RangeInclusive<u32>) -> Vec<Vec<u8>> {
        let layer = |(distance, count)| (0..count as usize).map(move |place| self.near.get(distance, place));
        self.counts(range).flat_map(layer).collect()
    }

    pub fn draw(&self, range: &RangeInclusive<u32>, rng: &mut Rng) -> Board {
        with_random_tiles(&self.goal, &self.classes(range, rng.below_u64(self.arrangements(range))), rng)
    }
}

impl Solver {
    /// The boards up to this distance, unless one layer of them is known or projected to have over `most` arrangements.
    pub(super) fn list_near(&self, goal: &ClassGoal, farthest: u32, most: f64) -> Result<Option<Arc<Listed>>> {
        let metric = self.metric();
        let last = || self.runtime.last_list.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last().clone().filter(|listed| listed.goal == *goal && listed.metric == metric);
        if let Some(listed) = kept.filter(|listed| listed.near.radius() >= farthest || listed.near.is_complete()) {
            // Whether there is a list must not depend on what was drawn before.
            let would_be_made = |radius| may_grow(&listed.near.counts[..=radius], goal, farthest, most);
            return Ok((0..listed.near.radius().min(farthest) as usize).all(would_be_made).then_some(listed));
        }
        if goal.solved_arrangements() > most {
            return Ok(None);
        }
        let mut near = self.neighbourhood(goal)?;
        while near.radius() < farthest && !near.is_complete() {
            if !may_grow(&near.counts, goal, farthest, most) {
                return Ok(None);
            }
            ensure_room(&near, goal, farthest, "list")?;
            near.grow(&|| self.go_on())?;
        }
        let is_small = near.counts.iter().sum::<u64>() * near.bytes_of_a_board() <= MOST_BYTES_KEPT;
        let listed = Arc::new(Listed { goal: goal.clone(), metric, near });
        *last() = is_small.then(|| listed.clone());
        Ok(Some(listed))
    }

    /// The boards at each distance up to this one. `None` as soon as it seems that a layer will have over `most`.
    pub(in crate::solver) fn count_near(&self, goal: &ClassGoal, farthest: u32, most: f64) -> Result<Option<Vec<u64>>> {
        let mut near = self.neighbourhood(goal)?;
        while near.radius() < farthest && !near.is_complete() {
            if !may_grow(&near.counts, goal, farthest, most) {
                return Ok(None);
            }
            ensure_room(&near, goal, farthest, "count")?;
            near.forget_inner_layers();
            near.grow(&|| self.go_on())?;
        }
        let counts = near.counts.iter().filter(|&&count| count > 0).map(|count| count.checked_mul(goal.boards_alike()));
        let fit = |counts: &Vec<u64>| counts.iter().copied().try_fold(1, u64::checked_add).is_some();
        let counts = counts.collect::<Option<_>>().filter(fit);
        counts.map(Some).ok_or_else(|| bad_request!("the boards that are so near this goal are over the limit of 2^64"))
    }

    fn neighbourhood(&self, goal: &ClassGoal) -> Result<Neighbourhood> {
        let bytes = ByteCount((goal.solved_arrangements() * goal.cells() as f64) as u64);
        if goal.solved_arrangements() >= TELLING_LAYER as f64 {
            room::ensure_memory(bytes, || "list the boards that meet the goal".into())?;
        }
        Ok(Neighbourhood::new(goal, self.metric()))
    }
}

/// About the largest layer up to `farthest`, after layers of these sizes. Small ones say nothing yet, and give 0.
fn largest_layer(counts: &[u64], goal: &ClassGoal, farthest: u32) -> f64 {
    let is_telling = counts[counts.len() - 1] >= TELLING_LAYER;
    if is_telling { projected(counts, farthest).min(goal.all_arrangements() / 4.0) } else { 0.0 }
}

fn may_grow(counts: &[u64], goal: &ClassGoal, farthest: u32, most: f64) -> bool {
    largest_layer(counts, goal, farthest) <= most
}

fn ensure_room(near: &Neighbourhood, goal: &ClassGoal, farthest: u32, verb: &str) -> Result<()> {
    let boards = largest_layer(&near.counts, goal, farthest);
    if boards == 0.0 {
        return Ok(());
    }
    let needed = ByteCount(near.bytes_to_make(boards) as u64);
    room::ensure_memory(needed, || format!("{verb} the {} boards up to distance {farthest}", goal.size))
}
