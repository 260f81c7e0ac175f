//! A goal as the kinds of tile that it tells apart, and the cells where it wants each.

use smallvec::SmallVec;

use super::{
    board::{Board, Puzzle},
    manhattan::Estimates,
    outline::{CellSet, Outline},
    size::Size,
    slide::SlideBoard,
    symbols::Symbol,
};

/// For each cell, the class of its tile.
pub(crate) type Classes = SmallVec<[u8; 16]>;

/// The goals that many users share, so that their tables are worth storing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalLayout {
    /// Each tile has a cell of its own.
    Exact,
    Rows,
    Fringe,
}

/// A goal for the boards of one puzzle and size that have the same tiles. A *class* is a set of tiles that may stand in
/// for one another. Walls are the last class, unless the goal is [without them](ClassGoal::without_walls).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassGoal {
    pub puzzle: Puzzle,
    pub size: Size,
    pub walls: CellSet,
    /// `None` for a user's own loose goal.
    pub layout: Option<GoalLayout>,
    /// For each cell, the class that must be there, or `None` if any that is left over may.
    pub wanted: Vec<Option<u8>>,
    /// The tiles in each class. On a sliding board, the first is the blanks.
    pub members: Vec<Vec<Symbol>>,
    /// The class of the tiles that the goal does not name.
    pub unnamed: Option<u8>,
    /// The goal as it was written, unless it has a name.
    pub written: Vec<Option<Symbol>>,
    /// The boards' tiles, sorted.
    tiles: Vec<Symbol>,
    /// The class of every symbol but the names, which are too large to be places in a list.
    class_by_symbol: Vec<u8>,
    is_plain: bool,
}

impl ClassGoal {
    /// The class goal for a goal as it is written, with `None` for any tile. `None` if the board lacks some tile that
    /// it names.
    pub fn of_cells(written: &[Option<Symbol>], board: &Board) -> Option<ClassGoal> {
        let mut named = if board.slide().is_some() { vec![Symbol::BLANK] } else { Vec::new() };
        for symbol in written.iter().flatten() {
            if !named.contains(symbol) && *symbol != Symbol::WALL {
                named.push(*symbol);
            }
        }
        let has_unnamed = board.symbols().iter().any(|symbol| !named.contains(symbol) && *symbol != Symbol::WALL);
        let class = |symbol: Symbol| {
            let other = named.len() + usize::from(has_unnamed && symbol == Symbol::WALL);
            named.iter().position(|&name| name == symbol).unwrap_or(other) as u8
        };
        let mut class_goal = ClassGoal::new(board, class, written.iter().map(|symbol| symbol.map(class)).collect());
        if class_goal.members.len() < named.len()
            || class_goal.classes().any(|class| class_goal.surplus(class).is_none())
        {
            return None;
        }
        // Where only one class has tiles to spare, those are what the open cells get.
        let spare: Vec<_> = class_goal.classes().filter(|&class| class_goal.surplus(class) > Some(0)).collect();
        if let [class] = spare[..] {
            class_goal.wanted.iter_mut().for_each(|wanted| _ = wanted.get_or_insert(class));
        }
        let tiles_differ = |members: &Vec<Symbol>| members.len() == 1 || class_goal.slides() && !members[0].is_tile();
        let is_exact = class_goal.members.iter().all(tiles_differ) && !class_goal.wanted.contains(&None);
        let unnamed = has_unnamed.then_some(named.len() as u8);
        Some(ClassGoal {
            layout: is_exact.then_some(GoalLayout::Exact),
            unnamed,
            written: written.into(),
            ..class_goal
        })
    }

    /// The goal of rows or fringes, for a solved board that has the tiles 1, 2, … in that order.
    pub fn of_layout(layout: GoalLayout, solved: &Board) -> ClassGoal {
        let size = solved.size();
        let symbols = solved.symbols();
        let band_of = |cell: usize| {
            let (row, column) = size.place(cell);
            if layout == GoalLayout::Rows { row } else { row.min(column) }
        };
        // Walls and blanks may leave some band with no tile.
        let bands = CellSet::from_iter((0..size.cells()).filter(|&cell| symbols[cell].is_tile()).map(band_of));
        let class = |symbol: Symbol| {
            let home = symbols.iter().position(|&other| other == symbol).expect("it is one of the board's");
            let earlier_bands = match symbol {
                Symbol::BLANK => return 0,
                Symbol::WALL => bands.len(),
                _ => (0..band_of(home)).filter(|&band| bands.has(band)).count(),
            };
            u8::from(solved.slide().is_some()) + earlier_bands as u8
        };
        let wanted = symbols.iter().map(|&symbol| Some(class(symbol))).collect();
        ClassGoal { layout: Some(layout), ..ClassGoal::new(solved, class, wanted) }
    }

    pub fn exact(goal: &Board) -> ClassGoal {
        let written: Vec<_> = goal.symbols().into_iter().map(Some).collect();
        ClassGoal::of_cells(&written, goal).expect("a board has its own tiles")
    }

    fn new(board: &Board, class: impl Fn(Symbol) -> u8, wanted: Vec<Option<u8>>) -> ClassGoal {
        let mut tiles = board.symbols().to_vec();
        tiles.sort_unstable();
        let mut members = Vec::new();
        let mut class_by_symbol = Vec::new();
        for &tile in &tiles {
            let class = usize::from(class(tile));
            members.resize(members.len().max(class + 1), Vec::new());
            members[class].push(tile);
            if !tile.is_name() {
                class_by_symbol.resize(tile.0 as usize + 1, class as u8);
            }
        }
        let is_plain = board.slide().is_some_and(SlideBoard::is_plain);
        let puzzle = board.puzzle();
        let size = board.size();
        ClassGoal {
            puzzle,
            size,
            walls: board.outline().walls,
            layout: None,
            wanted,
            members,
            unnamed: None,
            written: Vec::new(),
            tiles,
            class_by_symbol,
            is_plain,
        }
    }

    /// For the same tiles, the goal that only these classes meet.
    pub fn narrowed_to(&self, classes: &[u8]) -> ClassGoal {
        ClassGoal { wanted: classes.iter().copied().map(Some).collect(), ..self.clone() }
    }

    /// The same goal on the open cells alone, which are then numbered in reading order with no gaps. That suits whatever
    /// counts or ranks arrangements. Only the goal as it was can tell whether a board is solvable.
    pub fn without_walls(mut self) -> ClassGoal {
        if self.cells() > self.outline().open_count() {
            self.wanted = self.outline().open_cells().map(|cell| self.wanted[cell]).collect();
            self.members.pop();
        }
        self
    }

    /// The number of cells that it has classes for.
    #[inline]
    pub fn cells(&self) -> usize {
        self.wanted.len()
    }

    #[inline]
    pub fn outline(&self) -> Outline {
        Outline { size: self.size, walls: self.walls, blanks: if self.slides() { self.count(0) as u8 } else { 0 } }
    }

    /// Whether a tile of this class may end in this cell.
    pub fn accepts(&self, cell: usize, class: u8) -> bool {
        self.wanted[cell].is_none_or(|wanted| wanted == class)
    }

    /// Whether it says where every blank must end.
    pub fn places_the_blanks(&self) -> bool {
        self.surplus(0) == Some(0)
    }

    pub fn slides(&self) -> bool {
        self.puzzle == Puzzle::Slide
    }

    pub fn classes(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        (0..self.members.len()).map(|class| class as u8)
    }

    pub fn count(&self, class: u8) -> usize {
        self.members[usize::from(class)].len()
    }

    /// The number of a class's tiles that no cell asks for. `None` if the class has too few.
    fn surplus(&self, class: u8) -> Option<usize> {
        self.count(class).checked_sub(self.wanted.iter().filter(|&&wanted| wanted == Some(class)).count())
    }

    /// The cells where a tile of this class may end.
    pub fn homes(&self, class: u8) -> Vec<usize> {
        let has_surplus = self.surplus(class) > Some(0);
        (0..self.cells()).filter(|&cell| self.wanted[cell].map_or(has_surplus, |wanted| wanted == class)).collect()
    }

    /// Whether the board has this goal's outline and tiles.
    pub fn suits(&self, board: &Board) -> bool {
        let has_tiles = || {
            let mut symbols = board.symbols();
            symbols.sort_unstable();
            symbols[..] == self.tiles
        };
        let are_both_plain = self.is_plain && board.slide().is_some_and(SlideBoard::is_plain);
        board.outline() == self.outline() && (are_both_plain || has_tiles())
    }

    /// The class of the tile in each cell. The board must [suit](ClassGoal::suits) the goal.
    #[inline]
    pub fn classes_of(&self, board: &Board) -> Classes {
        let listed = |symbol: Symbol| self.class_by_symbol.get(usize::try_from(symbol.0).ok()?).copied();
        let class = |&symbol: &Symbol| listed(symbol).unwrap_or_else(|| self.class_of_name(symbol));
        let mut classes: Classes = board.symbols().iter().map(class).collect();
        if classes.len() > self.cells() {
            classes.retain(|class| usize::from(*class) < self.members.len());
        }
        classes
    }

    #[cold]
    fn class_of_name(&self, name: Symbol) -> u8 {
        self.members.iter().position(|members| members.contains(&name)).expect("the board suits the pattern") as u8
    }

    pub fn is_met_by(&self, classes: &[u8]) -> bool {
        self.wanted.iter().zip(classes).all(|(wanted, class)| wanted.is_none_or(|wanted| wanted == *class))
    }

    /// For each tile that the goal names, but not the blank, the steps to the nearest cell where it may end.
    pub fn estimates(&self, board: &Board) -> Estimates {
        let mut estimates = Estimates::default();
        for (cell, class) in self.classes_of(board).into_iter().enumerate() {
            if class != 0 && Some(class) != self.unnamed {
                let nearest = self.homes(class).into_iter().map(|home| self.size.steps(cell, home)).min();
                estimates.add_tile(nearest.unwrap_or(0) as u32);
            }
        }
        estimates
    }

    /// The goal with each tile numbered by its class, if it is an exact one for plain sliding outlines.
    pub fn numbered_goal(&self) -> Option<SlideBoard> {
        let cells: Option<Vec<u8>> = self.wanted.iter().copied().collect();
        let is_numbered = self.slides() && self.layout == Some(GoalLayout::Exact) && self.outline().is_plain();
        SlideBoard::from_cells(self.size, &cells.filter(|_| is_numbered)?).ok()
    }

    /// The classes of the tiles that go to the open cells, in order.
    pub fn spare_classes(&self) -> Vec<u8> {
        self.classes().flat_map(|class| std::iter::repeat_n(class, self.surplus(class).unwrap_or(0))).collect()
    }

    /// The classes of a board that meets the goal, with these in its open cells.
    pub fn filled_with(&self, spare: &[u8]) -> Vec<u8> {
        let mut spare = spare.iter().copied();
        self.wanted.iter().map(|wanted| wanted.or_else(|| spare.next()).expect("each open cell has one")).collect()
    }

    /// Visits each arrangement of the classes that meets the goal.
    pub fn for_each_solved(&self, mut visit: impl FnMut(&[u8])) {
        let mut spare = self.spare_classes();
        loop {
            visit(&self.filled_with(&spare));
            // The next permutation in dictionary order.
            let Some(pivot) = spare.windows(2).rposition(|pair| pair[0] < pair[1]) else { return };
            let successor = spare.iter().rposition(|&class| class > spare[pivot]).expect("the next one is greater");
            spare.swap(pivot, successor);
            spare[pivot + 1..].reverse();
        }
    }

    /// About how many those are.
    pub fn solved_arrangements(&self) -> f64 {
        arrangements(self.classes().map(|class| self.surplus(class).unwrap_or(0)))
    }

    /// About how many arrangements of the classes there are, solvable or not.
    pub fn all_arrangements(&self) -> f64 {
        arrangements(self.members.iter().map(Vec::len))
    }

    /// The number of different boards that have the same classes in the same cells. Each class's tiles must be all
    /// alike or all different.
    pub fn boards_alike(&self) -> u64 {
        let different = |tiles: &Vec<Symbol>| tiles.chunk_by(Symbol::eq).count() as u64;
        self.members.iter().flat_map(|tiles| 1..=different(tiles)).fold(1, u64::saturating_mul)
    }

    /// One of the [`ClassGoal::boards_alike`] boards that have these classes, by its number.
    pub fn board(&self, classes: &[u8], mut number: u64) -> Board {
        let mut left = self.members.clone();
        let take = |&class: &u8| {
            let tiles = &mut left[usize::from(class)];
            let choices = if tiles.first() == tiles.last() { 1 } else { tiles.len() as u64 };
            let choice = number % choices;
            number /= choices;
            tiles.remove(choice as usize)
        };
        self.board_of(classes.iter().map(take).collect())
    }

    /// The board that has its tiles in this order, with a symbol for each of its [cells](ClassGoal::cells).
    pub fn board_of(&self, mut symbols: Vec<Symbol>) -> Board {
        if symbols.len() < self.size.cells() {
            let walls = (0..self.size.cells()).filter(|&cell| self.walls.has(cell));
            walls.for_each(|cell| symbols.insert(cell, Symbol::WALL));
        }
        Board::of_symbols(self.puzzle, self.size, &symbols).expect("they are a board's tiles")
    }
}

/// The orders of some things, of which so many are of each kind.
pub(crate) fn arrangements(counts: impl Iterator<Item = usize>) -> f64 {
    let alike_so_far = counts.flat_map(|count| 1..=count);
    (1..).zip(alike_so_far).fold(1.0, |orders, (things, alike)| orders * f64::from(things) / alike as f64)
}
