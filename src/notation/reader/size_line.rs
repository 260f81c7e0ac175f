//! A line above a grid that gives its size.

use crate::puzzle::size::Size;

/// What a line of one or two words could say about the size of a grid below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeLine {
    /// `3`
    Side(usize),
    /// `4 3`, in either order.
    Pair(usize, usize),
    /// `4x3`
    Spelled(Size),
}

/// The size that two lines above a grid give, where they are its number of tiles and then `-1`. Some courses say so that
/// the blank is last in the goal.
pub(crate) fn size_of_count(count: &[u8], below: &[u8]) -> Option<Size> {
    square_with_tiles(count).filter(|_| below.trim_ascii() == b"-1")
}

/// The square board that has as many tiles as this line says.
pub(crate) fn square_with_tiles(line: &[u8]) -> Option<Size> {
    let digits = Some(line.trim_ascii()).filter(|digits| digits.len() <= 3)?;
    Size::square(usize::from(str::from_utf8(digits).ok()?.parse::<u8>().ok()?) + 1)
}

/// The size in `3x3m2`, which is how the game Sixteen starts the ID of a shift board that is shuffled by two moves.
pub(super) fn size_of_sixteen(label: &str) -> Option<Size> {
    let (size, moves) = label.split_once(['m', 'M'])?;
    moves.parse::<u32>().ok().and(size.parse().ok())
}

impl SizeLine {
    /// The widths that the grid below could have.
    pub fn widths(self) -> [usize; 2] {
        match self {
            SizeLine::Side(side) => [side; 2],
            SizeLine::Pair(a, b) => [a, b],
            SizeLine::Spelled(size) => [size.width(), size.height()],
        }
    }

    /// The size, if it goes with a next line of this many cells. Otherwise the line is a row like any other.
    pub fn above(self, cells: usize, is_packed: bool) -> Option<Size> {
        let (a, b) = match self {
            SizeLine::Side(side) => (side, side),
            SizeLine::Pair(a, b) if a == b || cells > 2 => (a, b),
            SizeLine::Spelled(size) if cells == size.cells() => return Some(size),
            SizeLine::Spelled(size) if size.width() == size.height() || !is_packed => (size.width(), size.height()),
            _ => return None,
        };
        if cells == a { Size::new(a, b) } else { Size::new(b, a).filter(|_| cells == b) }
    }
}
