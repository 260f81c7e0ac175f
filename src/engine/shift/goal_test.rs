//! The test that finds solved arrangements among many.
//!
//! Inside the tiles there are some one-colour regions, and each matching edge between two tiles joins at most two of
//! them. To end with one region for each colour, the difference must match among the 12 inner edges. Over 12, the
//! board is unsolvable. Otherwise a vector test counts the matches, and asks that no region be cut off from the
//! rest of its colour. That leaves few arrangements for the flood fill.

use crate::{
    kernel::{
        Kernel,
        inputs::{Cells, EdgeTest, GROUP, GROUP_BYTES},
    },
    puzzle::{
        regions::{ShiftGoal, Triangles},
        shift::ShiftBoard,
    },
};

const MOST_MATCHES: u8 = 12;

/// Whether counting regions leaves the board a chance, so that it is worth a search.
pub(crate) fn could_be_solved(board: &ShiftBoard, goal: ShiftGoal) -> bool {
    goal != ShiftGoal::Connected || matches_needed(regions_by_colour(board)) <= MOST_MATCHES
}

/// A tile's one-colour regions as sets of sides, a bit a side, by the lowest side in each. The rest are empty.
static REGIONS: [[u8; 4]; 256] = {
    let mut regions = [[0; 4]; 256];
    let mut tile = 0;
    while tile < 256 {
        let mut side = 0;
        let mut met = 0;
        while side < 4 {
            // A triangle touches the two across from it, and through either of those its opposite.
            let mut same = 0u8;
            let mut other = 0;
            while other < 4 {
                same |= ((tile >> (2 * other) & 3 == tile >> (2 * side) & 3) as u8) << other;
                other += 1;
            }
            let own_axis = 3 << (side & 2);
            let region = if same & !own_axis == 0 { 1 << side } else { same };
            regions[tile][side] = region & !met;
            met |= region;
            side += 1;
        }
        tile += 1;
    }
    regions
};

/// How many regions each colour has inside the tiles.
fn regions_by_colour(board: &ShiftBoard) -> [u8; 4] {
    // A byte for each colour.
    let mut counts = 0;
    for cell in 0..9 {
        for (region, colour) in REGIONS[usize::from(board.tile(cell))].into_iter().zip(board.colours(cell)) {
            counts += u32::from(region != 0) << (8 * colour);
        }
    }
    counts.to_le_bytes()
}

fn matches_needed(regions: [u8; 4]) -> u8 {
    regions.iter().map(|count| count.saturating_sub(1)).sum()
}

fn edge_test(board: &ShiftBoard) -> EdgeTest {
    let counts = regions_by_colour(board);
    let mut test = EdgeTest { colours: [[0; 16]; 4], needed: matches_needed(counts), regions: [[0; 16]; 4] };
    for tile in 0..9 {
        for (side, (region, colour)) in
            REGIONS[usize::from(board.tile(tile))].into_iter().zip(board.colours(tile)).enumerate()
        {
            test.colours[side][tile] = colour;
            test.regions[side][tile] =
                if (region != 0) & (counts[usize::from(colour)] > 1) { region } else { EdgeTest::ANY_SIDE };
        }
    }
    test
}

/// One board's goal test.
pub(super) struct GoalTest {
    kernel: Kernel,
    kind: Criterion,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each query, on the stack")]
enum Criterion {
    Connected { edges: EdgeTest, triangles: Triangles },
    Symbols { symbols: Cells, goal: [u8; 9] },
}

impl GoalTest {
    pub fn new(board: &ShiftBoard, goal: ShiftGoal, kernel: Kernel) -> GoalTest {
        let kind = match goal {
            ShiftGoal::Connected => Criterion::Connected { edges: edge_test(board), triangles: Triangles::new(board) },
            ShiftGoal::Symbols(goal) => {
                Criterion::Symbols { symbols: std::array::from_fn(|tile| board.tile(tile % 9)), goal }
            }
        };
        GoalTest { kernel, kind }
    }

    /// The number of the first solved arrangement in these groups.
    pub fn find(&self, groups: &[u8]) -> Option<usize> {
        let (edges, triangles) = match &self.kind {
            Criterion::Connected { edges, triangles } => (edges, triangles),
            Criterion::Symbols { symbols, goal } => {
                let (group, lanes) = self.kernel.find_equal(symbols, goal, groups)?;
                return Some(group * GROUP + lanes.trailing_zeros() as usize);
            }
        };
        self.kernel.compiled(
            #[inline(always)]
            || {
                let mut group = 0;
                loop {
                    let (skipped, mut lanes) = self.kernel.find_matching(edges, &groups[group * GROUP_BYTES..])?;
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
