//! A board's width and height, and which cells are neighbours.

use std::fmt;

use super::moves::{Direction, Move};

/// The width and height of a board: at least 2 each, and at most 256 cells. Written `WxH`, width first.
///
/// ```
/// let size: tilebase::Size = "4x3".parse()?;
/// assert_eq!((size.width(), size.height()), (4, 3));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The eight-puzzle's size, and the colour shift puzzle's.
    pub const THREE_BY_THREE: Size = Size { width: 3, height: 3 };

    /// `None` if a side is under 2 or there would be over 256 cells.
    pub const fn new(width: usize, height: usize) -> Option<Size> {
        if width < 2 || height < 2 || width.saturating_mul(height) > MOST_CELLS {
            return None;
        }
        Some(Size { width: width as u8, height: height as u8 })
    }

    /// Cells in a row.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Cells in a column.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Width times height.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The size that a bare list of this many cells is taken to have. Four cells are not enough to tell, because they
    /// are also a row of the fifteen-puzzle.
    pub(crate) fn square(cells: usize) -> Option<Size> {
        Size::new(cells.isqrt(), cells.isqrt()).filter(|size| size.cells() == cells && cells >= 9)
    }

    pub(crate) fn transposed(self) -> Size {
        Size { width: self.height, height: self.width }
    }

    /// A cell's row and column.
    #[doc(hidden)]
    #[inline]
    pub fn place(self, cell: usize) -> (usize, usize) {
        (usize::from(cell as u8 / self.width), usize::from(cell as u8 % self.width))
    }

    /// The number of steps between two cells on an empty board.
    #[doc(hidden)]
    #[inline]
    pub fn steps(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    #[doc(hidden)]
    #[inline]
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (row, column) = self.place(cell);
        let inside = [row > 0, row + 1 < self.height(), column > 0, column + 1 < self.width()];
        inside[direction as usize].then(|| cell.wrapping_add_signed(self.offsets()[direction as usize]))
    }

    /// For each cell of the blank and each of these directions, the cell that it leads to, or the same cell at the
    /// border.
    pub(crate) fn neighbours<const CELLS: usize>(self, directions: [Direction; 4]) -> [[u8; 4]; CELLS] {
        let mut cells = [[0; 4]; _];
        for (cell, next) in cells[..self.cells()].iter_mut().enumerate() {
            *next = directions.map(|direction| self.neighbour(cell, direction).unwrap_or(cell) as u8);
        }
        cells
    }

    /// The row or column that a shift move turns, starting with the cell whose tile goes over the edge.
    #[inline]
    pub(crate) fn line(self, step: Move) -> Option<Segment> {
        let direction = step.direction();
        let number = usize::from(step.line()?) - 1;
        let (lines, length) =
            if direction.is_vertical() { (self.width(), self.height()) } else { (self.height(), self.width()) };
        let start = if direction.is_vertical() { number } else { number * self.width() };
        let first = start + [0, self.cells() - self.width(), 0, self.width() - 1][direction as usize];
        (number < lines).then_some(Segment { first, stride: -self.offsets()[direction as usize], length })
    }

    /// What a step in each direction adds to a cell's number.
    pub(crate) fn offsets(self) -> [isize; 4] {
        [-isize::from(self.width), isize::from(self.width), -1, 1]
    }
}

/// Cells in a straight line. Every move of either puzzle rotates the tiles of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub first: usize,
    pub stride: isize,
    pub length: usize,
}

impl Segment {
    #[inline(always)]
    pub fn cell(self, place: usize) -> usize {
        self.first.wrapping_add_signed(self.stride * place as isize)
    }

    /// Each cell, with the cell whose tile it gets when all go `steps` towards the first, and round. `steps` is less
    /// than the length.
    #[inline(always)]
    pub fn rotation(self, steps: usize) -> impl Iterator<Item = (usize, usize)> {
        let source =
            move |place: usize| if place + steps < self.length { place + steps } else { place + steps - self.length };
        (0..self.length).map(move |place| (self.cell(place), self.cell(source(place))))
    }

    /// Moves what is in the segment's cells `steps` places towards the first cell, and round.
    #[inline(always)]
    pub fn rotate<T: Copy>(self, cells: &mut [T], steps: usize) {
        for _ in 0..steps {
            let first = cells[self.first];
            (1..self.length).for_each(|place| cells[self.cell(place - 1)] = cells[self.cell(place)]);
            cells[self.cell(self.length - 1)] = first;
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Boards of up to this many cells are read, tested for solvability and checked.
pub const MOST_CELLS: usize = 256;
