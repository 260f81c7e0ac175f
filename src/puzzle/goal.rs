//! The goal as the user gives it, which may fit boards of many kinds.

use super::{
    board::{Board, BoardKind, Puzzle},
    class_goal::{ClassGoal, GoalLayout},
    invalid::{Flaw, InvalidBoard},
    outline::{CellSet, Outline},
    size::{MOST_CELLS, Size},
    slide::{SlideBoard, TileKind, WrongCells, first_twin},
    symbols::{Symbol, alphabet_for},
    target::Target,
    wrong_tiles::{TileCount, WrongTiles},
};

/// What counts as solved: a named layout, which fits any size, or one board, which may have `?` for any tile, repeated
/// tiles, letters, any numbers under 1,000, walls or several blanks. A shift board of colours is solved when each is
/// one region, and goes with the first three names.
///
/// ```
/// use tilebase::Goal;
/// assert_eq!("snail".parse(), Ok(Goal::SNAIL));
/// assert!("1 2 3/8 0 4/7 6 5".parse::<Goal>().is_ok());
/// assert!("1 2 3/? ? ?/? ? ?".parse::<Goal>().is_ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goal(GoalKind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum GoalKind {
    #[default]
    Last,
    First,
    Snail,
    Home,
    GoalLayout(GoalLayout),
    Written(Written),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub puzzle: Puzzle,
    /// `None` if the cells show no rows, and so take the size of each board.
    pub size: Option<Size>,
    pub cells: smallvec::SmallVec<[Symbol; 16]>,
}

impl Written {
    pub fn has_open_cells(&self) -> bool {
        self.cells.contains(&Symbol::ANY)
    }

    /// The kind of tile that a sliding board must be read in to match.
    pub fn tile_kind(&self) -> TileKind {
        let is_tile = |symbol: Symbol| symbol.is_tile() || self.puzzle == Puzzle::Shift;
        let named = || self.cells.iter().filter(|&&symbol| symbol != Symbol::ANY && is_tile(symbol));
        let mut is_seen = [false; Symbol::NUMBERS as usize];
        let is_new = |symbol: &Symbol| {
            is_seen
                .get_mut(usize::try_from(symbol.0).unwrap_or(usize::MAX))
                .is_some_and(|seen| !std::mem::replace(seen, true))
        };
        match named().any(|symbol| symbol.character().is_some()) {
            true => TileKind::Lettered,
            false if named().all(is_new) => TileKind::Numbered,
            false => TileKind::Repeated,
        }
    }

    /// The number of blanks that it shows.
    pub fn blanks(&self) -> usize {
        self.cells.iter().filter(|&&symbol| symbol == Symbol::BLANK && self.puzzle == Puzzle::Slide).count()
    }

    pub fn walls(&self) -> CellSet {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == Symbol::WALL).collect()
    }

    /// The largest number on a tile, or 0 if there is none.
    pub fn largest_number(&self) -> u64 {
        self.cells.iter().map(|symbol| symbol.0).filter(|&number| number < Symbol::NUMBERS).max().unwrap_or(0)
    }

    /// Whether the goal's tiles are numbers that all differ, but are not simply 1, 2, 3 and so on.
    pub fn has_own_numbers(&self) -> bool {
        self.largest_number() >= self.cells.len() as u64 && self.tile_kind() == TileKind::Numbered
    }

    /// Fails for a sliding goal that is more likely a slip than meant.
    pub fn check(&self) -> Result<(), InvalidBoard> {
        if self.blanks() == 0 && !self.has_open_cells() {
            return Err(WrongCells::NoBlank.into());
        }
        if let Some(tile) =
            first_twin(&self.cells.iter().copied().filter(|&cell| cell != Symbol::ANY).collect::<Vec<_>>())
            && self.blanks() > 1
        {
            return Err(WrongCells::TwinsAmongBlanks { tile }.into());
        }
        if self.has_open_cells() && self.has_own_numbers() {
            return Err(Mismatch::Stranger { tile: self.largest_number(), cells: self.cells.len() }.into());
        }
        Ok(())
    }

    fn fits(&self, puzzle: Puzzle, size: Size) -> Result<(), Mismatch> {
        match self.size {
            _ if puzzle != self.puzzle && puzzle == Puzzle::Slide => Err(Mismatch::ShiftGoal),
            _ if puzzle != self.puzzle => Err(Mismatch::SlideGoal),
            Some(goal) if goal != size => Err(Mismatch::Size { board: size, goal }),
            None if self.cells.len() != size.cells() => Err(Mismatch::Cells { board: size, goal: self.cells.len() }),
            _ => Ok(()),
        }
    }

    /// As [`Written::fits`], for a board, whose walls must be the goal's too.
    fn fits_board(&self, board: &Board) -> Result<(), Mismatch> {
        let Outline { size, walls, .. } = board.outline();
        self.fits(board.puzzle(), size)?;
        let own_walls = self.walls();
        let Some(cell) = (0..size.cells()).find(|&cell| walls.has(cell) != own_walls.has(cell)) else { return Ok(()) };
        let (row, column) = size.place(cell);
        let [with, without] = if walls.has(cell) { ["board", "goal"] } else { ["goal", "board"] };
        Err(Mismatch::Walls { with, without, row: row + 1, column: column + 1 })
    }

    /// The goal's cells, with each open cell given a blank while there are fewer than `blanks`, or else the next symbol
    /// that is not in use.
    fn filled(&self, blanks: usize) -> Vec<Symbol> {
        let missing_blanks = std::iter::repeat_n(Symbol::BLANK, blanks.saturating_sub(self.blanks()));
        let letters = (b'A'..=b'Z').chain(b'1'..=b'9').map(Symbol::of_character);
        let is_lettered = self.tile_kind() == TileKind::Lettered;
        // Among letters a sliding tile is one character, so after the digits the letters come round again, as twins.
        let numbers = (1..=if is_lettered && blanks > 0 { 9 } else { 2 * MOST_CELLS as u64 }).map(Symbol);
        let others = letters.clone().filter(|_| is_lettered).chain(numbers);
        let is_unused = |symbol: &Symbol| !self.cells.contains(symbol);
        let mut unused = missing_blanks.chain(others.filter(is_unused).cycle()).chain(letters.cycle());
        self.cells
            .iter()
            .map(|&symbol| if symbol == Symbol::ANY { unused.next().unwrap_or(symbol) } else { symbol })
            .collect()
    }
}

impl Goal {
    /// The tiles in reading order, then the blank. The default.
    pub const LAST: Goal = Goal(GoalKind::Last);
    /// The blank, then the tiles in reading order.
    pub const FIRST: Goal = Goal(GoalKind::First);
    /// The tiles in a clockwise spiral from the top left, with the blank at its end.
    pub const SNAIL: Goal = Goal(GoalKind::Snail);
    /// Each tile in the cell that its number names, counted from 1 in reading order, and the blank in the cell that no
    /// tile names. That is how a picture puzzle is numbered. [`Solver::read`](crate::Solver::read) reads such boards.
    ///
    /// ```
    /// let solver = tilebase::Solver::default().with_goal(tilebase::Goal::HOME);
    /// assert_eq!(solver.distance(&solver.read("1 2 3/4 5 6/8 0 9")?)?, Some(1));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub const HOME: Goal = Goal(GoalKind::Home);
    /// Each tile in its row of [`Goal::LAST`], and the blank last.
    pub const ROWS: Goal = Goal(GoalKind::GoalLayout(GoalLayout::Rows));
    /// Each tile as near to the top or the left side as in [`Goal::LAST`], and the blank last.
    pub const FRINGE: Goal = Goal(GoalKind::GoalLayout(GoalLayout::Fringe));

    /// The goal that only this board meets. The board must have symbols, not colours.
    pub(crate) fn of_board(board: &Board) -> Goal {
        Written { puzzle: board.puzzle(), size: Some(board.size()), cells: board.symbols() }.into()
    }

    pub(crate) fn written(&self) -> Option<&Written> {
        if let GoalKind::Written(written) = &self.0 { Some(written) } else { None }
    }

    /// The one size that this goal is for, if it has one.
    pub(crate) fn size(&self) -> Option<Size> {
        self.written()?.size
    }

    /// A solved board, with different tiles wherever the goal leaves them open. A written goal has its own walls.
    pub(crate) fn solved(&self, outline: Outline) -> Result<Board, InvalidBoard> {
        let size = outline.size;
        let puzzle = if outline.slides() { Puzzle::Slide } else { Puzzle::Shift };
        if usize::from(outline.blanks) >= outline.open_count() {
            return Err(Mismatch::TooManyBlanks { blanks: outline.blanks, cells: outline.open_count() }.into());
        }
        let numbered = match &self.0 {
            GoalKind::Last | GoalKind::GoalLayout(_) => SlideBoard::in_order(size, size.cells() - 1),
            GoalKind::First => SlideBoard::in_order(size, 0),
            GoalKind::Snail => SlideBoard::snail(size),
            GoalKind::Home if puzzle == Puzzle::Shift => return Err(Mismatch::HomeForShifts.into()),
            GoalKind::Home => return Err(Mismatch::HomeWithoutBoard.into()),
            GoalKind::Written(written) => {
                written.fits(puzzle, size)?;
                return Board::of_symbols(puzzle, size, &written.filled(outline.blanks.into()));
            }
        };
        if !outline.is_plain() {
            return Board::of_symbols(puzzle, size, &self.round_walls(&numbered, outline));
        }
        if puzzle == Puzzle::Slide {
            return Ok(numbered.into());
        }
        // On a shift board the blank is the last tile, unless the numbers start from it.
        let symbol =
            |&tile: &u8| Symbol(if tile == 0 && self.0 != GoalKind::First { size.cells() as u64 } else { tile.into() });
        Board::of_symbols(puzzle, size, &numbered.cells().iter().map(symbol).collect::<Vec<_>>())
    }

    /// The cells of a named goal, whose tiles pass the walls by in the order that they have on the `plain` board.
    fn round_walls(&self, plain: &SlideBoard, outline: Outline) -> Vec<Symbol> {
        let has_blanks_first = self.0 == GoalKind::First;
        let mut order = plain.homes()[..outline.size.cells()].to_vec();
        order.rotate_left(usize::from(!has_blanks_first));
        let first_tile = if has_blanks_first { outline.blanks.into() } else { 0 };
        let mut cells = vec![Symbol::WALL; order.len()];
        for (place, cell) in order.into_iter().map(usize::from).filter(|&cell| !outline.walls.has(cell)).enumerate() {
            let tile = place.checked_sub(first_tile).filter(|&tile| tile < outline.tiles());
            cells[cell] = tile.map_or(Symbol::BLANK, |tile| Symbol(tile as u64 + 1));
        }
        cells
    }

    /// What solving means for this board, or why the two do not go together.
    pub(crate) fn target(&self, board: &Board) -> Result<Target, InvalidBoard> {
        if let BoardKind::Colours(_) = board.0 {
            let is_plain_name = matches!(self.0, GoalKind::Last | GoalKind::First | GoalKind::Snail);
            return if is_plain_name { Ok(Target::Colours) } else { Err(Mismatch::ColoursWithGoal.into()) };
        }
        // A shift board may have `?` among its own symbols.
        if let Some(written) =
            self.written().filter(|written| written.has_open_cells() && !board.symbols().contains(&Symbol::ANY))
        {
            written.fits_board(board)?;
            let [on_board, in_goal] = [board.outline().blanks, written.blanks() as u8];
            if on_board < in_goal {
                return Err(Mismatch::Blanks { on_board, in_goal }.into());
            }
            let cells: Vec<_> =
                written.cells.iter().map(|&symbol| Some(symbol).filter(|&symbol| symbol != Symbol::ANY)).collect();
            let lacks =
                || TileCount::first_lack(&board.symbols(), &written.cells).map_or(Mismatch::Lacks, Mismatch::TooFew);
            return Ok(Target::Classes(ClassGoal::of_cells(&cells, board).ok_or_else(lacks)?.into()));
        }
        let solved = match self.written() {
            Some(written) => written
                .fits_board(board)
                .map_err(Into::into)
                .and_then(|()| Board::of_symbols(board.puzzle(), board.size(), &written.cells)),
            None if self.0 == GoalKind::Home => at_home(board),
            None => match in_plain_order(board).filter(|_| self.0 == GoalKind::Last) {
                Some(sorted) => Board::of_symbols(board.puzzle(), board.size(), &sorted),
                None => self.solved(board.outline()),
            },
        }?;
        let target = match (&self.0, solved.slide()) {
            (&GoalKind::GoalLayout(layout), _) => Target::Classes(ClassGoal::of_layout(layout, &solved).into()),
            (_, Some(goal)) if goal.is_plain() => Target::Slide(goal.clone()),
            _ => Target::Classes(ClassGoal::exact(&solved).into()),
        };
        if target.suits(board) { Ok(target) } else { Err(self.explain_tiles(board, solved).into()) }
    }

    /// Says how the board's tiles differ from those of `solved`, which is this goal at the board's size.
    #[cold]
    fn explain_tiles(&self, board: &Board, solved: Board) -> Mismatch {
        let is_default = self.0 == GoalKind::Last;
        let mut goals = vec![solved.symbols().to_vec()];
        if is_default && board.puzzle() == Puzzle::Shift {
            // The default goal also takes 0, 1, 2, … and A, B, C, ….
            let cells = board.size().cells();
            goals.push((0..cells as u64).map(Symbol).collect());
            goals.extend((cells <= 26).then(|| (b'A'..).take(cells).map(Symbol::of_character).collect()));
        }
        let [on_board, in_goal] = [board, &solved].map(|board| board.outline().blanks);
        match WrongTiles::find(&board.symbols(), &goals) {
            _ if on_board != in_goal => Mismatch::Blanks { on_board, in_goal },
            _ if is_default && !board.outline().is_plain() && at_home(board).is_ok() => {
                Mismatch::NotCounted { goal: solved }
            }
            Some(tiles) if is_default => Mismatch::SlipWithoutGoal(tiles),
            Some(tiles) => Mismatch::Slip(tiles),
            None => Mismatch::Symbols { goal: solved, is_default },
        }
    }
}

/// The same tiles, each in the cell that its number names.
fn at_home(board: &Board) -> Result<Board, InvalidBoard> {
    if board.slide().ok_or(Mismatch::HomeForShifts)?.kind() == TileKind::Lettered {
        return Err(Mismatch::HomeForLetters.into());
    }
    let tiles = board.symbols();
    if let Some(Symbol(tile)) = first_twin(&tiles) {
        return Err(Mismatch::SharedHome { tile }.into());
    }
    let mut cells: Vec<_> = tiles.iter().map(|&symbol| if symbol.is_tile() { Symbol::BLANK } else { symbol }).collect();
    for &Symbol(tile) in tiles.iter().filter(|tile| tile.is_tile()) {
        let home = cells.get_mut(tile as usize - 1).ok_or(Mismatch::Stranger { tile, cells: tiles.len() })?;
        if std::mem::replace(home, Symbol(tile)) == Symbol::WALL {
            return Err(Mismatch::HomeInWall { tile }.into());
        }
    }
    Board::of_symbols(Puzzle::Slide, board.size(), &cells)
}

/// A board's symbols in order, if they are a sliding board's letters and then its blanks, or on a shift board 0, 1, 2, …
/// or A, B, C, ….
fn in_plain_order(board: &Board) -> Option<Vec<Symbol>> {
    if board.slide().is_some_and(|board| board.kind() == TileKind::Lettered) {
        let symbols = board.symbols();
        let alphabet = alphabet_for(&symbols);
        let has_them = alphabet.len() == board.outline().tiles() && alphabet.iter().all(|tile| symbols.contains(tile));
        let mut letters = alphabet.into_iter();
        let in_cell = |&own: &Symbol| if own == Symbol::WALL { own } else { letters.next().unwrap_or(Symbol::BLANK) };
        return has_them.then(|| symbols.iter().map(in_cell).collect());
    }
    let BoardKind::Symbols(board) = &board.0 else { return None };
    let mut sorted = board.cells.to_vec();
    sorted.sort_unstable();
    let starts_rightly = [Symbol(0), Symbol::of_character(b'A')].contains(&sorted[0]);
    let ends_in_time = sorted[sorted.len() - 1] <= Symbol::of_character(b'Z');
    let has_no_gap = sorted.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
    (starts_rightly && ends_in_time && has_no_gap).then_some(sorted)
}

impl From<Written> for Goal {
    fn from(written: Written) -> Goal {
        Goal(GoalKind::Written(written))
    }
}

/// Fails for a shift board of colours, which has no single solved form.
impl TryFrom<Board> for Goal {
    type Error = InvalidBoard;

    fn try_from(board: Board) -> Result<Goal, InvalidBoard> {
        match &board.0 {
            BoardKind::Colours(_) => Err(Mismatch::ColoursAsGoal.into()),
            _ => Ok(Goal::of_board(&board)),
        }
    }
}

/// A board and a goal that do not go together.
#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("the board is {board}, but the goal is {goal}")]
    Size { board: Size, goal: Size },
    #[error("the board is {board}, but the goal has {goal} cells")]
    Cells { board: Size, goal: usize },
    #[error("the {with} has a wall in row {row}, column {column}, but the {without} has none there")]
    Walls { with: &'static str, without: &'static str, row: usize, column: usize },
    #[error("the board has {on_board} blank{}, but the goal has {in_goal}", if *on_board == 1 { "" } else { "s" })]
    Blanks { on_board: u8, in_goal: u8 },
    #[error("{blanks} blanks are too many: they leave no tile in {cells} cells")]
    TooManyBlanks { blanks: u8, cells: usize },
    #[error("the board's tiles are not those of the goal, {goal}")]
    NotCounted { goal: Board },
    #[error("the goal home would put tile {tile} in a wall")]
    HomeInWall { tile: u64 },
    #[error("the board is a sliding board, but the goal is a shift board")]
    ShiftGoal,
    #[error("the board is a shift board, but the goal is a sliding board")]
    SlideGoal,
    #[error("the board's symbols are not those of the goal, {goal}")]
    Symbols { goal: Board, is_default: bool },
    #[error("the board lacks some tile that the goal names")]
    Lacks,
    #[error("the board lacks some tile that the goal names: {0}")]
    TooFew(TileCount),
    #[error("the board's tiles are not those of the goal: {0}")]
    Slip(WrongTiles),
    #[error("{0}")]
    SlipWithoutGoal(WrongTiles),
    #[error("a board of {cells} cells has no tile {tile}")]
    Stranger { tile: u64, cells: usize },
    #[error("the goal home takes the blank's cell from a board, and there is none here; write the goal out")]
    HomeWithoutBoard,
    #[error("the goal home is for sliding boards: a shift board has no blank to place")]
    HomeForShifts,
    #[error("the goal home needs numbered tiles, not letters")]
    HomeForLetters,
    #[error("tile {tile} appears twice, but the goal home has one cell for it")]
    SharedHome { tile: u64 },
    #[error("a shift board of colours is solved when they connect, and takes no other goal")]
    ColoursWithGoal,
    #[error("a shift board of colours cannot be a goal: it is solved whenever its colours connect")]
    ColoursAsGoal,
}

impl Flaw for Mismatch {
    fn advice(&self, spell: super::invalid::OptionSpelling) -> Option<String> {
        let option = spell("goal", None);
        match self {
            Mismatch::Symbols { is_default: true, .. } => Some(format!(": give the goal with {option}")),
            Mismatch::NotCounted { .. } => {
                Some(format!("; if each tile's number is its own cell, give {}", spell("goal", Some("home"))))
            }
            Mismatch::SlipWithoutGoal(_) => Some(format!("; if that is meant, give the goal with {option}")),
            _ => None,
        }
    }
}
