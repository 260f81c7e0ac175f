//! Which patterns this release puts in each table. A table records its own, so the choice binds no later release.

use crate::puzzle::size::Size;

/// Small tables are made on first use, and the others by `build`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Small,
    Large,
    /// More partitions, which a search adds to the large table's once a board proves hard.
    Extra,
    /// Single patterns, which a search also adds once a board proves hard. They serve every goal of their size.
    Library,
}

/// The pictures of a table's patterns. A picture has a character for each cell, row by row, which in a partition is the
/// number of the cell's pattern. Up to 16 cells, each partition did best of several with a like file size: on random
/// boards, or for the extra table on the boards where the large table does worst.
pub(super) fn pictures(size: Size, tier: Tier) -> &'static [&'static str] {
    match (size.width(), size.height(), tier) {
        // Tiles that mirror each other share a pattern, so it sees the conflicts of a near-transposed board.
        (4, 4, Tier::Extra) => &["0000 0011 0111 0111"],
        (5, 5, Tier::Library) => &LIBRARY,
        (_, _, Tier::Extra | Tier::Library) => &[],
        (2, 6, _) => &["00 00 00 11 11 11"],
        (3, 4, _) => &["000 000 111 111"],
        (2, 7, Tier::Small) => &["00 00 00 01 11 11 12"],
        (2, 7, Tier::Large) => &["00 00 00 00 11 11 11"],
        (3, 5, Tier::Small) => &["000 000 011 111 122"],
        (3, 5, Tier::Large) => &["000 000 001 111 111"],
        (2, 8, Tier::Small) => &["00 00 00 00 11 11 11 12"],
        (2, 8, Tier::Large) => &["00 00 00 00 11 11 11 11"],
        (4, 4, Tier::Small) => &["0011 0011 0011 0222"],
        (4, 4, Tier::Large) => &["0000 0000 1111 1111"],
        (_, _, Tier::Small) => &["00011 00111 22033 22433 24443"],
        // From R. Clausecker and A. Reinefeld.
        (_, _, Tier::Large) => &["00011 00111 00122 33322 33322"],
    }
}

/// The patterns of the 5×5 library. `#` is a tile's home, and `b` is in the region of the goal's blank.
///
/// Compact patterns do best. Take every connected one of six cells that has a 2×2 block: they give 75 partitions of a
/// goal with the blank in a corner, and under symmetry those have only 25 patterns. Three are in the large table, and
/// the others are here. They give no partition if the blank is diagonally next to a corner, so the last two are for
/// that.
const LIBRARY: [&str; 24] = [
    "####b ##... ..... ..... .....",
    "####b .##.. ..... ..... .....",
    "b#### .##.. ..... ..... .....",
    "b###. ###.. ..... ..... .....",
    "###b. ##... #.... ..... .....",
    "##b.. ###.. #.... ..... .....",
    "###b. .##.. .#... ..... .....",
    "b###. .##.. .#... ..... .....",
    "##b.. ###.. .#... ..... .....",
    "b##.. ###.. .#... ..... .....",
    "###b. .##.. ..#.. ..... .....",
    "b###. .##.. ..#.. ..... .....",
    "b##.. ###.. ..#.. ..... .....",
    "##b.. .##.. .##.. ..... .....",
    "b##.. .##.. .##.. ..... .....",
    "b#... ###.. .##.. ..... .....",
    "b.##. ..##. .##.. ..... .....",
    "b#... .##.. .###. ..... .....",
    "b.... ###.. .###. ..... .....",
    "b.... ##... ####. ..... .....",
    "b.... ..##. ####. ..... .....",
    "b.... .##.. .###. ..#.. .....",
    "##### #b... ..... ..... .....",
    "##### b.#.. ..... ..... .....",
];
