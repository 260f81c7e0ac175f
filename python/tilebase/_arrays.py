"""The calls that give NumPy arrays."""

from collections.abc import Sequence
from typing import Any, Optional, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _tilebase
from ._options import Options, TableOptions, Unpack
from ._rows import read_rows


def distances(boards: ArrayLike, *, missing: Optional[int] = None, **options: Unpack[Options]) -> NDArray[np.int16]:
    """The fewest moves for each board in an array or a column, in the shape of its leading axes.

    ``goal`` may have a goal for each board. -1 means unsolvable. A board too far to solve raises ``ValueError``, and
    one that runs out of time ``TimeoutError``, unless ``missing`` gives a number for them.

    >>> distances([[1, 2, 3, 4, 5, 6, 7, 0, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]]).tolist()
    [1, -1]
    """
    if missing is not None and not -(2**15) <= missing < 2**15:
        raise ValueError("missing must be an integer that fits in 16 bits")
    rows, goals, shape = read_rows(boards, options)
    out = np.empty(len(rows), np.int16)
    _tilebase.distances(rows, goals, missing, out, options)
    return out.reshape(shape)


def next_moves(
    boards: ArrayLike, *, columns: Sequence[str] = "udlr", missing: Optional[bool] = None, **options: Unpack[Options]
) -> NDArray[np.bool_]:
    """For each sliding board, whether each of the four directions in ``columns`` starts a shortest solution.

    It takes what ``distances`` does. With ``missing``, a board that has no exact answer gets that four times.

    >>> next_moves([[2, 4, 3, 1, 5, 6, 7, 8, 0]]).tolist()
    [[True, False, True, False]]
    """
    if missing not in (None, False, True):
        raise ValueError("missing must be True or False")
    rows, goals, shape = read_rows(boards, options)
    out = np.zeros((len(rows), 4), np.bool_)
    letters = "".join(direction[:1] for direction in columns)
    _tilebase.next_moves(rows, goals, None if missing is None else bool(missing), letters, out, options)
    return out.reshape(*shape, 4)


def sample(
    n: int = 1,
    *,
    distance: Union[int, str, range, None] = None,
    all: bool = False,
    unsolvable: bool = False,
    each: bool = False,
    repeats: bool = False,
    at_most: bool = False,
    seed: Optional[int] = None,
    **options: Unpack[TableOptions],
) -> NDArray[Any]:
    """An ``(n, H, W)`` array of different boards, the ones that the command gives for the same seed.

    Tiles are ``uint8`` where they fit, and strings if the goal has letters or walls. A shift board has symbols,
    never colours.

    ``distance`` is a number, a ``range``, or text such as ``"18..22"`` with both ends included. ``all`` lists every
    board at that distance. ``each`` draws ``n`` at each distance of the range, nearest first. With ``repeats`` a board
    may come again, and ``at_most`` gives all that there are where those are fewer. The draw is exactly uniform, but
    beyond 64 moves on 4×4, and 54 on 5×5.

    >>> distances(sample(3, distance=20, seed=1)).tolist()
    [20, 20, 20]
    """
    if n < 0 or (seed is not None and not 0 <= seed < 2**64):
        raise ValueError("n must not be negative, and a seed is from 0 to 2**64 - 1")
    flags = [unsolvable, each, repeats, at_most]
    count = None if all else n
    cells, height, width, others = _tilebase.sample(count, _as_distances(distance), flags, seed, options)
    return _as_tiles(cells, others, options.get("puzzle") != "shift").reshape(-1, height, width)


def _as_distances(distance: Union[int, str, range, None]) -> Optional[str]:
    if not isinstance(distance, range):
        return None if distance is None else str(distance)
    if not distance or (len(distance) > 1 and distance.step != 1):
        raise ValueError(f"distance must be a range of one or more numbers in a row, not {distance}")
    return f"{distance[0]}..{distance[-1]}"


def _as_tiles(symbols: NDArray[np.uint16], others: list[str], has_blank: bool) -> NDArray[Any]:
    largest = int(symbols.max(initial=0))
    if largest < _tilebase.FIRST_CHARACTER:
        return symbols.astype(np.uint8) if largest < 256 else symbols
    numbers = ["_" if has_blank else "0", *map(str, range(1, _tilebase.FIRST_CHARACTER))]
    return np.array([*numbers, *others])[symbols]
