//! What a node keeps of each of its views, and which views it keeps.
//!
//! A view's *slack* at a node is how far its sum is under the moves that are left. No move raises it, and a view rules
//! a move out only once it has none. Most nodes have no slack in their tightest view, and few have more than two. Below
//! such a node a looser view seldom rules anything out, so it is dropped, and looking it up is saved.

/// Every node keeps this many views, if there are so many. They are its *front* ones.
pub(super) const FRONT: usize = 4;
/// The number of views that a node keeps in all, if the tightest has a slack of 0, 2, 4 or 6. With more, it keeps every
/// one.
const VIEWS_KEPT: [usize; 4] = [FRONT, FRONT, 8, 16];

/// From the top: a byte for a view's sum, a byte for its number, and two bits for each of its patterns' values.
///
/// A move changes a value by exactly one, up or down. Those two values differ in bit 1, which is the bit that is
/// stored. So a value is kept as its bit 1, above what that bit will be if it rises.
pub(super) type Tally = u32;

const SUM: u32 = 24;
const VIEW: u32 = 16;

/// The tally of a view whose patterns have these values. `None` if the sum is too large for any board that has tables.
pub(super) fn tally(view: u8, values: impl Iterator<Item = u8>) -> Option<Tally> {
    let mut sum = 0u8;
    let mut bits = 0;
    for (pattern, value) in values.enumerate() {
        sum = sum.checked_add(value)?;
        bits |= u32::from(value & 2 | value.wrapping_add(1) >> 1 & 1) << (2 * pattern);
    }
    Some(u32::from(sum) << SUM | u32::from(view) << VIEW | bits)
}

#[inline(always)]
pub(super) fn sum(tally: Tally) -> u32 {
    tally >> SUM
}

#[inline(always)]
pub(super) fn view(tally: Tally) -> u32 {
    tally >> VIEW & 255
}

/// The tally after a move of one of the view's patterns. That pattern's two bits are a Gray code, so just one of them
/// changes.
#[inline(always)]
pub(super) fn after(tally: Tally, pattern: u32, stored_bit: u32) -> Tally {
    let place = 2 * pattern % 32;
    let differences = tally >> place ^ stored_bit.wrapping_neg();
    let changed = 1 + (differences >> 1 & 1);
    let has_fallen = differences & 1;
    (tally ^ changed << place).wrapping_add(1 << SUM).wrapping_sub(has_fallen << (SUM + 1))
}

/// The tallies that are worth keeping if a sum may be up to `most`, the tightest first. None are if any sum is larger.
#[inline(always)]
pub(super) fn tightest(tallies: &mut [Tally], most: u32) -> &[Tally] {
    tallies.sort_unstable_by(|one, other| other.cmp(one));
    let kept =
        most.checked_sub(sum(tallies[0])).map_or(0, |slack| *VIEWS_KEPT.get(slack as usize / 2).unwrap_or(&usize::MAX));
    &tallies[..kept.min(tallies.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bit_tells_whether_a_value_went_up_or_down() {
        let with = |value| tally(9, [3, value, 6].into_iter()).unwrap();
        for before in 1..200 {
            for next in [before - 1, before + 1] {
                assert_eq!(after(with(before), 1, u32::from(next) >> 1 & 1), with(next));
            }
        }
    }
}
