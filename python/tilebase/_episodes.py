"""Many boards in play at once, which is all that the environments have in common."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import distances, sample
from ._moves import STEPS, TileMoves, shifts, slides
from ._options import TableOptions

Array = NDArray[Any]

# The distance of a board that has strayed beyond the search's reach.
UNKNOWN = -2
# A draw costs more than its boards do, so each makes enough to start every board this many times.
STARTS_IN_A_DRAW = 8
WALL = "="


def _rank(symbol: str) -> tuple[bool, float, str]:
    """Numbers come first, by their values, and a wall comes last."""
    return symbol == WALL, int(symbol) if symbol.isdecimal() else np.inf, symbol


class Episodes:
    """``boards`` has each one's tiles in reading order. Letters are numbered from 1 in the order of ``symbols``."""

    def __init__(self, count: int, distance: int | str | range, options: TableOptions) -> None:
        if options.get("blank") is not None:
            raise TypeError("an environment takes no `blank`: write the goal's blank as 0")
        if options.get("wall") is not None:
            raise TypeError("an environment takes no `wall`: write the goal's walls as =")
        self._distance = distance
        self._options = options
        one_of_each = sample(1, distance=distance, each=True, seed=0, **options)
        self.shape: tuple[int, ...] = one_of_each.shape[1:]
        self._slides = options.get("puzzle") != "shift"
        is_multi = options.get("metric") == "multi"
        walls = one_of_each[0].astype(str) == WALL
        self._moves = slides(walls, is_multi) if self._slides else shifts(self.shape[0], self.shape[1], is_multi)
        has_letters = one_of_each.dtype.kind == "U"
        self.symbols = np.array(["_", *sorted(set(one_of_each[0].flat) - {"_"}, key=_rank)]) if has_letters else None

        self.move_names = self._moves.names
        self._tile_moves = None
        in_order = np.sort(self._numbered(one_of_each[:1])[0])
        blanks = int(np.count_nonzero(in_order == 0))
        if self._slides and blanks > 1:
            self._tile_moves = TileMoves(self._moves, slice(blanks, int(np.count_nonzero(~walls))))
            tiles = (in_order if self.symbols is None else self.symbols[in_order])[self._tile_moves.tiles]
            self.move_names = [f"{tile}{way}" for tile in tiles for way in STEPS]

        self._start_distances = np.arange(len(one_of_each)) + distances(one_of_each[:1], **options)[0]
        if not self._start_distances.any():
            raise ValueError("an episode cannot start solved: give a distance of 1 or more")
        self.boards = np.repeat(self._numbered(one_of_each[:1]), count, axis=0)
        self.blanks = np.zeros(count, np.intp)
        self.distances = np.zeros(count, np.int16)
        self.forget_spares()

    def forget_spares(self) -> None:
        """After this, the starts depend only on the random numbers to come."""
        self._spare_boards = self.boards[:0]
        self._spare_distances = self.distances[:0]

    def start(self, which: NDArray[np.intp], random: np.random.Generator) -> None:
        count = len(which)
        if len(self._spare_boards) < count:
            self._draw_spares(random)
        self.boards[which], self._spare_boards = self._spare_boards[:count], self._spare_boards[count:]
        self.distances[which], self._spare_distances = self._spare_distances[:count], self._spare_distances[count:]
        if self._slides:
            self.blanks[which] = self.boards[which].argmin(axis=1)

    def _draw_spares(self, random: np.random.Generator) -> None:
        each = -(-STARTS_IN_A_DRAW * len(self.boards) // np.count_nonzero(self._start_distances))
        seed = int(random.integers(2**63))
        boards = sample(int(each), distance=self._distance, each=True, repeats=True, seed=seed, **self._options)
        own_distances = np.repeat(self._start_distances, each)
        order = random.permutation(np.flatnonzero(own_distances))
        self._spare_boards = self._numbered(boards[order])
        self._spare_distances = own_distances[order].astype(np.int16)

    def _numbered(self, boards: Array) -> Array:
        flat = boards.reshape(len(boards), -1)
        if self.symbols is None:
            return flat
        return np.asarray((flat[..., np.newaxis] == self.symbols).argmax(axis=-1).astype(np.uint8))

    def step(self, actions: Array) -> Array:
        """Gives the fall in each distance, which is 0 if the new one is unknown."""
        is_in_range = actions.dtype.kind in "iu" and actions.min() >= 0 and actions.max() < len(self.move_names)
        if not is_in_range or actions.shape != self.blanks.shape:
            raise ValueError(f"each board needs one action, a whole number from 0 to {len(self.move_names) - 1}")
        if self._tile_moves:
            self.boards = self._tile_moves.play(self.boards, actions)
        else:
            self.boards = self._moves.play(self.boards, self.blanks, actions)
            self.blanks = self._moves.blanks[self.blanks, actions]
        before = self.distances
        self.distances = distances(self._as_written(), missing=UNKNOWN, **self._options)
        return np.where((self.distances == UNKNOWN) | (before == UNKNOWN), 0.0, before - self.distances)

    def _as_written(self) -> Array:
        grids = self.boards.reshape(-1, *self.shape)
        return grids if self.symbols is None else np.asarray(self.symbols[grids])

    def observations(self) -> Array:
        return self.boards.reshape(-1, *self.shape).copy()

    def action_masks(self) -> Array:
        """As Gymnasium's spaces take them."""
        if self._tile_moves:
            return self._tile_moves.are_legal(self.boards).view(np.int8)
        return np.asarray(self._moves.is_legal.view(np.int8).take(self.blanks, axis=0))

    def pictures(self) -> tuple[str, ...]:
        """Each board as lines of text, with a stop for its blank."""
        words = self._as_written().astype(str)
        if self._slides:
            words[self.observations() == 0] = "."
        aligned = np.char.rjust(words, int(np.char.str_len(words).max()))
        return tuple("".join(" ".join(row) + "\n" for row in board) for board in aligned)
