//! All that a later search of the same board needs to go on from where this one stopped, with any heuristic. A game keeps
//! it between spells of thought, and a checkpoint between runs, so its words stay as they are.

use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use crate::puzzle::{
    moves::Move,
    words::{WordReader, WordWriter},
};

#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// No solution is shorter. It is the next iteration's bound.
    pub proved: u16,
    /// The nodes of the last iteration that raised the bound. They size the next one's batches and subtrees.
    pub last_iteration_nodes: u64,
    /// Whether the work before the next iteration has been begun. A short spell may end in that, and the next must not
    /// spend its time in the same way.
    pub(super) is_begun: bool,
    /// A route that has turned out to be a shortest solution.
    pub(super) shortest_route: Option<Vec<Move>>,
    /// For each long pass since the bound last rose, whether it has ended or not.
    pub(super) bookmarks: Vec<Bookmark>,
}

/// Saves a search's progress from time to time.
pub(crate) trait Keeper: Sync {
    /// Whether it is time to. It is asked often, from any thread.
    fn is_due(&self) -> bool;

    fn keep(&self, progress: &Progress);
}

/// Names one iteration among those that a search makes for a board's distance and its other fields.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pass {
    /// The choices that lead from the search's board to the one that this pass is about.
    pub opening: Vec<u16>,
    pub bound: u16,
    pub kind: PassKind,
    pub is_from_goal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PassKind {
    Search,
    Count,
    Trial,
}

/// Where a pass stands.
#[derive(Clone)]
pub(super) struct Bookmark {
    pub pass: Pass,
    /// The path of a solution that ended the pass is among these, so that it is met again.
    pub untried: Untried,
    /// The nodes that it has expanded so far.
    pub nodes: u64,
    /// For a count, the solutions along the paths that have been tried.
    pub solutions: u64,
}

/// Some paths, as stretches of prefixes. Those are in order, and none touches the next. Each thread that is stopped
/// leaves its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Untried(SmallVec<[RangeInclusive<u64>; 1]>);

impl Untried {
    pub fn all() -> Untried {
        Untried(smallvec![0..=u64::MAX])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether some path from `first` to `last` is untried.
    pub fn meets(&self, first: u64, last: u64) -> bool {
        let next = self.0.partition_point(|stretch| *stretch.end() < first);
        self.0.get(next).is_some_and(|stretch| *stretch.start() <= last)
    }

    /// Those of its paths that are in any of these stretches.
    pub fn among(&self, mut stretches: Vec<RangeInclusive<u64>>) -> Untried {
        stretches.sort_by_cached_key(|stretch| *stretch.start());
        let mut joined = Vec::<RangeInclusive<u64>>::new();
        for stretch in stretches {
            match joined.last_mut() {
                Some(last) if *stretch.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(stretch.end());
                }
                _ => joined.push(stretch),
            }
        }
        let common = |one: &RangeInclusive<u64>, other: &RangeInclusive<u64>| {
            *one.start().max(other.start())..=*one.end().min(other.end())
        };
        let overlaps = joined.iter().flat_map(|new| self.0.iter().map(move |old| common(new, old)));
        Untried(overlaps.filter(|overlap| !overlap.is_empty()).collect())
    }
}

impl Progress {
    /// Takes note that no solution is shorter.
    pub(super) fn raise_to(&mut self, proved: u16, last_iteration_nodes: u64) {
        *self = Progress { proved, last_iteration_nodes, ..Progress::default() };
    }

    /// Whether a pass for a solution or a count, of this bound after this opening, has got furthest from the goal's end.
    /// `None` if none has been begun.
    pub(super) fn end_in_use(&self, opening: &[u16], bound: u16, kind: PassKind) -> Option<bool> {
        let is_its_own =
            |Bookmark { pass, .. }: &&Bookmark| pass.opening == opening && (pass.bound, pass.kind) == (bound, kind);
        self.bookmarks.iter().filter(is_its_own).max_by_key(|bookmark| bookmark.nodes).map(|own| own.pass.is_from_goal)
    }

    pub fn write(&self, words: &mut WordWriter) {
        words.number(self.proved);
        words.long(self.last_iteration_nodes);
        words.number(self.is_begun);
        words.moves(self.shortest_route.as_deref());
        words.list(Some(&self.bookmarks), |words, Bookmark { pass, untried, nodes, solutions }| {
            words.list(Some(&pass.opening), |words, &choice| words.number(choice));
            words.number(pass.bound);
            words.number(pass.kind as u32);
            words.number(pass.is_from_goal);
            words.list(Some(&untried.0), |words, stretch| {
                words.long(*stretch.start());
                words.long(*stretch.end());
            });
            words.long(*nodes);
            words.long(*solutions);
        });
    }

    pub fn read(words: &mut WordReader) -> Progress {
        let bookmark = |words: &mut WordReader| Bookmark {
            pass: Pass {
                opening: words.list(|words| words.number() as u16).unwrap_or_default(),
                bound: words.number() as u16,
                kind: [PassKind::Search, PassKind::Count, PassKind::Trial][words.number() as usize],
                is_from_goal: words.flag(),
            },
            untried: Untried(words.list(|words| words.long()..=words.long()).unwrap_or_default().into()),
            nodes: words.long(),
            solutions: words.long(),
        };
        Progress {
            proved: words.number() as u16,
            last_iteration_nodes: words.long(),
            is_begun: words.flag(),
            shortest_route: words.moves(),
            bookmarks: words.list(bookmark).unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untried_paths_only_ever_shrink() {
        let first = Untried::all().among(vec![30..=u64::MAX, 5..=9, 10..=12, 6..=7]);
        assert_eq!(first.0[..], [5..=12, 30..=u64::MAX]);
        assert_eq!(first.among(vec![0..=6, 11..=40]).0[..], [5..=6, 11..=12, 30..=40]);
        assert_eq!(
            [first.meets(0, 4), first.meets(0, 5), first.meets(13, 29), first.meets(12, 12)],
            [false, true, false, true]
        );
    }
}
