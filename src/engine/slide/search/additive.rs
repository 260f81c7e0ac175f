//! The heuristic from pattern databases: the largest sum over some *views* of the board. A view is a partition, looked
//! up for the board as it is or, if the goal allows, reflected.
//!
//! A batch's children go through the views in turn. In each, a loop moves their tiles, one starts to load their
//! entries, and one reads those and drops the children that are too far. None has a branch that depends on the board.

use super::moves::{Branch, SlideMoves, Successors};
use crate::{
    engine::{
        halt::Halt,
        search::{
            state::Search,
            tree::{Head, Heuristic},
        },
        slide::{
            alignment::{Alignment, ByCell},
            cell_set::{CellSet, members},
            pattern_database::{
                open::{PatternDatabase, fall_from, stored_bit},
                placement::{Pattern, Placement},
            },
        },
    },
    puzzle::{outcome::Solution, slide::SlideBoard},
    table::{container::Table, fault::Damage},
};

const BATCH: usize = 32;
const CHILDREN: usize = 4 * BATCH;
const MOST_VIEWS: usize = 8;
/// The most patterns in all the views.
const MOST_SLOTS: usize = 17;

struct View<'a> {
    table: &'a Table,
    layout: &'a PatternDatabase,
    /// Where each of the board's cells is in this view.
    cells: ByCell,
    /// Where each tile's home is in this view.
    homes: ByCell,
    /// Each tile's pattern, after its slot.
    of_tile: [(u8, Pattern); 32],
    own_slots: std::ops::Range<usize>,
}

impl View<'_> {
    #[inline(always)]
    fn cell(&self, cell: u8) -> u8 {
        self.cells[usize::from(cell % 32)]
    }

    #[inline(always)]
    fn of_tile(&self, tile: u8) -> (usize, &Pattern) {
        let (slot, pattern) = &self.of_tile[usize::from(tile % 32)];
        (usize::from(*slot), pattern)
    }
}

pub(crate) struct Additive<'a> {
    views: arrayvec::ArrayVec<View<'a>, MOST_VIEWS>,
    /// The pattern in each slot of a node.
    patterns: [Pattern; MOST_SLOTS],
    cells: usize,
}

impl<'a> Additive<'a> {
    /// Takes the partitions of each table in turn, for as long as there is room.
    pub fn new(goal: &SlideBoard, alignment: &Alignment, tables: &[(&'a Table, &'a PatternDatabase)]) -> Additive<'a> {
        let shape = alignment.shape;
        let count = goal.size().cells();
        let mut all = Additive { views: Default::default(), patterns: [Pattern::default(); _], cells: count };
        let reflections = || [None].into_iter().chain(shape.reflection().map(Some));
        for (table, layout, patterns) in tables
            .iter()
            .flat_map(|&(table, layout)| layout.by_partition.iter().map(move |partition| (table, layout, partition)))
        {
            for reflection in reflections() {
                let image = |cell: usize| reflection.map_or(cell, |reflection| reflection.cell(shape.size(), cell));
                let reflect = |homes: CellSet| members(homes).map(|cell| 1 << image(cell)).sum::<CellSet>();
                let is_same_again = reflection.is_some()
                    && patterns.iter().all(|one| patterns.iter().any(|other| other.homes == reflect(one.homes)));
                let own_slots = all.slots()..all.slots() + patterns.len();
                if is_same_again || all.views.is_full() || own_slots.end > MOST_SLOTS {
                    continue;
                }
                all.patterns[own_slots.clone()].copy_from_slice(patterns);
                let mut view =
                    View { table, layout, cells: [0; _], homes: [0; _], of_tile: Default::default(), own_slots };
                for (aligned, &cell) in alignment.cells[..count].iter().enumerate() {
                    let tile = usize::from(goal.cells()[usize::from(cell)]);
                    let image = image(aligned);
                    let pattern = patterns.iter().position(|pattern| pattern.homes >> image & 1 == 1).unwrap_or(0);
                    view.cells[usize::from(cell)] = image as u8;
                    view.homes[tile] = image as u8;
                    view.of_tile[tile] = ((view.own_slots.start + pattern) as u8, patterns[pattern]);
                }
                all.views.push(view);
            }
        }
        all
    }

    fn slots(&self) -> usize {
        self.views.last().map_or(0, |view| view.own_slots.end)
    }

    /// Runs the search on nodes that are no larger than these views need.
    pub fn search(&self, search: &mut Search<SlideMoves>, node_budget: Option<u64>) -> Result<Solution, Halt> {
        match (self.cells, self.slots()) {
            (..=16, ..=7) => search.run(&InSlots::<16, 7>(self), node_budget),
            (_, ..=9) => search.run(&InSlots::<32, 9>(self), node_budget),
            _ => search.run(&InSlots::<32, MOST_SLOTS>(self), node_budget),
        }
    }
}

/// One pattern's placement and its entry's value.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Slot {
    occupied: CellSet,
    /// The value is above the order's 24 bits.
    order_and_value: u32,
}

impl Slot {
    const ORDER_BITS: u32 = 24;
    const ORDER: u32 = (1 << Slot::ORDER_BITS) - 1;
}

struct InSlots<'a, const CELLS: usize, const SLOTS: usize>(&'a Additive<'a>);

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Position<const CELLS: usize, const SLOTS: usize> {
    head: Head,
    sums: [u8; MOST_VIEWS],
    tiles: [u8; CELLS],
    slots: [Slot; SLOTS],
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Child {
    branch: Branch,
    /// Its place among all the batch's children.
    number: u8,
    tile: u8,
    /// Where the tile goes.
    blank: u8,
    /// The largest sum that leaves it a chance.
    most: u8,
}

/// The living children's moves in the current view, as an array for each part.
struct Lanes {
    occupied: [CellSet; CHILDREN],
    order_and_value: [u32; CHILDREN],
    padding: [u8; CHILDREN],
    from: [u8; CHILDREN],
    to: [u8; CHILDREN],
    entry: [u64; CHILDREN],
}

impl Lanes {
    /// Moves the tiles, and takes each value to rise by one. It works on whole vectors, so on some stale lanes too.
    #[inline(always)]
    fn slide(&mut self, count: usize) {
        for lane in 0..count.next_multiple_of(16).min(CHILDREN) {
            let before = Placement { occupied: self.occupied[lane], order: self.order_and_value[lane] & Slot::ORDER };
            let after = before.slide(self.padding[lane].into(), self.from[lane].into(), self.to[lane].into());
            let value = (self.order_and_value[lane] & !Slot::ORDER).wrapping_add(1 << Slot::ORDER_BITS);
            self.occupied[lane] = after.occupied;
            self.order_and_value[lane] = after.order | value;
        }
    }
}

/// A batch's children on their way through the views.
struct Children<N> {
    parents: Vec<N>,
    branches: [Branch; CHILDREN],
    /// Those that no view has ruled out yet.
    alive: [Child; CHILDREN],
    lanes: Lanes,
    /// For each view and child, the slot that its move changes, and the new sum.
    slots: [[Slot; CHILDREN]; MOST_VIEWS],
    sums: [[u8; MOST_VIEWS]; CHILDREN],
}

impl<N> Default for Children<N> {
    fn default() -> Children<N> {
        Children {
            parents: Vec::with_capacity(BATCH),
            branches: [Branch::default(); _],
            alive: [Child::default(); _],
            lanes: Lanes {
                occupied: [0; _],
                order_and_value: [0; _],
                padding: [0; _],
                from: [0; _],
                to: [0; _],
                entry: [0; _],
            },
            slots: [[Slot::default(); _]; _],
            sums: [[0; _]; _],
        }
    }
}

impl<const CELLS: usize, const SLOTS: usize> InSlots<'_, CELLS, SLOTS> {
    /// Looks the first `count` living children up in one view, and counts those that stay alive.
    #[inline(always)]
    fn sift(
        &self,
        number: usize,
        children: &mut Children<Position<CELLS, SLOTS>>,
        count: usize,
    ) -> Result<usize, Damage> {
        let view = &self.0.views[number];
        let Children { parents, alive, lanes, slots, sums, .. } = children;
        let slots = &mut slots[number];
        let alive = &mut alive[..count];
        let parents = &parents[..];
        for (lane, child) in alive.iter().enumerate() {
            let parent = &parents[child.branch.parent()];
            let (slot, pattern) = view.of_tile(child.tile);
            Slot { occupied: lanes.occupied[lane], order_and_value: lanes.order_and_value[lane] } = parent.slots[slot];
            lanes.padding[lane] = pattern.padding;
            lanes.from[lane] = view.cell(child.branch.cell);
            lanes.to[lane] = view.cell(child.blank);
            sums[usize::from(child.number) % CHILDREN][number] = parent.sums[number];
        }
        lanes.slide(count);
        let table = view.table;
        let directory = &view.layout.directory;
        for (lane, child) in alive.iter().enumerate() {
            let placement = Placement { occupied: lanes.occupied[lane], order: lanes.order_and_value[lane] };
            lanes.entry[lane] = view.of_tile(child.tile).1.entry(directory, placement, lanes.from[lane].into());
            table.prefetch((lanes.entry[lane] / 8) as usize);
        }
        // WebAssembly cannot prefetch. A loop that only reads is short enough for the processor to overlap its waits.
        #[cfg(target_family = "wasm")]
        std::hint::black_box(
            lanes.entry[..count].iter().fold(0, |all, entry| all ^ table.byte((entry / 8) as usize).unwrap_or(0)),
        );
        let mut kept = 0;
        for lane in 0..count {
            let child = alive[lane];
            let risen = lanes.order_and_value[lane];
            let fall = fall_from((risen >> Slot::ORDER_BITS) as u8, stored_bit(table, lanes.entry[lane])?);
            let own = usize::from(child.number) % CHILDREN;
            let order_and_value = risen.wrapping_sub(u32::from(fall) << Slot::ORDER_BITS);
            let sum = sums[own][number].wrapping_add(1).wrapping_sub(fall);
            slots[own] = Slot { occupied: lanes.occupied[lane], order_and_value };
            sums[own][number] = sum;
            alive[kept] = child;
            kept += usize::from(sum <= child.most);
        }
        Ok(kept)
    }
}

impl<const CELLS: usize, const SLOTS: usize> Heuristic for InSlots<'_, CELLS, SLOTS> {
    type Moves = SlideMoves;
    type Node = Position<CELLS, SLOTS>;
    type Scratch = Children<Self::Node>;
    const BATCH: std::ops::RangeInclusive<usize> = BATCH..=BATCH;

    fn root(&self, board: &SlideBoard) -> Result<Self::Node, Damage> {
        let mut node = Position { head: Head::default(), sums: [0; _], tiles: [0; _], slots: [Slot::default(); _] };
        node.tiles[..self.0.cells].copy_from_slice(board.cells());
        for (view, sum) in self.0.views.iter().zip(&mut node.sums) {
            let mut homes: ByCell = [0; _];
            for (&cell, &tile) in view.cells.iter().zip(board.cells()) {
                homes[usize::from(cell)] = view.homes[usize::from(tile)];
            }
            for slot in view.own_slots.clone() {
                let pattern = &self.0.patterns[slot];
                let placement = pattern.place(self.0.cells, |cell| homes[cell].into());
                let value = view.layout.value(view.table, pattern, placement, view.cells[board.blank()].into())?;
                let order_and_value = placement.order | u32::from(value) << Slot::ORDER_BITS;
                node.slots[slot] = Slot { occupied: placement.occupied, order_and_value };
                *sum = sum.checked_add(value).ok_or(Damage::Contents)?;
            }
        }
        node.head = Head::root(board.blank(), node.sums.into_iter().max().unwrap_or(0).into());
        Ok(node)
    }

    #[inline(always)]
    fn head(node: &Self::Node) -> &Head {
        &node.head
    }

    #[inline(always)]
    fn expand(
        &self,
        successors: Successors,
        nodes: &mut Vec<Self::Node>,
        first: usize,
        bound: u16,
        children: &mut Self::Scratch,
    ) -> Result<(), Damage> {
        // No board that has tables is this far, so only wrong entries can have led here.
        let bound = u8::try_from(bound).map_err(|_| Damage::Contents)?;
        children.parents.clear();
        children.parents.extend_from_slice(&nodes[first..]);
        nodes.truncate(first);
        let mut count = successors.branches(children.parents.iter().map(|parent| &parent.head), &mut children.branches);
        for (number, (&branch, child)) in children.branches[..count].iter().zip(&mut children.alive).enumerate() {
            let Position { head, tiles, .. } = &children.parents[branch.parent()];
            let tile = tiles[usize::from(branch.cell) % CELLS];
            let most = bound.wrapping_sub(head.depth as u8).wrapping_sub(1);
            *child = Child { branch, number: number as u8, tile, blank: head.blank, most };
        }
        for view in 0..self.0.views.len() {
            count = self.sift(view, children, count)?;
        }
        for child in &children.alive[..count] {
            let own = usize::from(child.number) % CHILDREN;
            let length = nodes.len();
            let parent = &children.parents[child.branch.parent()];
            nodes.extend_from_slice(std::slice::from_ref(parent));
            let node = &mut nodes[length];
            node.head = parent.head.after(child.branch, 0);
            node.sums = children.sums[own];
            node.tiles[usize::from(child.blank) % CELLS] = child.tile;
            for (view, slots) in self.0.views.iter().zip(&children.slots) {
                node.slots[view.of_tile(child.tile).0] = slots[own];
            }
        }
        Ok(())
    }
}
