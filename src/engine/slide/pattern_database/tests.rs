//! The library's views, and the limits of the bits that describe them.

use super::{
    choice::Tier,
    layout::{PatternLayout, most_tiles},
    library::Library,
    views::SETS_ALIGN,
};
use crate::{
    engine::slide::{
        alignment::TableShape,
        directory::{Directory, REGIONS_BITS},
    },
    kernel::Kernel,
    puzzle::size::Size,
    table::{container::Table, fault::Damage},
};

pub(in crate::engine::slide) fn generated(layout: &PatternLayout) -> Table {
    let mut payload = vec![0; layout.length];
    let mut scratch = vec![0; layout.scratch_bytes()];
    layout.fill(Kernel::detect(), [&mut payload, &mut scratch], &|_| Ok(()), |_, _| ()).unwrap();
    Table::generated([0; 4], payload.into())
}

#[test]
fn the_5x5_library_has_views_of_every_goal_and_repeats_no_database() {
    let size = Size::new(5, 5).unwrap();
    let corner = TableShape::of(size, 0).unwrap();
    let large = PatternLayout::choose(corner, Tier::Large);
    let mut library = PatternLayout::choose(corner, Tier::Library);
    let counts = |library: &PatternLayout| {
        let all = Library::new(&[&large, library]);
        [0, 1, 2, 6, 7, 12, 24].map(|blank| all.views(size, blank).partitions.len())
    };
    let in_all = counts(&library);
    assert_eq!(in_all, [75, 15, 32, 46, 30, 34, 75]);
    for number in 0..library.patterns.len() {
        let left_out = library.patterns.remove(number);
        assert_ne!(counts(&library), in_all, "pattern {number}");
        library.patterns.insert(number, left_out);
    }
}

#[test]
fn the_directories_of_every_size_of_pattern_fit_in_one() {
    for (width, height) in [(2, 6), (3, 4), (2, 7), (3, 5), (2, 8), (4, 4), (5, 5)] {
        let size = Size::new(width, height).unwrap();
        let directories = (1..=most_tiles(size)).map(|tiles| Directory::get(size, tiles));
        assert!(directories.clone().map(|own| own.regions.len()).sum::<usize>() <= 1 << REGIONS_BITS, "{size}");
        assert!(directories.map(|own| own.words.len().div_ceil(SETS_ALIGN)).sum::<usize>() <= 256, "{size}");
    }
}

#[test]
fn a_library_is_read_back_and_proved_and_a_wrong_bit_fails_the_proof() {
    let shape = TableShape::of(Size::new(3, 4).unwrap(), 0).unwrap();
    let sound = generated(&PatternLayout::of(shape, Tier::Library, &["b#. ##. ... ...", "... .b. .## .##"]));
    let prove = |table: &Table| {
        let layout = PatternLayout::read(shape, Tier::Library, table)?;
        layout.prove(table, Kernel::detect(), [&mut vec![0; table.len()], &mut vec![0; layout.scratch_bytes()]])
    };
    assert_eq!(prove(&sound), Ok(()));
    // The blank of the first heading, one of its homes, and an entry.
    for (at, change) in [(0, 2), (1, 1), (100, 1)] {
        let mut payload = sound.whole().unwrap().to_vec();
        payload[at] ^= change;
        assert_eq!(prove(&Table::generated([0; 4], payload.into())), Err(Damage::Contents));
    }
}
