//! Holds both kernels to the plainest statement of what they compute.

use super::keys::{ByCell, Projection, TILE_BITS};
use crate::kernel::{
    lanes::group::{GROUP, each_lane},
    tests::both,
};

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}

/// Those of the set and of the order, given each tile's cell.
fn plain_ranks(cells: &[u8]) -> (u32, u16) {
    let mut tiles = Vec::from_iter(0..cells.len());
    tiles.sort_by_key(|&tile| cells[tile]);
    let set: usize = tiles.iter().zip(1..).map(|(&tile, place)| binomial(cells[tile].into(), place)).sum();
    let digit = |place: usize| tiles[..place].iter().filter(|&&tile| tile > tiles[place]).count();
    let order: usize = (0..tiles.len()).map(|place| digit(place) * (1..=place).product::<usize>()).sum();
    (set as u32, order as u16)
}

fn assert_ranks<const CELLS: usize, const TILES: usize>() {
    let mut state = 1u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32
    };
    for _ in 0..300 {
        let mut shuffled = || {
            let mut cells: ByCell = std::array::from_fn(|cell| cell as u8);
            (1..CELLS).for_each(|last| cells.swap(last, random() as usize % (last + 1)));
            cells
        };
        let [boards, renumberings, tiles]: [[ByCell; GROUP]; 3] =
            std::array::from_fn(|_| std::array::from_fn(|_| shuffled()));
        let notes: [_; GROUP] = std::array::from_fn(|_| [random() << 8, random()]);
        let own = |lane: usize| &tiles[lane][..1 + lane % TILES];
        let blank = |lane: usize| tiles[lane][TILES];
        let projections: [_; GROUP] =
            std::array::from_fn(|lane| Projection::new(own(lane), blank(lane), &renumberings[lane], notes[lane]));
        // The first lane asks for a board past the end.
        let board_numbers = each_lane(|lane| if lane == 0 { u32::MAX } else { (GROUP - 1 - lane) as u32 });
        for (projected, ranks) in both(|kernel| {
            let projected =
                kernel.project::<CELLS>((&projections, &each_lane(|lane| lane as u32)), (&boards, &board_numbers));
            let ranks = kernel.rank_placements::<TILES>(&projected.keys);
            (projected, ranks)
        }) {
            for lane in 0..GROUP {
                let cell = |tile: u8| renumberings[lane][usize::from(boards[GROUP - 1 - lane][usize::from(tile)])];
                let cells = Vec::from_iter(own(lane).iter().copied().map(cell));
                assert_eq!((ranks.sets[lane], ranks.orders[lane]), plain_ranks(&cells), "{cells:?}");
                assert_eq!(projected.notes[0][lane], notes[lane][0] | u32::from(cell(blank(lane))) << TILE_BITS);
                assert_eq!(projected.notes[1][lane], notes[lane][1]);
            }
        }
    }
}

#[test]
fn a_placement_has_the_ranks_of_its_sorted_cells_and_of_their_tiles() {
    assert_eq!(plain_ranks(&[7, 2, 4]), (43, 4));
    assert_ranks::<16, 6>();
    assert_ranks::<16, 8>();
    assert_ranks::<25, 6>();
}
