//! The ranking that needs no training, and suits every puzzle and goal.
//!
//! Each tile costs by how far it is from its nearest home, round any walls. Each *pair* of tiles in neighbouring cells
//! costs by how far their homes are from being such neighbours, so that tiles travel in blocks that are already right. A
//! board meets the goal exactly when its disorder is zero.

use super::{
    beam::FINISHED,
    mechanics::{Mechanics, Tiles},
    slides::{Ranking, TileMove},
};
use crate::{
    platform::rng::Rng,
    puzzle::{class_goal::ClassGoal, moves::Direction, outline::Outline, size::MOST_CELLS},
};

/// A beam usually ends on a board of up to this many cells, however it was shuffled.
pub(super) const SMALL_CELLS: usize = 49;

/// What it costs to be some rows and columns off.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Price {
    at_all: i32,
    per_step: i32,
    per_square: i32,
}

impl Price {
    const FREE: Price = Price { at_all: 0, per_step: 0, per_square: 0 };

    fn of(self, offset: [usize; 2]) -> i32 {
        let [rows, columns] = offset.map(|steps| steps as i32);
        let squares = rows * rows + columns * columns;
        self.at_all * i32::from(squares > 0) + self.per_step * (rows + columns) + self.per_square * squares
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Prices {
    tile: Price,
    pair: Price,
}

impl Prices {
    const SMALL_SLIDING: Prices =
        Prices { tile: Price { per_square: 10, ..Price::FREE }, pair: Price { per_square: 4, ..Price::FREE } };
    const SMALL_SHIFT: Prices = Prices { pair: Price { per_square: 10, ..Price::FREE }, ..Prices::SMALL_SLIDING };
    /// Squares would let a few far pairs outweigh the many near ones.
    const LARGE: Prices = Prices { pair: Price { per_step: 12, ..Price::FREE }, ..Prices::SMALL_SLIDING };
    /// A few long moves take many tiles far, but break only the pairs along their edges.
    const LONG_MOVES: Prices =
        Prices { tile: Price { per_step: 2, ..Price::FREE }, pair: Price { at_all: 20, ..Price::FREE } };

    /// Each of these rankings may undo a light shuffle where the others do not.
    pub const FOR_LIGHT: [Prices; 3] = [Prices::LARGE, Prices::SMALL_SLIDING, Prices::LONG_MOVES];

    /// The prices that do well on random boards, best first.
    pub fn for_random(mechanics: &Mechanics) -> &'static [Prices] {
        match mechanics.size.cells() {
            ..=SMALL_CELLS if mechanics.slides => &[Prices::SMALL_SLIDING, Prices::LARGE],
            ..=SMALL_CELLS => &[Prices::SMALL_SHIFT, Prices::LARGE],
            _ => &[Prices::LARGE],
        }
    }
}

/// A number for each cell, or for each class.
type Costs = [i32; MOST_CELLS];

/// What one class of tile costs.
struct ClassCosts {
    in_cell: Costs,
    /// The cost of a pair with each class next to it, in each direction.
    beside: [Costs; 4],
}

pub(super) struct Disorder {
    outline: Outline,
    classes: Vec<ClassCosts>,
    /// For each cell and direction, the next cell. Past a sliding board's border or at a wall, that is the same cell.
    pub neighbours: [[u8; 4]; MOST_CELLS],
}

impl Disorder {
    pub fn new(mechanics: &Mechanics, goal: &ClassGoal, prices: Prices) -> Disorder {
        let is_priced = |class: u8| Some(class) != goal.unnamed && !(mechanics.slides && class == 0);
        let homes = goal.classes().map(|class| if is_priced(class) { goal.homes(class) } else { Vec::new() });
        Disorder::of_homes(mechanics, &goal.wanted, homes.collect(), prices)
    }

    /// For the goal that only these classes meet, which are numbered with no gaps.
    pub fn to(mechanics: &Mechanics, classes: &[u8], prices: Prices) -> Disorder {
        let mut homes = vec![Vec::new(); classes.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for (cell, &class) in classes.iter().enumerate().filter(|&(_, &class)| !mechanics.slides || class != 0) {
            homes[usize::from(class)].push(cell);
        }
        Disorder::of_homes(mechanics, &Vec::from_iter(classes.iter().copied().map(Some)), homes, prices)
    }

    /// `wanted` is each cell's class, and `homes` each class's cells. One with none costs nothing of its own.
    fn of_homes(mechanics: &Mechanics, wanted: &[Option<u8>], homes: Vec<Vec<usize>>, prices: Prices) -> Disorder {
        let size = mechanics.size;
        let places: Vec<_> = (0..size.cells()).map(|cell| size.place(cell)).collect();
        // What it costs that `second` is not one step this way from `first`, or not there. That depends only on the rows and
        // the columns between them, each of which is under a side either way.
        let costs = |price: Price, [down, across]: [isize; 2]| {
            let apart = |length: usize, step: isize| {
                (1 - length as isize..length as isize).map(move |offset| mechanics.apart(offset - step, length))
            };
            let in_row = |rows| apart(size.width(), across).map(move |columns| price.of([rows, columns]));
            let by_offset: Vec<_> = apart(size.height(), down).flat_map(in_row).collect();
            let spread = |&(row, column): &(usize, usize)| row * (2 * size.width() - 1) + column;
            let spreads: Vec<_> = places.iter().map(spread).collect();
            move |first: usize, second: usize| by_offset[by_offset.len() / 2 + spreads[second] - spreads[first]]
        };
        let tile_cost = costs(prices.tile, [0, 0]);
        let pair_costs =
            [(Direction::Down, costs(prices.pair, [1, 0])), (Direction::Right, costs(prices.pair, [0, 1]))];
        // A tile that may end in an open cell may have any neighbour.
        let fixed_homes: Vec<&[usize]> = homes
            .iter()
            .map(|homes| if homes.iter().all(|&home| wanted[home].is_some()) { &homes[..] } else { &[] })
            .collect();

        let mut classes: Vec<_> = homes.iter().map(|_| ClassCosts { in_cell: [0; _], beside: [[0; _]; _] }).collect();
        for class in 0..classes.len() {
            let has_way_round = !mechanics.outline.walls.is_empty() && !homes[class].is_empty();
            let steps = has_way_round.then(|| mechanics.outline.steps_from(&homes[class], |_| true));
            for (cell, wanted) in wanted.iter().enumerate() {
                let nearest = match &steps {
                    Some(steps) => Some(prices.tile.of([steps[cell].into(), 0])),
                    None => homes[class].iter().map(|&home| tile_cost(cell, home)).min(),
                };
                let is_in_the_way = wanted.is_some_and(|wanted| usize::from(wanted) != class);
                classes[class].in_cell[cell] = nearest.unwrap_or(0) + i32::from(is_in_the_way);
            }
            for other in 0..classes.len() {
                for &(way, ref pair_cost) in &pair_costs {
                    let from = |&home: &usize| fixed_homes[other].iter().map(move |&next| (home, next));
                    let pairs = fixed_homes[class].iter().flat_map(from);
                    let cost = pairs.map(|(home, next)| pair_cost(home, next)).min().unwrap_or(0);
                    classes[class].beside[way as usize][other] = cost;
                    classes[other].beside[way.opposite() as usize][class] = cost;
                }
            }
        }
        Disorder { outline: mechanics.outline, classes, neighbours: neighbours(mechanics) }
    }

    #[inline(always)]
    pub fn of_tile(&self, class: u8, cell: u8) -> i32 {
        self.classes[usize::from(class)].in_cell[usize::from(cell)]
    }

    /// The cost of a tile that has `other` next to it in this direction.
    #[inline(always)]
    pub fn of_pair(&self, class: u8, way: Direction, other: u8) -> i32 {
        self.classes[usize::from(class)].beside[way as usize][usize::from(other)]
    }

    pub fn of_board(&self, classes: &[u8]) -> i32 {
        let in_cell = |cell: usize| {
            let pair = |way: Direction| match usize::from(self.neighbours[cell][way as usize]) {
                next if next == cell => 0,
                next => self.of_pair(classes[cell], way, classes[next]),
            };
            self.of_tile(classes[cell], cell as u8) + pair(Direction::Down) + pair(Direction::Right)
        };
        (0..self.outline.size.cells()).map(in_cell).sum()
    }

    /// Whether the board has under half the disorder that its tiles would have at random.
    pub fn is_light(&self, tiles: &Tiles) -> bool {
        let mut shuffled = tiles.classes;
        let mut open: Vec<_> = self.outline.open_cells().map(|cell| shuffled[cell]).collect();
        Rng::new(0, 0).shuffle(&mut open);
        self.outline.open_cells().zip(open).for_each(|(cell, class)| shuffled[cell] = class);
        2 * self.of_board(&tiles.classes) < self.of_board(&shuffled)
    }
}

fn neighbours(mechanics: &Mechanics) -> [[u8; 4]; MOST_CELLS] {
    let size = mechanics.size;
    let mut neighbours = mechanics.outline.neighbour_table();
    if !mechanics.slides {
        let spans = [size.height(), size.height(), size.width(), size.width()].map(|length| length as isize - 1);
        for (cell, next) in neighbours[..size.cells()].iter_mut().enumerate() {
            for way in (0..4).filter(|&way| size.neighbour(cell, Direction::ALL[way]).is_none()) {
                next[way] = cell.wrapping_add_signed(-size.offsets()[way] * spans[way]) as u8;
            }
        }
    }
    neighbours
}

/// A beam's score for this much disorder.
#[inline(always)]
pub(super) fn score_of(disorder: i32) -> i32 {
    if disorder == 0 { FINISHED } else { disorder }
}

/// The ranking of a sliding board that has at most this many cells.
pub(super) struct OnCells<'a, const CELLS: usize>(pub &'a Disorder);

impl<const CELLS: usize> Ranking for OnCells<'_, CELLS> {
    type Node = [u8; CELLS];

    fn root(&self, cells: &[u8]) -> ([u8; CELLS], i32) {
        (std::array::from_fn(|cell| cells.get(cell).copied().unwrap_or(0)), self.0.of_board(cells))
    }

    #[inline(always)]
    fn tile(node: &[u8; CELLS], cell: u8) -> u8 {
        node[usize::from(cell) % CELLS]
    }

    /// Only the moved tile and its pairs change. The blank is class 0, and its pairs cost nothing.
    #[inline(always)]
    fn score(&self, node: &[u8; CELLS], before: i32, TileMove { tile, from, to }: TileMove) -> i32 {
        let in_cell = |cell: u8| {
            let pairs = Direction::ALL.into_iter().zip(self.0.neighbours[usize::from(cell)]).map(|(way, next)| {
                self.0.of_pair(tile, way, std::hint::select_unpredictable(next == from, 0, Self::tile(node, next)))
            });
            self.0.of_tile(tile, cell) - self.0.of_tile(0, cell) + pairs.sum::<i32>()
        };
        score_of(before.max(0) + in_cell(to) - in_cell(from))
    }

    #[inline(always)]
    fn play(&self, node: &mut [u8; CELLS], step: TileMove) {
        node[usize::from(step.to) % CELLS] = step.tile;
        node[usize::from(step.from) % CELLS] = 0;
    }
}
