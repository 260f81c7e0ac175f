"""A puzzle's moves as permutations of its cells, for code that plays them on arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The rows and the columns of a step: up, down, left, right. That is the order of the columns of `next_moves`.
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


class Moves(NamedTuple):
    """Each array's first axes are the blank's cell and the move. A shift board counts as having its blank in cell 0."""

    # As tilebase writes them.
    names: list[str]
    # For each cell, the cell whose tile it gets. An illegal move changes nothing.
    sources: NDArray[np.uint8]
    is_legal: NDArray[np.bool_]
    # The blank's cell after the move.
    blanks: NDArray[np.intp]

    def play(self, boards: NDArray[Any], blanks: NDArray[np.intp], moves: NDArray[Any]) -> NDArray[Any]:
        """Makes one move on each flat board."""
        first_cells = np.arange(0, boards.size, boards.shape[1])[:, np.newaxis]
        return np.asarray(boards.take(self.sources[blanks, moves] + first_cells))


def slides(height: int, width: int, is_multi: bool) -> Moves:
    """The blank's directions in turn, each with its lengths from one step."""
    longest = {way: (height if rows else width) - 1 if is_multi else 1 for way, (rows, _) in STEPS.items()}
    runs = [(way, length) for way in STEPS for length in range(1, longest[way] + 1)]
    cells = height * width
    sources = np.tile(np.arange(cells).astype(np.uint8), (cells, len(runs), 1))
    blanks = np.tile(np.arange(cells)[:, np.newaxis], len(runs))
    for blank, move in np.ndindex(blanks.shape):
        way, length = runs[move]
        rows, columns = STEPS[way]
        if 0 <= blank // width + rows * length < height and 0 <= blank % width + columns * length < width:
            line = blank + (rows * width + columns) * np.arange(length + 1)
            sources[blank, move, line] = np.roll(line, -1)
            blanks[blank, move] = line[-1]
    return Moves([way * length for way, length in runs], sources, blanks != np.arange(cells)[:, np.newaxis], blanks)


def shifts(height: int, width: int, is_multi: bool) -> Moves:
    """The rows and then the columns in turn, each with its different turns the short way round."""
    grid = np.arange(height * width).reshape(height, width)
    names = []
    sources = []
    # A step to the left or up takes each tile towards the line's first cell. Half a turn goes left or down.
    for lines, ways in ((grid, [("L", -1), ("R", 1)]), (grid.T, [("D", 1), ("U", -1)])):
        for number, line in enumerate(lines, 1):
            for (way, sign), room in zip(ways, (len(line) // 2, (len(line) - 1) // 2)):
                for length in range(1, (room if is_multi else min(room, 1)) + 1):
                    names.append(" ".join([f"{way}{number}"] * length))
                    sources.append(grid.flatten())
                    sources[-1][line] = np.roll(line, sign * length)
    shape = (1, len(names))
    return Moves(names, np.array([sources], np.uint8), np.ones(shape, np.bool_), np.zeros(shape, np.intp))
