//! Holds both kernels to the plainest statement of what they compute.

use proptest::{array::uniform32, collection::vec, prelude::*, test_runner::RngSeed};

use super::group::{GROUP, Group, Slices, first_lanes};
use crate::kernel::tests::both;

/// Mostly within a short slice.
fn places() -> impl Strategy<Value = Group> {
    uniform32(prop_oneof![4 => 0..40u32, 1 => any::<u32>()])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_lane_reads_its_place_or_the_last(
        slices in vec(vec(any::<u32>(), 1..40), 8),
        which in places(),
        places in places(),
    ) {
        let word = |slice: &[u32], lane: usize| *slice.get(places[lane] as usize).unwrap_or(slice.last().unwrap());
        let of_first: Group = std::array::from_fn(|lane| word(&slices[0], lane));
        prop_assert_eq!(both(|kernel| kernel.gather(&slices[0], &places)), [of_first; 2]);
        let of_each: Group = std::array::from_fn(|lane| word(&slices[which[lane] as usize % 8], lane));
        let all = Slices::new(slices.iter().map(Vec::as_slice));
        prop_assert_eq!(both(|kernel| kernel.point(&all, &which, &places).map(|word| *word)), [of_each; 2]);
    }

    #[test]
    fn a_byte_is_found_at_its_first_place(bytes in uniform32(0..40u8), byte in 0..40u8) {
        let place = bytes.iter().position(|&own| own == byte).unwrap_or(32);
        prop_assert_eq!(both(|kernel| kernel.find_byte(&bytes, byte)), [place as u32; 2]);
    }

    #[test]
    fn flagged_lanes_are_closed_up_in_order(flags: [Group; 2], columns: [[Group; 2]; 3], count in 0..=2 * GROUP) {
        let flagged = (0..count).filter(|&lane| flags.as_flattened()[lane] >> 31 == 1);
        let expected = columns.map(|column| Vec::from_iter(flagged.clone().map(|lane| column.as_flattened()[lane])));
        for kept in both(|kernel| {
            let mut columns = columns;
            let kept = kernel.compress(&flags, count, &mut columns);
            columns.map(|column| column.as_flattened()[..kept].to_vec())
        }) {
            prop_assert_eq!(&kept, &expected);
        }
        prop_assert_eq!(*first_lanes(count), std::array::from_fn(|lane| if lane < count { u32::MAX } else { 0 }));
    }
}
