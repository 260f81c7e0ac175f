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


def slides(walls: NDArray[np.bool_], is_multi: bool) -> Moves:
    """The blank's directions in turn, each with its lengths from one step. ``walls`` has the board's shape."""
    height, width = walls.shape
    longest = {way: (height if rows else width) - 1 if is_multi else 1 for way, (rows, _) in STEPS.items()}
    runs = [(way, length) for way in STEPS for length in range(1, longest[way] + 1)]
    cells = height * width
    sources = np.tile(np.arange(cells).astype(np.uint8), (cells, len(runs), 1))
    blanks = np.tile(np.arange(cells)[:, np.newaxis], len(runs))
    for blank, move in np.ndindex(blanks.shape):
        way, length = runs[move]
        rows, columns = STEPS[way]
        is_inside = 0 <= blank // width + rows * length < height and 0 <= blank % width + columns * length < width
        line = blank + (rows * width + columns) * np.arange(length + 1)
        if is_inside and not walls.flat[line].any():
            sources[blank, move, line] = np.roll(line, -1)
            blanks[blank, move] = line[-1]
    return Moves([way * length for way, length in runs], sources, blanks != np.arange(cells)[:, np.newaxis], blanks)


class TileMoves(NamedTuple):
    """The moves among several blanks: the tiles in turn, each with the four ways that it may go."""

    # A tile takes a step just as a lone blank would.
    steps: Moves
    # Where the tiles come once a flat board is sorted: after the blanks, and before the walls.
    tiles: slice

    def are_legal(self, boards: NDArray[Any]) -> NDArray[np.bool_]:
        destinations = self.steps.blanks[self._cells(boards)].reshape(len(boards), -1)
        return np.asarray(np.take_along_axis(boards, destinations, axis=1) == 0)

    def play(self, boards: NDArray[Any], moves: NDArray[Any]) -> NDArray[Any]:
        each = np.arange(len(boards))
        tiles, ways = np.divmod(moves, len(STEPS))
        moved = self.steps.play(boards, self._cells(boards)[each, tiles], ways)
        return np.where(self.are_legal(boards)[each, moves, np.newaxis], moved, boards)

    def _cells(self, boards: NDArray[Any]) -> NDArray[np.intp]:
        return boards.argsort(axis=1)[:, self.tiles]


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
