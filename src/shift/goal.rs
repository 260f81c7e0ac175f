//! When a shift board is solved, and the test that finds solved arrangements among many.
//!
//! Inside the tiles there are some one-colour regions, and each matching edge between two tiles joins at most two of
//! them. To end with one region for each colour, the difference must match among the 12 inner edges. Over 12, the
//! board is unsolvable. Otherwise a vector count of the matches leaves few arrangements for the flood fill.

use super::{Board, board::Arrangement};
use crate::kernel::{Cells, GROUP, GROUP_BYTES, Kernel, TileColours};

const INNER_EDGES: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Each colour is one region.
    Connected,
    Symbols([u8; 9]),
}

impl Goal {
    pub fn is_met(self, board: &Board) -> bool {
        match self {
            Goal::Connected => Triangles::new(board).are_connected(Arrangement::START.tiles()),
            Goal::Symbols(goal) => board.symbols() == Some(&goal),
        }
    }

    pub(super) fn is_conceivable(self, board: &Board) -> bool {
        self != Goal::Connected || matches_needed(board) <= INNER_EDGES
    }
}

fn matches_needed(board: &Board) -> u8 {
    let (mut regions, mut present) = (0, 0u8);
    for [up, down, left, right] in (0..9).map(|cell| board.colours(cell)) {
        // The triangles make a ring, which has as many regions as changes of colour.
        regions +=
            (u8::from(up != left) + u8::from(left != down) + u8::from(down != right) + u8::from(right != up)).max(1);
        present |= 1 << up | 1 << down | 1 << left | 1 << right;
    }
    regions - present.count_ones() as u8
}

/// For each tile and colour, the triangles of that colour when the tile is in cell 0. A triangle is bit
/// `9 * side + cell`, so shifting puts the tile in another cell.
struct Triangles([[u64; 4]; 16]);

impl Triangles {
    fn new(board: &Board) -> Triangles {
        let mut triangles = [[0; 4]; 16];
        for (tile, by_colour) in triangles[..9].iter_mut().enumerate() {
            for (side, colour) in board.colours(tile).into_iter().enumerate() {
                by_colour[usize::from(colour)] |= 1 << (9 * side);
            }
        }
        Triangles(triangles)
    }

    /// Floods all four colours at once, each from one of its triangles.
    #[inline(always)]
    fn are_connected(&self, tiles: [u8; 9]) -> bool {
        const SIDE: u64 = 0x1ff;
        const NOT_LAST_COLUMN: u64 = 0b011_011_011;
        let mut colours = [0; 4];
        for (cell, tile) in tiles.into_iter().enumerate() {
            for (triangles, own) in colours.iter_mut().zip(self.0[usize::from(tile & 15)]) {
                *triangles |= own << cell;
            }
        }
        let mut flooded = colours.map(|triangles| triangles & triangles.wrapping_neg());
        loop {
            let grown: [u64; 4] = std::array::from_fn(|colour| {
                let [up, down, left, right] = [0, 9, 18, 27].map(|side| flooded[colour] >> side & SIDE);
                let (upright, sideways) = (up | down, left | right);
                let (into_up, into_down) = (sideways | down << 3 & SIDE, sideways | up >> 3);
                let (into_left, into_right) =
                    (upright | (right & NOT_LAST_COLUMN) << 1, upright | left >> 1 & NOT_LAST_COLUMN);
                flooded[colour] | (into_up | into_down << 9 | into_left << 18 | into_right << 27) & colours[colour]
            });
            if grown == flooded {
                return flooded == colours;
            }
            flooded = grown;
        }
    }
}

/// One board's goal test.
pub(super) struct Test {
    kernel: Kernel,
    kind: Kind,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each query, on the stack")]
enum Kind {
    Connected { colours: TileColours, needed: u8, triangles: Triangles },
    Symbols { symbols: Cells, goal: [u8; 9] },
}

impl Test {
    pub fn new(board: &Board, goal: Goal, kernel: Kernel) -> Test {
        let kind = match goal {
            Goal::Connected => {
                let colours = [0, 1, 2, 3].map(|side| std::array::from_fn(|tile| board.colours(tile % 9)[side]));
                Kind::Connected { colours, needed: matches_needed(board), triangles: Triangles::new(board) }
            }
            Goal::Symbols(goal) => Kind::Symbols {
                symbols: std::array::from_fn(|tile| board.symbols().map_or(0, |own| own[tile % 9])),
                goal,
            },
        };
        Test { kernel, kind }
    }

    /// The number of the first solved arrangement in these groups.
    pub fn find(&self, groups: &[u8]) -> Option<usize> {
        let (colours, needed, triangles) = match &self.kind {
            Kind::Connected { colours, needed, triangles } => (colours, *needed, triangles),
            Kind::Symbols { symbols, goal } => {
                let (group, lanes) = self.kernel.find_equal(symbols, goal, groups)?;
                return Some(group * GROUP + lanes.trailing_zeros() as usize);
            }
        };
        self.kernel.compiled(
            #[inline(always)]
            || {
                let mut group = 0;
                loop {
                    let (skipped, mut lanes) =
                        self.kernel.find_matching(colours, needed, &groups[group * GROUP_BYTES..])?;
                    group += skipped;
                    let cells = &groups[group * GROUP_BYTES..][..GROUP_BYTES];
                    while lanes != 0 {
                        let lane = lanes.trailing_zeros() as usize % GROUP;
                        if triangles.are_connected(std::array::from_fn(|cell| cells[cell * GROUP + lane])) {
                            return Some(group * GROUP + lane);
                        }
                        lanes &= lanes - 1;
                    }
                    group += 1;
                }
            },
        )
    }
}
