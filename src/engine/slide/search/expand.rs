//! The search's nodes, and the step from a batch of them to their children. The step has two halves with no branch
//! that depends on the board: `expand` works out the children's entries and starts to load them, `keep` reads them.
use crate::{
    engine::slide::{
        alignment::Alignment,
        graph::{CellSet, blank_of},
        patterns::{MOST_PATTERNS, Pattern, Patterns, Placement, stored_bit},
    },
    kernel::inputs::Cells,
    puzzle::moves::Order,
    table::{container::Table, fault::Damage},
};

/// Nodes expanded at once.
pub(super) const BATCH: usize = 32;
/// The moves that fit in a lead.
pub(super) const LEAD_MOVES: u8 = 32;
/// A board is looked up as it is and, if the goal allows, reflected. The larger sum is the estimate.
const VIEWS: usize = 2;
const SLOTS: usize = VIEWS * MOST_PATTERNS;
/// A node's `last` before any move.
const NO_MOVE: u8 = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// Four bits a cell.
    tiles: u64,
    /// The first moves as places in the move order, two bits each from the top, so that leads sort as paths do.
    pub lead: u64,
    /// For each view and pattern: the tiles' order, with the entry's value in the top byte.
    orders: [u32; SLOTS],
    occupied: [CellSet; SLOTS],
    sums: [u8; VIEWS],
    blank: u8,
    last: u8,
    pub depth: u8,
}

impl Node {
    pub fn estimate(&self) -> u8 {
        self.sums[0].max(self.sums[1])
    }

    pub fn as_root(&self) -> Node {
        Node { lead: 0, depth: 0, ..*self }
    }
}

pub(super) fn choice_at(lead: u64, step: u8) -> u8 {
    (lead >> (62 - 2 * step) & 3) as u8
}

/// A move of the blank: its place in the move order, and the cell it goes to.
#[derive(Clone, Copy, Default)]
struct Step {
    choice: u8,
    cell: u8,
}

/// The steps from one cell that do not undo the last move, the last in move order first.
#[derive(Clone, Copy, Default)]
struct Steps {
    steps: [Step; 4],
    count: u8,
}

/// What a child's move changes in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    entry: u64,
    placement: Placement,
    slot: u8,
}

#[derive(Clone, Copy, Default)]
struct Child {
    changes: [Change; VIEWS],
    parent: u8,
    step: Step,
}

/// A batch's children, between the two halves.
pub(super) struct Children {
    parents: [Node; BATCH],
    children: [Child; 4 * BATCH],
    count: usize,
}

impl Children {
    pub fn new() -> Children {
        Children { parents: [Node::default(); _], children: [Child::default(); _], count: 0 }
    }
}

#[derive(Clone, Copy, Default)]
struct View {
    /// Where each cell is in this view.
    cells: Cells,
    /// Where each tile's home is in this view.
    homes: Cells,
    /// The slot of each tile's pattern.
    slots: Cells,
}

pub(super) struct Expander<'a> {
    table: &'a Table,
    patterns: &'a Patterns,
    cells: usize,
    views: [View; VIEWS],
    view_count: usize,
    by_slot: [Pattern; 8],
    /// By the blank's cell and the last move.
    steps: [[Steps; 8]; 16],
}

impl<'a> Expander<'a> {
    pub fn new(table: &'a Table, patterns: &'a Patterns, alignment: &Alignment, order: Order) -> Expander<'a> {
        let (shape, size) = (alignment.shape, alignment.shape.size());
        let (mut views, mut by_slot) = ([View::default(); VIEWS], [Pattern::default(); 8]);
        for (number, (view, reflection)) in views.iter_mut().zip([None, shape.reflection()]).enumerate() {
            by_slot[number * MOST_PATTERNS..][..patterns.patterns.len()].copy_from_slice(&patterns.patterns);
            for cell in 0..size.cells() {
                let image = reflection.map_or(cell, |reflection| reflection.cell(size, cell));
                let pattern = patterns.patterns.iter().position(|pattern| pattern.homes >> image & 1 == 1);
                view.cells[cell] = image as u8;
                view.homes[usize::from(shape.tile(cell))] = image as u8;
                view.slots[usize::from(shape.tile(cell))] = (number * MOST_PATTERNS + pattern.unwrap_or(0)) as u8;
            }
        }
        let directions = order.0.map(|direction| alignment.directions[direction as usize]);
        let mut steps = [[Steps::default(); 8]; 16];
        for (blank, by_last) in steps[..size.cells()].iter_mut().enumerate() {
            for (choice, &direction) in (0..4).zip(&directions).rev() {
                let Some(cell) = size.neighbour(blank, direction) else { continue };
                for (last, steps) in by_last[..=NO_MOVE.into()].iter_mut().enumerate() {
                    if directions.get(last) != Some(&direction.opposite()) {
                        steps.steps[usize::from(steps.count)] = Step { choice, cell: cell as u8 };
                        steps.count += 1;
                    }
                }
            }
        }
        let view_count = 1 + usize::from(shape.reflection().is_some());
        Expander { table, patterns, cells: size.cells(), views, view_count, by_slot, steps }
    }

    /// The node for an aligned board.
    pub fn root(&self, board: &Cells) -> Result<Node, Damage> {
        let blank = blank_of(board);
        let tiles = board.iter().rev().fold(0, |tiles, &tile| tiles << 4 | u64::from(tile));
        let mut node = Node { tiles, blank: blank as u8, last: NO_MOVE, ..Node::default() };
        for (number, view) in self.views[..self.view_count].iter().enumerate() {
            let mut homes = [0; 16];
            for (&cell, &tile) in view.cells.iter().zip(&board[..self.cells]) {
                homes[usize::from(cell)] = view.homes[usize::from(tile)];
            }
            for (slot, pattern) in (number * MOST_PATTERNS..).zip(&self.patterns.patterns) {
                let placement = pattern.place(self.cells, |cell| homes[cell].into());
                let value = self.patterns.value(self.table, pattern, placement, view.cells[blank].into())?;
                (node.occupied[slot], node.orders[slot]) =
                    (placement.occupied, placement.order | u32::from(value) << 24);
                node.sums[number] = node.sums[number].saturating_add(value);
            }
        }
        Ok(node)
    }

    /// The child that this place in the move order leads to.
    pub fn follow(&self, node: &Node, choice: u8) -> Result<Node, Damage> {
        let steps = &self.steps[usize::from(node.blank)][usize::from(node.last)];
        let step = steps.steps[..steps.count.into()].iter().find(|step| step.choice == choice);
        let mut child = Child { step: *step.ok_or(Damage::Contents)?, ..Child::default() };
        let mut next = *node;
        self.locate(node, &mut child);
        self.complete(&child, &mut next)?;
        Ok(next)
    }

    #[inline(always)]
    pub fn expand(&self, parents: &[Node], children: &mut Children) {
        children.parents[..parents.len()].copy_from_slice(parents);
        let mut count = 0;
        for (number, parent) in (0..).zip(parents) {
            let steps = &self.steps[usize::from(parent.blank & 15)][usize::from(parent.last & 7)];
            for (child, step) in children.children[count..count + 4].iter_mut().zip(steps.steps) {
                (child.parent, child.step) = (number, step);
            }
            count += usize::from(steps.count);
        }
        children.count = count;
        for child in &mut children.children[..count] {
            self.locate(&children.parents[usize::from(child.parent) % BATCH], child);
        }
    }

    /// Pushes the children that could be on a solution of `bound` moves, in their parents' order.
    #[inline(always)]
    pub fn keep(&self, children: &Children, bound: u8, stack: &mut Vec<Node>) -> Result<(), Damage> {
        for child in &children.children[..children.count] {
            let length = stack.len();
            stack.push(children.parents[usize::from(child.parent) % BATCH]);
            let cost = self.complete(child, &mut stack[length])?;
            stack.truncate(length + usize::from(cost <= bound.into()));
        }
        Ok(())
    }

    #[inline(always)]
    fn locate(&self, parent: &Node, child: &mut Child) {
        let tile = (parent.tiles >> (4 * child.step.cell) & 15) as usize;
        for number in (0..VIEWS).filter(|&number| number == 0 || number < self.view_count) {
            let view = &self.views[number];
            let [from, to] =
                [child.step.cell, parent.blank].map(|cell| usize::from(view.cells[usize::from(cell & 15)] & 15));
            let slot = usize::from(view.slots[tile]);
            let before = Placement { occupied: parent.occupied[slot], order: parent.orders[slot] & 0xff_ffff };
            let placement = self.by_slot[slot].slide(before, from, to);
            let entry = self.patterns.entry(&self.by_slot[slot], placement, from);
            self.table.prefetch((entry / 8) as usize);
            child.changes[number] = Change { entry, placement, slot: slot as u8 };
        }
    }

    /// Turns a copy of the parent into the child, and returns its depth plus its estimate.
    #[inline(always)]
    fn complete(&self, child: &Child, node: &mut Node) -> Result<u32, Damage> {
        let mut estimate = 0;
        for number in (0..VIEWS).filter(|&number| number == 0 || number < self.view_count) {
            let (change, slot) = (&child.changes[number], usize::from(child.changes[number].slot));
            let higher = ((node.orders[slot] >> 24) as u8).wrapping_add(1);
            let fall = (higher ^ stored_bit(self.table, change.entry)? << 1) & 2;
            node.orders[slot] = change.placement.order | u32::from(higher.wrapping_sub(fall)) << 24;
            node.occupied[slot] = change.placement.occupied;
            node.sums[number] = node.sums[number].wrapping_add(1).wrapping_sub(fall);
            estimate = estimate.max(node.sums[number]);
        }
        let Step { choice, cell } = child.step;
        let tile = node.tiles >> (4 * cell) & 15;
        node.tiles ^= tile << (4 * cell) | tile << (4 * node.blank);
        node.lead |= (u64::from(choice) << 62).unbounded_shr(2 * u32::from(node.depth));
        (node.blank, node.last, node.depth) = (cell, choice, node.depth.wrapping_add(1));
        Ok(u32::from(node.depth) + u32::from(estimate))
    }
}
