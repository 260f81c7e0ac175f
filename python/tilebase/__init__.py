"""Exact, shortest answers to sliding and shift tile puzzles, from the same tables as the ``tilebase`` command.

Every function takes the command's options as keywords with the same values: ``goal``, ``size`` (``"WxH"``, width
first), ``blank``, ``time_limit``, ``threads``, ``tables`` and ``no_tables``. ``solve`` and ``check`` also take
``puzzle``, ``effort``, ``order``, ``notation`` and ``spell``, and ``check`` takes ``extract``.

A bad board raises ``InvalidBoard``, a bad option ``ValueError`` or ``TypeError``, and a damaged table ``OSError``.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _tilebase
from ._answers import Answer, Review
from ._tilebase import InvalidBoard

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._options import BoardLike, Options, TableOptions

__all__ = ["Answer", "InvalidBoard", "Review", "build", "check", "distances", "next_moves", "sample", "solve", "stats"]
__version__ = _tilebase.VERSION


def solve(board: BoardLike, **options: Unpack[Options]) -> Answer:
    """Solves one board of either puzzle, given as text, a list, nested lists or an array.

    >>> solve("2 3 4 1 5 x 7 6 8").moves
    'ldruullddrurdllurrd'
    >>> solve([[2, 1, 3], [4, 5, 6], [7, 8, 0]]).status
    'unsolvable'
    """
    return Answer(_tilebase.solve(board, options), board, options)


def check(board: BoardLike, moves: BoardLike, **options: Unpack[Options]) -> Review:
    """Judges an answer: letters, words, run lengths or tile numbers, as text or a list, or the word ``unsolvable``.

    >>> review = check("243156780", "lrluuldrdr")
    >>> review.verdict, review.excess, review.mistake_step
    ('longer', 2, 2)
    """
    return Review(*_tilebase.check(board, moves, options), board, options)


def distances(boards: ArrayLike, **options: Unpack[Options]) -> NDArray[np.int16]:
    """The fewest moves for each sliding board in an ``(n, cells)`` or ``(n, H, W)`` array of integers.

    -1 means unsolvable and nothing else: a board too large to solve raises ``ValueError``, and one that runs out of
    time ``TimeoutError``.

    >>> distances([[1, 2, 3, 4, 5, 6, 7, 0, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]]).tolist()
    [1, -1]
    """
    import numpy as np

    array = _as_boards(boards)
    out = np.empty(len(array), np.int16)
    _tilebase.distances(array, out, options)
    return out


def next_moves(boards: ArrayLike, **options: Unpack[Options]) -> NDArray[np.bool_]:
    """An ``(n, 4)`` array: whether up, down, left and right start a shortest solution. Takes what ``distances`` does.

    >>> next_moves([[2, 4, 3, 1, 5, 6, 7, 8, 0]]).tolist()
    [[True, False, True, False]]
    """
    import numpy as np

    array = _as_boards(boards)
    out = np.zeros((len(array), 4), np.bool_)
    _tilebase.next_moves(array, out, options)
    return out


def sample(
    n: int = 1,
    *,
    distance: int | str | None = None,
    all: bool = False,
    unsolvable: bool = False,
    seed: int | None = None,
    **options: Unpack[TableOptions],
) -> NDArray[np.uint8]:
    """An ``(n, H, W)`` array of different sliding boards, the ones that the command gives for the same seed.

    ``distance`` is a number, or a range such as ``"18..22"`` with both ends included. ``all`` lists every board at
    that distance. The draw is uniform, unless a distance is given for over 12 cells.

    >>> distances(sample(3, distance=20, seed=1)).tolist()
    [20, 20, 20]
    """
    if n < 0 or (seed is not None and not 0 <= seed < 2**64):
        raise ValueError("n must not be negative, and a seed is from 0 to 2**64 - 1")
    wanted = None if distance is None else str(distance)
    cells, height, width = _tilebase.sample(None if all else n, wanted, unsolvable, seed, options)
    return cells.reshape(-1, height, width)


def stats(**options: Unpack[TableOptions]) -> list[int]:
    """The number of boards at each distance from 0, for a ``size`` of up to 12 cells.

    >>> stats(size="2x2")
    [1, 2, 2, 2, 2, 2, 1]
    """
    return _tilebase.stats(options)


def build(*names: str, force: bool = False, **options: Unpack[TableOptions]) -> None:
    """Stores the fastest table for each size, such as ``"4x4"``, or for ``"shift"``. Later calls use it.

    With no names it builds ``3x3`` and ``shift``. A sound table is left alone, unless ``force``.
    """
    size = options.get("size")
    for name in names or ((size,) if size else ("3x3", "shift")):
        _tilebase.build(name, force, options)


def _as_boards(boards: ArrayLike) -> NDArray[Any]:
    """A view with three axes, copied only if the machine cannot read it where it is."""
    import numpy as np  # Here, so that the command starts without it.

    if np.ma.is_masked(boards):
        raise InvalidBoard("the array has masked cells")
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise InvalidBoard("the boards are not all of one shape") from error
    if array.shape[:1] == (0,) and array.ndim <= 3:
        return np.empty((0, 1, 9), np.uint8)
    if array.dtype.kind not in "iu":
        raise TypeError(f"boards must be integers, not {array.dtype}")
    if array.ndim not in (2, 3):
        raise InvalidBoard(f"boards must have the shape (n, cells) or (n, H, W), not {array.shape}")
    if not array.dtype.isnative or not array.flags.aligned:
        array = array.astype(array.dtype.newbyteorder("="))
    return array if array.ndim == 3 else array[:, np.newaxis]
