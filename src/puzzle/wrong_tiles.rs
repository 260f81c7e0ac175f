//! Names the slip in a board that has nearly the tiles of its goal.

use std::fmt;

use super::symbols::Symbol;

/// A board is taken to be mistyped if no more than one tile in this many is wrong.
const TILES_FOR_A_SLIP: usize = 4;

/// A tile that a board has too many of, and one that it has too few of.
#[derive(Debug)]
pub(super) struct WrongTiles {
    surplus: TileCount,
    lack: TileCount,
}

/// How often one tile appears on a board and in its goal.
#[derive(Debug)]
pub(super) struct TileCount {
    tile: Symbol,
    found: usize,
    wanted: usize,
}

impl WrongTiles {
    /// Compares a board's tiles with the nearest of these goals. `None` if they are the same, or too unlike for a slip.
    #[cold]
    pub fn find(tiles: &[Symbol], goals: &[Vec<Symbol>]) -> Option<WrongTiles> {
        let goal = goals.iter().min_by_key(|goal| count_wrong(tiles, goal))?;
        if count_wrong(tiles, goal) * TILES_FOR_A_SLIP > tiles.len() {
            return None;
        }
        let surplus =
            tiles.iter().map(|&tile| TileCount::of(tile, tiles, goal)).find(|count| count.found > count.wanted)?;
        Some(WrongTiles { surplus, lack: TileCount::first_lack(tiles, goal)? })
    }
}

/// The tiles that would have to be replaced for the board to have those of the goal.
fn count_wrong(tiles: &[Symbol], goal: &[Symbol]) -> usize {
    let mut unmatched = goal.to_vec();
    for tile in tiles {
        if let Some(place) = unmatched.iter().position(|wanted| wanted == tile) {
            unmatched.swap_remove(place);
        }
    }
    unmatched.len()
}

impl TileCount {
    fn of(tile: Symbol, tiles: &[Symbol], goal: &[Symbol]) -> TileCount {
        let count_in = |cells: &[Symbol]| cells.iter().filter(|&&cell| cell == tile).count();
        TileCount { tile, found: count_in(tiles), wanted: count_in(goal) }
    }

    /// The first tile that the goal names more often than the board has it. An open cell names none.
    #[cold]
    pub fn first_lack(tiles: &[Symbol], goal: &[Symbol]) -> Option<TileCount> {
        let named = goal.iter().filter(|&&tile| tile != Symbol::ANY);
        named.map(|&tile| TileCount::of(tile, tiles, goal)).find(|count| count.found < count.wanted)
    }
}

impl fmt::Display for WrongTiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} and {}", self.surplus, self.lack)
    }
}

impl fmt::Display for TileCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let TileCount { tile, found, wanted } = *self;
        let times = match found {
            1 => "once".into(),
            2 => "twice".into(),
            _ => format!("{found} times"),
        };
        match (found, wanted) {
            (0, _) => write!(f, "tile {tile} is missing"),
            (_, 0) => write!(f, "tile {tile} is not in the goal"),
            (_, 1) => write!(f, "tile {tile} appears {times}"),
            _ => write!(f, "tile {tile} appears {times} (the goal has {wanted})"),
        }
    }
}
