//! Seeks a shorter way across one short stretch of someone's moves.
//!
//! A solve has thousands of such windows, and getting a beam ready costs the square of the board's cells. So a sliding
//! board is *cropped* to the cells around the stretch. The tiles are then renumbered in the order of the stretch's last board,
//! which gives most windows of a solve the same few goals, and so the same disorder.

use std::collections::HashMap;

use super::{
    beam::Beam,
    disorder::{Disorder, Prices},
    disorder_beam::DisorderBeam,
    mechanics::{Mechanics, Tiles},
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::{
        metric::Metric,
        move_set::MoveSet,
        moves::{Move, Run},
        outline::Outline,
        size::{MOST_CELLS, Size},
    },
};

/// A shorter way may go this many cells beyond those that the stretch's blank visits.
const MARGIN: usize = 1;
/// The disorders that are kept have this many cells in all, at most.
const CELLS_KEPT: usize = 4 * MOST_CELLS;

pub(super) struct WindowSearch<'a> {
    machine: Machine<'a>,
    mechanics: &'a Mechanics,
    /// The disorders made so far, by the outline and the classes of their goals.
    disorders: HashMap<(Outline, Vec<u8>), Disorder>,
}

impl<'a> WindowSearch<'a> {
    pub fn new(machine: Machine<'a>, mechanics: &'a Mechanics) -> WindowSearch<'a> {
        WindowSearch { machine, mechanics, disorders: HashMap::new() }
    }

    /// Fewer moves from the first of these boards to the last, if a beam of this width finds any.
    pub fn shorter_way(&mut self, way: &[&Tiles], width: usize) -> Result<Option<Vec<Run>>, Halt> {
        let moves = way.len() - 1;
        let (size, cells) = self.crop(way);
        let [start, goal] = renumbered(self.mechanics.slides, &cells, way[0], way[moves]);
        if moves < 2 || self.is_shortest(size, &start, &goal, moves) {
            return Ok(None);
        }
        let whole = self.mechanics.outline;
        let walls = (0..cells.len()).filter(|&cell| whole.walls.has(cells[cell])).collect();
        // Moves must name their cells as on the whole board, even if the part has only one of its blanks.
        let blanks_in_part = start.iter().filter(|&&class| class == 0).count() as u8;
        let outline = Outline { size, walls, blanks: whole.blanks.min(blanks_in_part.max(2)) };
        let cropped = self.mechanics.slides.then(|| Mechanics::new(MoveSet::new(outline, self.mechanics.metric)));
        let mechanics = cropped.as_ref().unwrap_or(self.mechanics);
        let prices = Prices::for_random(self.mechanics)[0];
        if self.disorders.keys().map(|(outline, _)| outline.size.cells()).sum::<usize>() > CELLS_KEPT {
            self.disorders.clear();
        }
        let disorder =
            self.disorders.entry((outline, goal.clone())).or_insert_with(|| Disorder::to(mechanics, &goal, prices));
        let beam = Beam { machine: self.machine, width, stall_levels: moves, most_levels: moves - 1 };
        let start = mechanics.tiles(&start);
        let found = DisorderBeam { mechanics, beam, prices }.improve_by(&start, disorder)?;
        let on_whole_board = |run: &Run| match run.step.edge() {
            Some(cell) => Move::across_edge(cells[cell] as u8, run.step.direction()).into(),
            None => *run,
        };
        Ok((mechanics.cells(&mechanics.after(&start, &found)) == goal)
            .then(|| found.iter().map(on_whole_board).collect()))
    }

    /// The size of the part of the board that is searched, and its cells.
    fn crop(&self, way: &[&Tiles]) -> (Size, Vec<usize>) {
        let whole = self.mechanics.size;
        if !self.mechanics.slides {
            return (whole, (0..whole.cells()).collect());
        }
        let around = |lines: Vec<usize>, count: usize| {
            let first = lines.iter().min().expect("a way has boards").saturating_sub(MARGIN);
            first..count.min(lines.iter().max().expect("a way has boards") + MARGIN + 1)
        };
        let has_changed = |&cell: &usize| way.iter().any(|tiles| tiles.classes[cell] != way[0].classes[cell]);
        let visited: Vec<usize> = match self.mechanics.outline.has_several_blanks() {
            true => (0..whole.cells()).filter(has_changed).collect(),
            false => way.iter().map(|tiles| tiles.blank.into()).collect(),
        };
        let (rows, columns) = visited.into_iter().map(|cell| whole.place(cell)).unzip();
        let rows = around(rows, whole.height());
        let columns = around(columns, whole.width());
        let size = Size::new(columns.len(), rows.len()).expect("the margin makes each side two or more");
        (size, rows.flat_map(|row| columns.clone().map(move |column| row * whole.width() + column)).collect())
    }

    /// Whether Manhattan distance shows that no fewer single slides will do, as it does for most of a good solve.
    fn is_shortest(&self, size: Size, start: &[u8], goal: &[u8], moves: usize) -> bool {
        if !self.mechanics.slides || self.mechanics.metric != Metric::Single {
            return false;
        }
        let to_nearest_home = |cell: usize| {
            let homes = (0..goal.len()).filter(|&home| goal[home] == start[cell]);
            homes.map(|home| size.steps(cell, home)).min().unwrap_or(0)
        };
        let misplaced = (0..start.len()).filter(|&cell| start[cell] != goal[cell] && start[cell] != 0);
        // The blank's last cell is fixed, so a shorter way is shorter by two.
        misplaced.map(to_nearest_home).sum::<usize>() + 2 > moves
    }
}

/// These cells of both boards, with the classes numbered as they first come in the goal. A blank stays 0.
fn renumbered(has_blank: bool, cells: &[usize], start: &Tiles, goal: &Tiles) -> [Vec<u8>; 2] {
    let mut numbers = [None; MOST_CELLS];
    numbers[0] = has_blank.then_some(0);
    let mut unused = usize::from(has_blank)..;
    let [goal, start] = [goal, start].map(|tiles| {
        let number = |&cell: &usize| {
            *numbers[usize::from(tiles.classes[cell])]
                .get_or_insert_with(|| unused.next().expect("it has no end") as u8)
        };
        cells.iter().map(number).collect()
    });
    [start, goal]
}
