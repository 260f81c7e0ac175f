//! Holds both kernels to the plainest statement of what they compute, on input that real tables never give as well.
//! So on a CPU with no vector kernel, the tests still have something to compare with.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::{
    inputs::{GROUP, GROUP_BYTES, INNER_EDGES},
    lines::{
        frames::{Echoes, Found, Frames},
        template::{GapStart, Template},
    },
    network::layers::*,
    *,
};

fn shuffled(items: impl Iterator<Item = u8>) -> impl Strategy<Value = Vec<u8>> {
    Just(items.collect::<Vec<_>>()).prop_shuffle()
}

fn padded(start: &[u8], filler: u8) -> Cells {
    std::array::from_fn(|cell| start.get(cell).copied().unwrap_or(filler))
}

/// A ranker, and boards of which some have one cell spoilt.
fn ranking() -> impl Strategy<Value = (Ranker, Vec<Cells>)> {
    proptest::sample::select(vec![4u8, 6, 8, 9, 10, 12]).prop_flat_map(|count| {
        let board =
            (shuffled(0..count), 0..32usize, prop_oneof![0..17u8, any::<u8>()]).prop_map(|(cells, at, spoilt)| {
                let mut board = padded(&cells, spoilt);
                board.get_mut(at).into_iter().for_each(|cell| *cell = spoilt);
                board
            });
        (shuffled(0..count), shuffled(1..count), any::<u16>(), vec(board, 0..20)).prop_map(
            move |(cells, tiles, odd, boards)| {
                let tiles = padded(&[&[0], &tiles[..]].concat(), 0);
                (Ranker::new(count.into(), padded(&cells, 0), tiles, if count == 9 { 0 } else { odd }), boards)
            },
        )
    })
}

/// Runs `work` with this CPU's best kernel, whatever `TILEBASE_SIMD` says, and with the portable one.
pub(super) fn both<T>(work: impl Fn(Kernel) -> T) -> [T; 2] {
    [Kernel::best(), Kernel::PORTABLE].map(work)
}

fn plain_place(ranker: &Ranker, board: &Cells) -> u32 {
    let cells: Vec<_> = ranker.cells[..ranker.count].iter().map(|&cell| board[usize::from(cell)]).collect();
    if !(0..ranker.count as u8).all(|tile| cells.contains(&tile)) {
        return Ranker::INVALID;
    }
    let blank = cells.iter().position(|&tile| tile == 0).unwrap() as u32;
    let tiles: Vec<_> = cells.iter().filter(|&&tile| tile > 0).map(|&tile| ranker.tiles[usize::from(tile)]).collect();
    let mut rank = 0;
    let mut inversions = 0;
    for (place, tile) in tiles.iter().enumerate() {
        let smaller = tiles[place..].iter().filter(|&later| later < tile).count();
        rank = rank * (tiles.len() - place) + smaller;
        inversions += smaller;
    }
    let is_solvable = inversions % 2 == usize::from(ranker.odd_blanks >> blank & 1);
    if is_solvable { blank * ranker.block + rank as u32 / 2 } else { Ranker::UNSOLVABLE }
}

/// The group and the lanes of the first arrangements that pass. `passes` is given the tile in each cell.
fn plain_find(groups: &[u8], passes: impl Fn(&[usize]) -> bool) -> Option<(usize, u32)> {
    let tiles = |number: usize| -> Vec<usize> {
        (0..9).map(|cell| groups[number / GROUP * GROUP_BYTES + cell * GROUP + number % GROUP].into()).collect()
    };
    let passed: Vec<_> = (0..groups.len() / 9).filter(|&number| passes(&tiles(number))).collect();
    let group = passed.first()? / GROUP;
    Some((group, passed.iter().filter(|&number| number / GROUP == group).map(|number| 1 << (number % GROUP)).sum()))
}

fn passes_edge_test(test: &EdgeTest, tiles: &[usize]) -> bool {
    let matches = |&&(cell, side, beside): &&(usize, usize, usize)| {
        test.colours[side][tiles[cell]] == test.colours[side ^ 1][tiles[beside]]
    };
    let matching: Vec<_> = INNER_EDGES
        .iter()
        .filter(matches)
        .flat_map(|&(cell, side, beside)| [(cell, side), (beside, side ^ 1)])
        .collect();
    let is_joined = |cell: usize, sides: u8| {
        sides & EdgeTest::ANY_SIDE != 0 || matching.iter().any(|&(own, side)| own == cell && sides >> side & 1 == 1)
    };
    matching.len() / 2 >= test.needed.into()
        && (0..9).all(|cell| test.regions.iter().all(|region| is_joined(cell, region[tiles[cell]])))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn ranks_agree((ranker, boards) in ranking()) {
        let found = both(|kernel| {
            let mut places = vec![0; boards.len()];
            kernel.rank(&ranker, &boards, &mut places);
            places
        });
        let expected: Vec<_> = boards.iter().map(|board| plain_place(&ranker, board)).collect();
        prop_assert_eq!(found, [expected.clone(), expected]);
    }

    #[test]
    fn permutations_agree(sources in (1..200u8).prop_flat_map(|length| shuffled(0..length))) {
        let permutation = Permutation::new(sources.iter().map(|&source| source.into()).collect());
        let found = both(|kernel| {
            let mut out = vec![0; sources.len()];
            kernel.permute(&permutation, &(0..sources.len() as u8).collect::<Vec<_>>(), &mut out);
            out
        });
        prop_assert_eq!(found, [sources.clone(), sources]);
    }

    #[test]
    fn shift_tests_agree(groups in vec(0..9u8, 3 * GROUP_BYTES), colours in vec(0..2u8, 64), regions in vec(8..64u8, 64), needed in 0..13u8) {
        let four = |bytes: &[u8]| -> [Cells; 4] { bytes.as_chunks().0.try_into().unwrap() };
        let regions: Vec<_> = regions.into_iter().map(|region| region.min(EdgeTest::ANY_SIDE)).collect();
        let test = EdgeTest { colours: four(&colours), needed, regions: four(&regions) };
        let goal: &[u8; 9] = colours[16..25].try_into().unwrap();
        let found = both(|kernel| (kernel.find_matching(&test, &groups), kernel.find_equal(&test.colours[0], goal, &groups)));
        let is_goal = |tiles: &[usize]| tiles.iter().map(|&tile| test.colours[0][tile]).eq(*goal);
        let expected = (plain_find(&groups, |tiles| passes_edge_test(&test, tiles)), plain_find(&groups, is_goal));
        prop_assert_eq!(found, [expected; 2]);
    }

    #[test]
    fn records_are_read_alike(length in 10..=80usize, has_gap: bool, slip in (0..40usize, 0..80usize, any::<u8>()), digits in vec(b'0'..=b'9', 9 * 30)) {
        // Each line has its cells among spaces, after a gap of as many `~` as its number.
        let places: Vec<_> = (0..9).map(|cell| cell * (length - 1) / 9).collect();
        let line = |cells: &[u8]| (0..length).map(|at| places.binary_search(&at).map_or(b' ', |cell| cells[cell])).collect::<Vec<_>>();
        let mut lines: Vec<_> = digits.chunks(9).map(line).collect();
        let gaps = Vec::from_iter(has_gap.then_some(0..0));
        let template = Template::new(&lines[0], &gaps, &places, b'0');
        if let Some(line) = lines.get_mut(slip.0) {
            line[1 + slip.1 % (length - 1)] = slip.2;
        }
        let with_gap = |number: usize| [&vec![b'~'; number * gaps.len()][..], &lines[number]].concat();
        let text: Vec<_> = (0..lines.len()).flat_map(with_gap).chain([0; 16]).collect();
        let found = both(|kernel| {
            let mut boards = [[0; 16]; 100];
            let mut ends = [0; 100];
            let skip_gap = |GapStart { at, .. }| Some(at + text[at..].iter().take_while(|&&byte| byte == b'~').count());
            let count = kernel.read_records(&template, &text, skip_gap, &mut boards, &mut ends);
            (0..count).map(|number| (boards[number][..9].to_vec(), ends[number])).collect::<Vec<_>>()
        });
        let cell = |symbol: u8| if symbol.is_ascii_digit() { symbol - b'0' } else { 15 };
        let mut expected = Vec::new();
        let mut end = 0;
        for (number, line) in lines.iter().take_while(|line| (0..length).all(|at| places.contains(&at) || line[at] == b' ')).enumerate() {
            end += with_gap(number).len();
            expected.push((places.iter().map(|&at| cell(line[at])).collect::<Vec<_>>(), end));
        }
        prop_assert_eq!(found, [expected.clone(), expected]);
    }

    #[test]
    fn records_are_written_alike(head in 0..=95usize, tail in prop_oneof![0..2usize, 0..=64usize], moves: bool, echoes: bool, paths in vec((any::<u64>(), 0..33u32), 0..9)) {
        let head = |distance: Option<u8>, next: u8| vec![distance.unwrap_or(99) + next; head / (1 + head % 4)];
        let frames = Frames::new(*b"udlr", 16, |distance, next| (head(distance, next), moves, vec![b'\n'; tail])).unwrap();
        let next: Vec<_> = paths.iter().map(|&(bits, _)| bits as u8 & 15).collect();
        let paths: Vec<_> = paths.into_iter().map(|(bits, cut)| (bits >> 2 | 1 << 62).unbounded_shr(2 * cut)).collect();
        let text = Vec::from_iter(0..100);
        let ends = Vec::from_iter((1..=paths.len()).map(|number| 7 * number));
        let found = both(|kernel| {
            let mut out = b"before".to_vec();
            let echoes = echoes.then_some(Echoes { text: &text, ends: &ends, cut: 2 });
            kernel.write_records(&frames, Found { paths: &paths, next: &next }, echoes, &mut out);
            out
        });
        let mut expected = b"before".to_vec();
        for (number, (path, next)) in paths.into_iter().zip(next).enumerate() {
            let distance = path.checked_ilog2().map(|marker| marker as u8 / 2);
            expected.extend(text[7 * number..][..5].iter().filter(|_| echoes));
            expected.extend(head(distance, next));
            expected.extend((0..distance.filter(|_| moves).unwrap_or(0)).map(|step| b"udlr"[(path >> (2 * step) & 3) as usize]));
            expected.extend(vec![b'\n'; tail]);
        }
        prop_assert_eq!(found, [expected.clone(), expected]);
    }
}

fn row(sums: std::ops::RangeInclusive<i16>) -> impl Strategy<Value = Row> {
    vec(prop_oneof![9 => sums, 1 => any::<i16>()], SUMS).prop_map(|sums| Row(sums.try_into().unwrap()))
}

fn layers() -> impl Strategy<Value = Layers> {
    let extreme = proptest::sample::select(vec![-WEIGHT_ONE, WEIGHT_ONE]);
    let weights = prop_oneof![
        vec(-WEIGHT_ONE..=WEIGHT_ONE, PRODUCTS * HIDDEN),
        extreme.prop_map(|all| vec![all; PRODUCTS * HIDDEN])
    ];
    (weights, vec(-60_000..60_000, HIDDEN), vec(-1000..1000, HIDDEN)).prop_map(|(weights, biases, outputs)| {
        let weights = weights.as_chunks().0.as_chunks().0.try_into().unwrap();
        Layers::new(weights, biases.try_into().unwrap(), outputs.try_into().unwrap())
    })
}

fn plain_output(layers: &Layers, added: [&Row; 3], removed: &Row) -> i32 {
    let sum = |at: usize| added.iter().map(|row| i32::from(row.0[at])).sum::<i32>() - i32::from(removed.0[at]);
    let factor = |at: usize| f64::from((sum(at) as i16).clamp(0, SUM_ONE));
    let product = |at: usize| (factor(at) * factor(PRODUCTS + at) / 32768.0).round() as i32;
    let hidden = |unit: usize| {
        let weighted = (0..PRODUCTS).map(|at| product(at) * i32::from(layers.weights[at / 4][unit][at % 4]));
        (layers.biases[unit] + weighted.sum::<i32>()).max(0) >> HIDDEN_SHIFT
    };
    (0..HIDDEN).map(|unit| hidden(unit) * layers.outputs[unit]).sum::<i32>() >> OUTPUT_SHIFT
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn the_network_gives_its_plain_output(layers in layers(), sums in row(-500..=4000), others in vec(row(-500..=500), 3)) {
        let added = [&sums, &others[0], &others[1]];
        let removed = &others[2];
        prop_assert_eq!(both(|kernel| kernel.evaluate(&layers, added, removed)), [plain_output(&layers, added, removed); 2]);
    }
}

#[test]
fn multisets_rank_in_the_order_that_they_unrank_under_any_relabelling() {
    use multiset::ranker::{MultisetRanker, arrangements, nibble, pack, unrank};
    for counts in [&[4][..], &[1, 1, 1, 1], &[2, 3, 1], &[1; 9], &[1, 15], &[8, 8], &[1, 3, 4, 4, 4], &[4, 3, 3, 3, 3]]
    {
        let total = arrangements(counts);
        let cells = usize::from(counts.iter().sum::<u8>());
        let places: Vec<_> =
            (0..total).step_by(1 + total as usize / 3000).chain([total - 1]).map(|place| place as u32).collect();
        // The ranker must undo this: the cells backwards, and each label taken from 15.
        let disguised =
            |&place: &u32| pack((0..cells).rev().map(|cell| 15 - nibble(unrank(counts, place.into()), cell)));
        let boards: Vec<_> = places.iter().map(disguised).collect();
        let sources = std::array::from_fn(|cell| (cells - 1).saturating_sub(cell) as u8);
        let ranker = MultisetRanker::new(counts, sources, MultisetRanker::UNCHANGED.map(|tile| 15 - tile));
        for found in both(|kernel| {
            let mut found = vec![0; places.len()];
            kernel.rank_multisets(&ranker, &boards, &mut found);
            found
        }) {
            assert!(found == places, "{counts:?}");
        }
    }
}
