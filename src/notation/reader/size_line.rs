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

impl SizeLine {
    /// The widths that the grid below could have.
    #[cfg(front_end)]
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
