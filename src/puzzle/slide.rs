//! A sliding board that is valid by construction, the named goals, and solvability.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use super::{
    invalid::{Flaw, InvalidBoard},
    move_set::CellCycle,
    moves::Direction,
    outline::{CellSet, Outline},
    parity::is_odd,
    size::{MOST_CELLS, Size},
    symbols::Symbol,
};

/// Tiles, a 0 for each blank, and [`WALL`] for each wall. Whatever takes a goal of this type is for
/// [plain](SlideBoard::is_plain) boards only.
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct SlideBoard {
    cells: Tiles,
    size: Size,
    blanks: u8,
    /// The blank's cell, or 0 if there are several.
    blank: u8,
    /// The blank's column, kept so that a move needs no division.
    column: u8,
    kind: TileKind,
    is_plain: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum TileKind {
    /// Numbers that all differ.
    #[default]
    Numbered,
    /// Numbers of which some repeat.
    Repeated,
    /// The codes of characters.
    Lettered,
}

/// Boards of up to this many cells need no allocation, unless they have walls.
const FEW: usize = 16;
/// On a board that has walls, no tile is this.
const WALL: u8 = u8::MAX;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Tiles {
    Few([u8; FEW]),
    Many(Box<ManyTiles>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ManyTiles {
    cells: [u8; MOST_CELLS],
    /// If some tile's number does not fit in a byte, the board's symbols in order. A cell then holds a place in this list.
    ranked: Option<Arc<[Symbol]>>,
    walls: CellSet,
}

impl Tiles {
    fn new(size: Size) -> Tiles {
        if size.cells() <= FEW { Tiles::Few([0; _]) } else { Tiles::many(None, CellSet::EMPTY) }
    }

    fn many(ranked: Option<Arc<[Symbol]>>, walls: CellSet) -> Tiles {
        Tiles::Many(Box::new(ManyTiles { cells: [0; _], ranked, walls }))
    }

    #[inline(always)]
    fn walls(&self) -> CellSet {
        if let Tiles::Many(many) = self { many.walls } else { CellSet::EMPTY }
    }

    fn ranked(&self) -> Option<&[Symbol]> {
        if let Tiles::Many(many) = self { many.ranked.as_deref() } else { None }
    }

    /// Each number as itself, and each character as its code. `None` if some number does not fit in a byte.
    fn of_bytes(Outline { size, walls, .. }: Outline, symbols: &[Symbol], is_lettered: bool) -> Option<Tiles> {
        let mut cells = if walls.is_empty() { Tiles::new(size) } else { Tiles::many(None, walls) };
        for (cell, &symbol) in cells.iter_mut().zip(symbols) {
            *cell = match (symbol.character(), symbol.0) {
                _ if symbol == Symbol::WALL => WALL,
                (Some(character), _) => character,
                (None, digit @ 1..=9) if is_lettered => b'0' + digit as u8,
                (None, number) => number.try_into().ok().filter(|&tile| tile != WALL || walls.is_empty())?,
            };
        }
        Some(cells)
    }

    /// Each symbol as its rank, which for the blank is 0.
    #[cold]
    fn of_ranks(walls: CellSet, symbols: &[Symbol]) -> Tiles {
        let mut ranked = symbols.to_vec();
        ranked.sort_unstable();
        let mut cells = Tiles::many(Some(ranked[..].into()), walls);
        for (cell, symbol) in cells.iter_mut().zip(symbols) {
            *cell = if *symbol == Symbol::WALL { WALL } else { ranked.partition_point(|other| other < symbol) as u8 };
        }
        cells
    }
}

impl Deref for Tiles {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Tiles::Few(cells) => cells,
            Tiles::Many(many) => &many.cells,
        }
    }
}

impl DerefMut for Tiles {
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Tiles::Few(cells) => cells,
            Tiles::Many(many) => &mut many.cells,
        }
    }
}

/// How someone numbers the tiles: from `first`, leaving out the number that they use for the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    pub first: u32,
    pub gap: Option<u32>,
}

impl Default for Numbering {
    fn default() -> Numbering {
        Numbering { first: 1, gap: None }
    }
}

impl Numbering {
    /// The writer's own number for a tile.
    pub fn number(self, tile: impl Into<u32>) -> u32 {
        let number = tile.into() + self.first - 1;
        number + u32::from(self.gap.is_some_and(|gap| number >= gap))
    }

    /// The tile for one of the writer's numbers, which must not be the gap.
    #[inline]
    pub fn tile(self, number: u32) -> u32 {
        (number - u32::from(self.gap.is_some_and(|gap| number > gap))).saturating_add(1) - self.first
    }
}

impl SlideBoard {
    /// `cells` has one item for each cell: a tile's number, or `None` for the blank.
    #[inline]
    pub(crate) fn new(
        size: Size,
        cells: impl Iterator<Item = Option<u32>> + Clone,
        numbering: Numbering,
    ) -> Result<SlideBoard, InvalidBoard> {
        let tiles = cells.map(|cell| cell.map_or(0, |number| numbering.tile(number)) as usize);
        let mut cells = Tiles::new(size);
        let mut low_tiles = 0u64;
        let mut blank = 0;
        for ((number, cell), tile) in cells.iter_mut().enumerate().zip(tiles.clone()) {
            *cell = tile as u8;
            low_tiles |= 1u64.unbounded_shl(tile as u32);
            blank += number * usize::from(tile == 0);
        }
        let is_present = |tile| tiles.clone().any(|other| other == tile);
        if (low_tiles.trailing_ones() as usize) < size.cells().min(64) || !(64..size.cells()).all(is_present) {
            return Err(WrongCells::find(size, &tiles.collect::<Vec<_>>(), numbering).into());
        }
        Ok(SlideBoard::from_parts(size, cells, blank))
    }

    fn from_parts(size: Size, cells: Tiles, blank: usize) -> SlideBoard {
        let column = size.place(blank).1 as u8;
        SlideBoard { cells, size, blanks: 1, blank: blank as u8, column, kind: TileKind::Numbered, is_plain: true }
    }

    /// Makes a board from one symbol for each cell, which may repeat.
    pub(crate) fn of_symbols(size: Size, symbols: &[Symbol]) -> Result<SlideBoard, InvalidBoard> {
        let is_lettered = symbols.iter().any(|symbol| symbol.character().is_some());
        let outline = outline_of(size, symbols)?;
        let cells =
            Tiles::of_bytes(outline, symbols, is_lettered).unwrap_or_else(|| Tiles::of_ranks(outline.walls, symbols));
        let twin = first_twin(symbols);
        if let Some(tile) = twin.filter(|_| outline.has_several_blanks()) {
            return Err(WrongCells::TwinsAmongBlanks { tile }.into());
        }
        let kind = match twin {
            _ if is_lettered => TileKind::Lettered,
            Some(_) => TileKind::Repeated,
            None => TileKind::Numbered,
        };
        let has_plain_tiles = kind == TileKind::Numbered && symbols.iter().all(|symbol| symbol.0 < size.cells() as u64);
        let only_blank = symbols.iter().position(|&symbol| symbol == Symbol::BLANK).filter(|_| outline.blanks == 1);
        Ok(SlideBoard {
            blanks: outline.blanks,
            kind,
            is_plain: has_plain_tiles && outline.is_plain(),
            ..SlideBoard::from_parts(size, cells, only_blank.unwrap_or(0))
        })
    }

    #[inline(always)]
    pub(crate) fn outline(&self) -> Outline {
        Outline { size: self.size, walls: self.cells.walls(), blanks: self.blanks }
    }

    pub(crate) fn kind(&self) -> TileKind {
        self.kind
    }

    /// Whether its tiles are each of 1 to n − 1 once, so that it has no walls and one blank.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// What is written on one of its tiles.
    #[inline]
    pub(crate) fn symbol(&self, tile: u8) -> Symbol {
        match self.cells.ranked() {
            _ if tile == WALL && !self.cells.walls().is_empty() => Symbol::WALL,
            Some(ranked) => ranked[usize::from(tile)],
            None if self.kind == TileKind::Lettered && tile != 0 => Symbol::of_character(tile),
            None => Symbol(tile.into()),
        }
    }

    /// Its cells, but for the blanks and the walls.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = u8> {
        let has_walls = !self.cells.walls().is_empty();
        self.cells().iter().copied().filter(move |&tile| tile != 0 && !(has_walls && tile == WALL))
    }

    /// Whether two of its tiles look alike.
    pub(crate) fn has_twins(&self) -> bool {
        self.kind != TileKind::Numbered && first_repeat(&Vec::from_iter(self.tiles())).is_some()
    }

    /// Makes a board from cells with 0 for the blank.
    pub fn from_cells(size: Size, cells: &[u8]) -> Result<SlideBoard, InvalidBoard> {
        if cells.len() != size.cells() {
            return Err(WrongCells::Count { size, found: cells.len() }.into());
        }
        SlideBoard::new(size, cells.iter().map(|&tile| (tile != 0).then_some(tile.into())), Numbering::default())
    }

    /// Makes a board from the first nine cells, which are under 16. `None` if they are no board.
    #[inline]
    pub(crate) fn three_by_three(cells: [u8; FEW]) -> Option<SlideBoard> {
        const EVERY_TILE: u32 = (1 << 9) - 1;
        const NINE_BYTES: u128 = (1 << (9 * 8)) - 1;
        // Sums, not searches, so that there is no branch to mispredict.
        let nine = cells[..9].iter();
        let blank = (0..).zip(nine.clone()).fold(0, |blank, (cell, &tile)| blank + cell * usize::from(tile == 0));
        let is_valid = nine.fold(0, |tiles, tile| tiles | 1 << (tile & 15)) == EVERY_TILE;
        let cells = (u128::from_le_bytes(cells) & NINE_BYTES).to_le_bytes();
        is_valid.then(|| SlideBoard::from_parts(Size::THREE_BY_THREE, Tiles::Few(cells), blank))
    }

    /// The tiles in reading order, around a blank in the given cell.
    pub fn in_order(size: Size, blank: usize) -> SlideBoard {
        let mut cells = Tiles::new(size);
        for (cell, tile) in cells[..size.cells()].iter_mut().enumerate() {
            *tile = if cell == blank { 0 } else { cell as u8 + u8::from(cell < blank) };
        }
        SlideBoard::from_parts(size, cells, blank)
    }

    /// The tiles in a clockwise spiral from the top left, with the blank at its end.
    pub(crate) fn snail(size: Size) -> SlideBoard {
        let mut cells = Tiles::new(size);
        let mut blank = 0;
        let mut headings = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
        for tile in 1..size.cells() {
            cells[blank] = tile as u8;
            blank = loop {
                match size.neighbour(blank, headings[0]) {
                    Some(next) if cells[next] == 0 => break next,
                    _ => headings.rotate_left(1),
                }
            };
        }
        SlideBoard::from_parts(size, cells, blank)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The first 16 cells, padded with zeros.
    pub(crate) fn small(&self) -> [u8; FEW] {
        self.cells.as_chunks().0[0]
    }

    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// Makes one of its outline's moves, and says whether its blanks allowed that.
    #[inline(always)]
    pub(super) fn cycle(&mut self, cycle: CellCycle) -> bool {
        if self.blanks > 1 && !cycle.fills_a_blank(&self.cells) {
            return false;
        }
        cycle.apply(&mut self.cells);
        self.blank = cycle.blank;
        self.column = self.size.place(cycle.blank.into()).1 as u8;
        true
    }

    /// Moves the blank and names the tile that took its place, or does nothing at the border. There must be one blank,
    /// and no wall in its way.
    #[inline(always)]
    pub fn slide(&mut self, direction: Direction) -> Option<u8> {
        let blank = self.blank();
        (self.slide_along([direction].into_iter()) == 1).then(|| self.cells[blank])
    }

    /// The fast path for single steps: moves the blank until it meets the border, and counts its steps. It takes no
    /// notice of walls.
    #[inline(always)]
    pub(crate) fn slide_along(&mut self, directions: impl Iterator<Item = Direction>) -> usize {
        let offsets = self.size.offsets();
        let width = self.size.width();
        let mut blank = self.blank();
        let mut column = self.column;
        let cells = &mut self.cells[..self.size.cells()];
        let mut steps = 0;
        static ACROSS: [i8; 4] = [0, 0, -1, 1];
        for direction in directions {
            let next_column = column.wrapping_add_signed(ACROSS[direction as usize]);
            let next = blank.wrapping_add_signed(offsets[direction as usize]);
            if usize::from(next_column) >= width || next >= cells.len() {
                break;
            }
            cells[blank] = cells[next];
            blank = next;
            column = next_column;
            steps += 1;
        }
        cells[blank] = 0;
        self.blank = blank as u8;
        self.column = column;
        steps
    }

    /// Swaps the first two tiles, which turns a solvable board into an unsolvable one and back.
    pub fn swap_first_tiles(&mut self) {
        let blank = self.blank;
        self.cells.swap(usize::from(blank == 0), 1 + usize::from(blank <= 1));
    }

    /// For each tile, and for the blank at 0, its cell.
    pub(crate) fn homes(&self) -> [u8; MOST_CELLS] {
        let mut homes = [0; MOST_CELLS];
        for (cell, &tile) in self.cells().iter().enumerate() {
            homes[usize::from(tile)] = cell as u8;
        }
        homes
    }

    /// Whether some moves lead to `goal`. Each move swaps two cells and takes the blank one step, so the two parities
    /// must agree. That is also enough.
    pub fn can_reach(&self, goal: &SlideBoard) -> bool {
        let homes = goal.homes();
        let destinations = self.cells().iter().map(|&tile| homes[usize::from(tile)].into());
        is_odd(destinations) == (self.size.steps(self.blank(), goal.blank()) % 2 == 1)
    }
}

/// The outline of a board of these cells, unless no board may have it.
fn outline_of(size: Size, symbols: &[Symbol]) -> Result<Outline, WrongCells> {
    let cells_with = |wanted: Symbol| (0..size.cells()).filter(move |&cell| symbols[cell] == wanted);
    let blanks = cells_with(Symbol::BLANK).count();
    if blanks == 0 {
        return Err(WrongCells::NoBlank);
    }
    if !symbols.iter().any(|symbol| symbol.is_tile()) {
        return Err(WrongCells::NoTile);
    }
    let outline = Outline { size, walls: cells_with(Symbol::WALL).collect(), blanks: blanks as u8 };
    let is_cut = outline.has_several_blanks() && !outline.walls.is_empty() && outline.only_block().is_none();
    if is_cut { Err(WrongCells::CutAmongBlanks) } else { Ok(outline) }
}

/// The first tile that is the same as an earlier one.
pub(crate) fn first_twin(symbols: &[Symbol]) -> Option<Symbol> {
    let is_twin = |&place: &usize| symbols[place].is_tile() && symbols[..place].contains(&symbols[place]);
    (1..symbols.len()).find(is_twin).map(|place| symbols[place])
}

/// Cells that make no board.
#[derive(Debug, thiserror::Error)]
pub(super) enum WrongCells {
    #[error("a {size} board has {} cells, not {found}", size.cells())]
    Count { size: Size, found: usize },
    #[error("there is no blank, which a sliding board needs")]
    NoBlank,
    #[error("a sliding board needs a tile")]
    NoTile,
    #[error("tile {tile} is repeated, but with several blanks a move names its tile, so all must differ")]
    TwinsAmongBlanks { tile: Symbol },
    #[error("with several blanks, the walls must not cut the board in two, or leave one cell whose removal would")]
    CutAmongBlanks,
    #[error("{stranger} is not on a {size} board, and {missing} is missing")]
    Stranger { size: Size, stranger: TileName, missing: TileName, remedy: Option<Remedy> },
    #[error("{tile} appears twice and {missing} is missing")]
    Twice { tile: TileName, missing: TileName },
    #[error("{tile} appears {times} times and {missing} is missing")]
    Repeated { tile: TileName, times: usize, missing: TileName },
}

/// The goal under which tiles that all differ would make a board.
#[derive(Debug)]
pub(super) enum Remedy {
    Home,
    WrittenOut,
}

impl Flaw for WrongCells {
    fn advice(&self, spell: super::invalid::OptionSpelling) -> Option<String> {
        if let WrongCells::Twice { tile: TileName::Blank, .. } | WrongCells::Repeated { tile: TileName::Blank, .. } =
            self
        {
            return Some(format!("; if several blanks are meant, give {}", spell("blanks", None)));
        }
        let WrongCells::Stranger { remedy: Some(remedy), .. } = self else { return None };
        Some(match remedy {
            Remedy::Home => format!("; if each tile's number is its own cell, give {}", spell("goal", Some("home"))),
            Remedy::WrittenOut => format!("; for tiles of your own, write out the goal with {}", spell("goal", None)),
        })
    }
}

/// The first item that is the same as an earlier one.
pub(crate) fn first_repeat<T: PartialEq>(items: &[T]) -> Option<&T> {
    (1..items.len()).find(|&place| items[..place].contains(&items[place])).map(|place| &items[place])
}

/// A tile as its writer numbers it.
#[derive(Debug, thiserror::Error)]
pub(super) enum TileName {
    #[error("the blank")]
    Blank,
    #[error("tile {0}")]
    Tile(u32),
    #[error("a number over {MOST_CELLS}")]
    TooLarge,
}

impl WrongCells {
    /// Works out what is wrong with `tiles`, which has a tile for each cell and lacks some tile.
    #[cold]
    fn find(size: Size, tiles: &[usize], numbering: Numbering) -> WrongCells {
        let name = |tile: usize| match tile {
            0 => TileName::Blank,
            1..=MOST_CELLS => TileName::Tile(numbering.number(tile as u32)),
            _ => TileName::TooLarge,
        };
        let times = |tile: usize| tiles.iter().filter(|&&other| other == tile).count();
        let missing = name((0..size.cells()).find(|&tile| times(tile) == 0).unwrap_or(0));
        let mut blank_first = [0].iter().chain(tiles).copied();
        let surplus = blank_first.find(|&tile| tile >= size.cells() || times(tile) > 1).unwrap_or(0);
        let strangers = tiles.iter().filter(|&&tile| tile >= size.cells()).count();
        let remedy = match strangers {
            _ if times(0) != 1 || first_repeat(tiles).is_some() => None,
            1 => (surplus == size.cells() && numbering == Numbering::default()).then_some(Remedy::Home),
            _ => Some(Remedy::WrittenOut),
        };
        match times(surplus) {
            _ if surplus >= size.cells() => WrongCells::Stranger { size, stranger: name(surplus), missing, remedy },
            2 => WrongCells::Twice { tile: name(surplus), missing },
            times => WrongCells::Repeated { tile: name(surplus), times, missing },
        }
    }
}
