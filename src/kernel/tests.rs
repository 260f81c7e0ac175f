//! Holds each vector kernel to its portable twin, on input that real tables never give as well.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

#[cfg(feature = "cli")]
use super::lines::shapes::{Frames, LineShape};
use super::{inputs::GROUP_BYTES, *};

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

/// Runs `work` with each kernel.
fn both<T>(work: impl Fn(Kernel) -> T) -> (T, T) {
    (work(Kernel::detect()), work(Kernel::PORTABLE))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn ranks_agree((ranker, boards) in ranking()) {
        let (vector, portable) = both(|kernel| {
            let mut places = vec![0; boards.len()];
            kernel.rank(&ranker, &boards, &mut places);
            places
        });
        prop_assert_eq!(vector, portable);
    }

    #[test]
    fn permutations_agree(sources in (1..200u8).prop_flat_map(|length| shuffled(0..length))) {
        let permutation = Permutation::new(sources.iter().map(|&source| source.into()).collect());
        let (vector, portable) = both(|kernel| {
            let mut out = vec![0; sources.len()];
            kernel.permute(&permutation, &(0..sources.len() as u8).collect::<Vec<_>>(), &mut out);
            out
        });
        prop_assert_eq!((&vector, &portable), (&sources, &sources));
    }

    #[test]
    fn shift_tests_agree(groups in vec(0..9u8, 3 * GROUP_BYTES), colours in vec(0..2u8, 64), regions in vec(8..64u8, 64), needed in 0..13u8) {
        let four = |bytes: &[u8]| -> [Cells; 4] { bytes.as_chunks().0.try_into().unwrap() };
        let regions: Vec<_> = regions.into_iter().map(|region| region.min(EdgeTest::ANY_SIDE)).collect();
        let test = EdgeTest { colours: four(&colours), needed, regions: four(&regions) };
        let goal = colours[16..25].try_into().unwrap();
        let (vector, portable) = both(|kernel| (kernel.find_matching(&test, &groups), kernel.find_equal(&test.colours[0], goal, &groups)));
        prop_assert_eq!(vector, portable);
    }

    #[test]
    #[cfg(feature = "cli")]
    fn lines_are_read_alike(length in 10..=64usize, changes in vec((0..900usize, any::<u8>()), 0..4), digits in vec(b'0'..=b'9', 900)) {
        let places: Vec<_> = (0..9).map(|cell| cell * (length - 1) / 9).collect();
        let mut text: Vec<_> = (0..900).map(|at| if places.contains(&(at % length)) { digits[at] } else { b' ' }).collect();
        let shape = LineShape::new(&text[..length], &places, b'0');
        changes.into_iter().for_each(|(at, byte)| text[at] = byte);
        let (vector, portable) = both(|kernel| {
            let mut boards = [[0; 16]; 100];
            let count = kernel.read_lines(&shape, &text, &mut boards);
            boards[..count].to_vec()
        });
        prop_assert_eq!(vector, portable);
    }

    #[test]
    #[cfg(feature = "cli")]
    fn records_are_written_alike(head in 0..=63usize, tail in prop_oneof![0..2usize, 0..=32usize], moves: bool, paths in vec((any::<u64>(), 0..33u32), 0..9)) {
        let frames = Frames::new(*b"udlr", |distance| (vec![distance.unwrap_or(99); head / (1 + head % 4)], moves, vec![b'\n'; tail])).unwrap();
        let paths: Vec<_> = paths.into_iter().map(|(bits, cut)| (bits >> 2 | 1 << 62).unbounded_shr(2 * cut)).collect();
        let (vector, portable) = both(|kernel| {
            let mut out = b"before".to_vec();
            kernel.write_records(&frames, &paths, &mut out);
            out
        });
        prop_assert_eq!(vector, portable);
    }
}
