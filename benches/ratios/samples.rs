//! Drawing boards at a distance, and counting the near ones.

use super::{
    measure::{Ratio::Times, gigabyte_hash, print_row, race},
    tilebase,
};

pub fn measure() {
    tilebase("build 4x4 5x5").output();
    tilebase("build 4x4 --metric multi").output();
    tilebase("build 4x4 --puzzle shift").output();
    for command in [
        "sample --size 4x4 --distance 1..60 --each --at-most -n 200 --seed 1",
        "sample --size 5x5 --distance 50 -n 100 --seed 1",
        "sample --size 4x4 --metric multi --distance 8 -n 1000 --seed 1",
        "sample --size 4x4 --puzzle shift --distance 8 -n 1000 --seed 1",
        "sample --size 5x5 --puzzle shift --distance 8 -n 1000 --seed 1",
        "stats --size 4x4 --max-distance 24",
    ] {
        let [own, hash] = race(1, [&tilebase(command), &gigabyte_hash()]);
        print_row(&format!("`{}`", command.trim_end_matches(" --seed 1")), own, "a gigabyte-hash", hash, Times);
    }
}
