//! What the kernels for lanes take and give.

/// The lanes that go through a step together. A byte for each fills a vector of AVX2.
pub(crate) const GROUP: usize = 32;
pub(crate) const MOST_SLICES: usize = 8;

pub(crate) type Group = [u32; GROUP];

/// A word for each lane. `word` should have no branch, and must suit lanes that are not in use as well.
#[inline(always)]
pub(crate) fn each_lane(word: impl Fn(usize) -> u32) -> Group {
    let mut group = [0; GROUP];
    for (lane, own) in group.iter_mut().enumerate() {
        *own = word(lane);
    }
    group
}

/// All ones in the first `count` lanes, and zero in the others.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> &'static Group {
    static ONES_THEN_ZEROS: [Group; 2] = [[u32::MAX; GROUP], [0; GROUP]];
    ONES_THEN_ZEROS.as_flattened()[GROUP - count.min(GROUP)..].first_chunk().expect("a group is left")
}

/// Several slices of words, each known by a number.
pub(crate) struct Slices<'a, W> {
    pub(super) slices: [&'a [W]; MOST_SLICES],
    /// The place of each slice's last word.
    pub(super) lasts: [u32; MOST_SLICES],
    /// The low and the high half of each slice's address.
    #[cfg(target_arch = "x86_64")]
    pub(super) addresses: [[u32; MOST_SLICES]; 2],
}

impl<'a, W> Slices<'a, W> {
    /// Takes from one to [`MOST_SLICES`] slices, each of a word at least. A number past the last slice goes round to
    /// the first.
    pub fn new(slices: impl Iterator<Item = &'a [W]> + Clone) -> Slices<'a, W> {
        let mut endless = slices.cycle();
        let slices: [&[W]; _] = std::array::from_fn(|_| endless.next().expect("there is a slice"));
        let last = |slice: &[W]| slice.len().checked_sub(1).expect("it has a word");
        Slices {
            slices,
            lasts: slices.map(|slice| last(slice).try_into().unwrap_or(u32::MAX)),
            #[cfg(target_arch = "x86_64")]
            addresses: [0, 32].map(|shift| slices.map(|slice| (slice.as_ptr().expose_provenance() >> shift) as u32)),
        }
    }
}
