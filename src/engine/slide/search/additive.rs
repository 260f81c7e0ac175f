//! The heuristic from pattern databases: the largest sum over the views of the board.
//!
//! A batch's children each have a lane, and are filtered by their views in rounds. A round looks one view up for
//! all of them, and drops those that are too far. A last round takes all the views that a few have beyond the front
//! ones. Only the children that are left are made into nodes.

use std::ops::RangeInclusive;

use super::{
    moves::{Branch, SlideMoves, Successors},
    tally::{self, FRONT, Tally},
};
use crate::{
    engine::{
        search::tree::{Head, Heuristic},
        slide::pattern_database::{
            descent,
            library::Library,
            lookups::{Located, Lookups},
            views::probe_after,
        },
    },
    kernel::{
        Kernel,
        lanes::group::{GROUP, Group, each_lane},
        placement::keys::ByCell,
    },
    puzzle::slide::SlideBoard,
    table::{fault::Damage, shelf::Shelf},
};

/// The fewest parents, whose children about fill one group, and the most.
const SMALL_BATCH: usize = 14;
const BATCH: usize = 256;
const GROUPS: usize = 4 * BATCH / GROUP;
/// This many children, or fewer, take all their remaining rounds at once.
const FEW_CHILDREN: usize = 96;

/// A child's lane has its branch. Above that are its tile, whether it has more views than the front ones, and the
/// largest sum that leaves it a chance.
const TILE: u32 = Branch::BITS;
const IS_WIDE: u32 = 23;
const MOST: u32 = 24;

type Column = [Group; GROUPS];

pub(crate) struct Additive<'a> {
    lookups: Lookups<'a>,
    goal: SlideBoard,
    /// The number of front views, each of which takes a round.
    rounds: usize,
}

/// A tile goes by its home cell, and so does the blank.
#[derive(Clone)]
pub(crate) struct Node {
    head: Head,
    /// The cell of each tile.
    cells: ByCell,
    front: [Tally; FRONT],
    /// The tallies beyond the front ones. A node that has any is *wide*. Few are, so the others pay only one word for
    /// them.
    rest: Option<Box<Rest>>,
}

#[derive(Clone)]
struct Rest(Box<[Tally]>);

/// A batch's children on their way through their views.
pub(crate) struct Children<'a> {
    /// Each parent's cells, side by side so that they can be gathered.
    cells: [ByCell; BATCH],
    /// The children that no view has ruled out yet, and their front tallies. Until its round, each is the parent's.
    alive: [Column; 1 + FRONT],
    /// The top bit says which lanes to keep.
    flags: Column,
    pending: [Located<'a>; GROUPS],
    /// A few children, and their tallies, of several rounds end to end.
    joined: [Column; 2],
    /// The living children of wide parents.
    wide: [Column; 1],
    /// For each of the wide children's views beyond the front ones, the child and its tally.
    rest_children: Vec<u32>,
    rest_tallies: Vec<Tally>,
    /// Room for all the tallies of one child.
    tallies: Vec<Tally>,
}

impl Default for Children<'_> {
    fn default() -> Self {
        let column = [[0; _]; _];
        Children {
            cells: [[0; _]; _],
            alive: [column; _],
            flags: column,
            pending: [Located::default(); _],
            joined: [column; _],
            wide: [column],
            rest_children: Vec::new(),
            rest_tallies: Vec::new(),
            tallies: Vec::new(),
        }
    }
}

#[inline(always)]
fn parent_of(child: u32) -> u32 {
    Branch(child).parent() as u32
}

#[inline(always)]
fn tile_of(child: u32) -> u32 {
    child >> TILE & 31
}

/// The top bit of each lane says whether its tally leaves its child a chance.
#[inline(always)]
fn chances(children: &Group, tallies: &Group) -> Group {
    each_lane(|lane| !(children[lane] >> MOST).wrapping_sub(tally::sum(tallies[lane])))
}

/// Sorts each living child's front tallies, so that its own children meet first the view that is likeliest to drop
/// them. Those that a goal lacks are zero, and stay last.
#[inline(always)]
fn tightest_first(children: &mut Children, count: usize) {
    const SORTING_NETWORK: [[usize; 2]; 5] = [[0, 1], [2, 3], [0, 2], [1, 3], [1, 2]];
    let [_, fronts @ ..]: &mut [_; 5] = &mut children.alive;
    for pair in SORTING_NETWORK {
        let [early, late] = fronts.get_disjoint_mut(pair).expect("they differ");
        for (early, late) in early.iter_mut().zip(late).take(count.div_ceil(GROUP)) {
            let larger = each_lane(|lane| early[lane].max(late[lane]));
            *late = each_lane(|lane| early[lane].min(late[lane]));
            *early = larger;
        }
    }
}

impl<'a> Additive<'a> {
    /// The heuristic for a goal. The shelf has the library's tables. `None` if they give no view of this goal.
    pub fn new(kernel: Kernel, library: &'a Library, shelf: &'a Shelf, goal: &SlideBoard) -> Option<Additive<'a>> {
        let views = library.views(goal.size(), goal.blank());
        let rounds = views.partitions.len().min(FRONT);
        (rounds > 0).then(|| Additive {
            lookups: Lookups { kernel, library, shelf, views },
            goal: goal.clone(),
            rounds,
        })
    }

    /// Gives each move from these nodes a lane, and counts them.
    #[inline(always)]
    fn branch(&self, successors: Successors, parents: &mut [Node], bound: u16, children: &mut Children) -> usize {
        let Children { cells, alive: [alive, fronts @ ..], .. } = children;
        let mut count = 0;
        for (number, parent) in parents.iter_mut().take(BATCH).enumerate() {
            cells[number] = parent.cells;
            for (column, tally) in fronts.iter_mut().zip(parent.front) {
                column.as_flattened_mut()[count..][..4].fill(tally);
            }
            let most = u32::from(bound.wrapping_sub(parent.head.depth).wrapping_sub(1));
            let common = most << MOST | u32::from(parent.rest.is_some()) << IS_WIDE;
            count = successors.branch(&mut parent.head, number, common, alive.as_flattened_mut(), count);
        }
        for child in &mut alive.as_flattened_mut()[..count] {
            *child |=
                (self.lookups.kernel.find_byte(&cells[Branch(*child).parent()], Branch(*child).cell()) % 32) << TILE;
        }
        count
    }

    /// Changes the first `count` tallies from those of the children's parents to their own.
    #[inline(never)]
    fn look_up(
        &self,
        children: &[Group],
        tallies: &mut [Group],
        count: usize,
        cells: &[ByCell],
        pending: &mut [Located<'a>],
    ) -> Result<(), Damage> {
        let lookups = &self.lookups;
        lookups.kernel.compiled(
            #[inline(always)]
            || {
                let mut earlier = &Located::default();
                let groups = children.iter().zip(&*tallies).zip(&mut *pending).take(count.div_ceil(GROUP));
                for (number, ((children, tallies), located)) in groups.enumerate() {
                    let probes = each_lane(|lane| probe_after(tally::view(tallies[lane]), tile_of(children[lane])));
                    let parents = each_lane(|lane| parent_of(children[lane]));
                    lookups.locate(&probes, (cells, &parents), count - number * GROUP, earlier, located)?;
                    earlier = located;
                }
                earlier.prefetch();
                for (tallies, pending) in tallies.iter_mut().zip(&*pending).take(count.div_ceil(GROUP)) {
                    let bits = pending.stored_bits();
                    *tallies = each_lane(|lane| tally::after(tallies[lane], pending.places[lane], bits[lane]));
                }
                Ok(())
            },
        )
    }

    /// Looks the living children up in one of their front views, and counts those that stay alive.
    #[inline(always)]
    fn filter_by_view(&self, round: usize, children: &mut Children<'a>, count: usize) -> Result<usize, Damage> {
        let kernel = self.lookups.kernel;
        let Children { cells, alive: columns, flags, pending, .. } = children;
        let [alive, tallies @ ..] = columns;
        let tallies = &mut tallies[round];
        self.look_up(alive, tallies, count, cells, pending)?;
        for ((alive, tallies), flags) in alive.iter().zip(&*tallies).zip(&mut *flags).take(count.div_ceil(GROUP)) {
            *flags = chances(alive, tallies);
        }
        Ok(kernel.compress(flags, count, columns))
    }

    /// As [`Additive::filter_by_view`], for this round and all the later ones together. A few children would leave most of each
    /// round's lanes empty, and wait for memory in each.
    #[inline(always)]
    fn filter_by_remaining_views(
        &self,
        first_round: usize,
        children: &mut Children<'a>,
        count: usize,
    ) -> Result<usize, Damage> {
        let Children { cells, alive: columns, flags, pending, joined, .. } = children;
        let [alive, tallies @ ..] = columns;
        let tallies = &mut tallies[first_round..self.rounds];
        let [joined_children, joined_tallies] = joined;
        // Whole groups are copied, and each round's lanes overwrite those that the one before did not use.
        let groups = count.div_ceil(GROUP);
        let lanes = |round: usize, group: usize| round * count + group * GROUP..round * count + (group + 1) * GROUP;
        for (round, tallies) in tallies.iter().enumerate() {
            for group in 0..groups {
                joined_children.as_flattened_mut()[lanes(round, group)].copy_from_slice(&alive[group]);
                joined_tallies.as_flattened_mut()[lanes(round, group)].copy_from_slice(&tallies[group]);
            }
        }
        self.look_up(joined_children, joined_tallies, tallies.len() * count, cells, pending)?;
        for group in 0..groups {
            let mut tightest = [0; GROUP];
            for (round, tallies) in tallies.iter_mut().enumerate() {
                tallies[group].copy_from_slice(&joined_tallies.as_flattened()[lanes(round, group)]);
                tightest = each_lane(|lane| tightest[lane].max(tallies[group][lane]));
            }
            flags[group] = chances(&alive[group], &tightest);
        }
        Ok(self.lookups.kernel.compress(flags, count, columns))
    }

    /// Looks the living children up in the rest of their views.
    #[inline(always)]
    fn look_up_rest(&self, parents: &[Node], children: &mut Children<'a>, count: usize) -> Result<(), Damage> {
        let Children { cells, alive: [alive, ..], flags, pending, wide, rest_children, rest_tallies, .. } = children;
        for ((alive, wide), flags) in alive.iter().zip(&mut wide[0]).zip(&mut *flags).take(count.div_ceil(GROUP)) {
            *wide = *alive;
            *flags = each_lane(|lane| alive[lane] << (31 - IS_WIDE));
        }
        let count = self.lookups.kernel.compress(flags, count, wide);
        rest_children.clear();
        rest_tallies.clear();
        for &child in &wide[0].as_flattened()[..count] {
            rest_tallies
                .extend_from_slice(parents[parent_of(child) as usize].rest.as_ref().map_or(&[], |rest| &rest.0));
            rest_children.resize(rest_tallies.len(), child);
        }
        let count = rest_tallies.len();
        rest_children.resize(count.next_multiple_of(GROUP), 0);
        rest_tallies.resize(count.next_multiple_of(GROUP), 0);
        let columns = rest_children.as_chunks().0.chunks(GROUPS).zip(rest_tallies.as_chunks_mut().0.chunks_mut(GROUPS));
        for (number, (children, tallies)) in columns.enumerate() {
            self.look_up(children, tallies, count - number * GROUPS * GROUP, cells, pending)?;
        }
        Ok(())
    }

    /// Makes the living children into nodes, but for the wide ones that the rest of their views rule out.
    #[inline(always)]
    fn make_nodes(
        &self,
        successors: Successors,
        parents: &mut [Node],
        children: &mut Children<'a>,
        count: usize,
        survivors: &mut Vec<Node>,
    ) {
        let Children { alive: [alive, fronts @ ..], rest_tallies, tallies, .. } = children;
        let blank = self.lookups.views.blank;
        let mut rest_tallies = &rest_tallies[..];
        for (lane, &child) in alive.as_flattened()[..count].iter().enumerate() {
            let parent = &mut parents[parent_of(child) as usize];
            let front: [Tally; FRONT] = std::array::from_fn(|round| fronts[round].as_flattened()[lane]);
            let head = successors.child(&parent.head, Branch(child), tally::sum(front[0]) as u16);
            survivors.push(Node { head, cells: parent.cells, front, rest: None });
            let node = survivors.last_mut().expect("it was just added");
            node.cells[tile_of(child) as usize] = parent.head.blank;
            node.cells[blank % 32] = head.blank;
            if let Some(before) = &parent.rest {
                tallies.clear();
                tallies.extend_from_slice(&node.front[..self.rounds]);
                tallies.extend_from_slice(rest_tallies.split_off(..before.0.len()).expect("they were looked up"));
                if !self.keep_tightest(node, tallies, child >> MOST) {
                    survivors.pop();
                    continue;
                }
            }
            parent.head.give(Branch(child), true);
        }
    }

    /// Gives a node the tallies that are worth keeping, and says whether it has a chance.
    fn keep_tightest(&self, node: &mut Node, tallies: &mut [Tally], most: u32) -> bool {
        let Some((front, rest)) = tally::tightest(tallies, most).split_at_checked(self.rounds) else { return false };
        node.front[..self.rounds].copy_from_slice(front);
        node.rest = (!rest.is_empty()).then(|| Box::new(Rest(rest.into())));
        true
    }
}

impl<'a> Heuristic for Additive<'a> {
    type Moves = SlideMoves;
    type Node = Node;
    type Scratch = Box<Children<'a>>;
    const BATCH: RangeInclusive<usize> = SMALL_BATCH..=BATCH;

    fn root(&self, board: &SlideBoard) -> Result<Node, Damage> {
        let homes = self.goal.homes();
        let mut cells = [0; _];
        for (cell, &tile) in board.cells().iter().enumerate() {
            cells[usize::from(homes[usize::from(tile)])] = cell as u8;
        }
        let values = descent::values(self.lookups, &cells)?;
        let tallies = (0..).zip(&self.lookups.views.partitions).map(|(view, partition)| {
            tally::tally(view, partition.iter().map(|&image| values[image])).ok_or(Damage::Contents)
        });
        let mut tallies = tallies.collect::<Result<Vec<_>, _>>()?;
        let estimate = tallies.iter().copied().map(tally::sum).max().expect("there is a view");
        let mut node = Node { head: Head::root(board.blank(), estimate as u16), cells, front: [0; _], rest: None };
        self.keep_tightest(&mut node, &mut tallies, u32::MAX);
        Ok(node)
    }

    fn reversed(&self, board: &SlideBoard) -> Option<(Self, SlideBoard)> {
        let Lookups { kernel, library, shelf, .. } = self.lookups;
        Some((Additive::new(kernel, library, shelf, board)?, self.goal.clone()))
    }

    /// A node keeps only its tightest views, and which those are changes as the search goes on.
    fn serves_higher_bounds(&self) -> bool {
        self.lookups.views.partitions.len() <= 2 * FRONT
    }

    #[inline(always)]
    fn head(node: &Node) -> &Head {
        &node.head
    }

    #[inline(always)]
    fn expand(
        &self,
        successors: Successors,
        parents: &mut [Node],
        nodes: &mut Vec<Node>,
        bound: u16,
        children: &mut Box<Children<'a>>,
    ) -> Result<(), Damage> {
        // No board that has tables is this far, so only wrong entries can have led here.
        if bound > u8::MAX.into() {
            return Err(Damage::Contents);
        }
        let mut count = self.branch(successors, parents, bound, children);
        for round in 0..self.rounds {
            // The first round drops most of the children that any will.
            let has_several_left = round > 0 && round + 1 < self.rounds;
            if has_several_left && count <= FEW_CHILDREN {
                count = self.filter_by_remaining_views(round, children, count)?;
                break;
            }
            count = self.filter_by_view(round, children, count)?;
        }
        tightest_first(children, count);
        self.look_up_rest(parents, children, count)?;
        self.make_nodes(successors, parents, children, count, nodes);
        Ok(())
    }
}
