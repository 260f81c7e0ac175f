"""Exact, shortest answers to sliding and shift tile puzzles, from the same tables as the ``tilebase`` command.

Every function takes the command's options as keywords with the same values: ``goal``, ``size`` (``"WxH"``, width
first), ``puzzle``, ``metric``, ``blank``, ``time_limit``, ``threads``, ``tables`` and ``no_tables``. ``solve``,
``check``, ``label`` and ``Game`` also take ``effort``, ``order``, ``notation``, ``spell`` and ``scramble``, and
``check`` and ``label`` take ``extract`` or ``answer_pattern``. ``solve``, ``distances`` and ``label``
take ``checkpoint``, a file that lets a call that was stopped go on.

A bad board raises ``InvalidBoard``, a bad option ``ValueError`` or ``TypeError``, and a damaged table ``OSError``.
"""

import importlib
from typing import TYPE_CHECKING, Union

from . import _tilebase
from ._answers import Answer, Review
from ._game import Game
from ._label import label
from ._options import BoardLike, Options, TableOptions, Unpack
from ._text import reply_as_text
from ._tilebase import InvalidBoard

if TYPE_CHECKING:
    from ._arrays import distances, next_moves, sample

__all__ = [
    "Answer",
    "Game",
    "InvalidBoard",
    "Review",
    "build",
    "check",
    "distances",
    "label",
    "next_moves",
    "sample",
    "solve",
    "stats",
]
__version__ = _tilebase.VERSION


def solve(board: BoardLike, **options: Unpack[Options]) -> Answer:
    """Solves one board of either puzzle, given as text, a list, nested lists or an array.

    >>> solve("2 3 4 1 5 x 7 6 8").moves
    'ldruullddrurdllurrd'
    >>> solve([[2, 1, 3], [4, 5, 6], [7, 8, 0]]).status
    'unsolvable'
    """
    return Answer(_tilebase.solve(board, options), board, options)


def check(board: BoardLike, moves: Union[BoardLike, float, None], **options: Unpack[Options]) -> Review:
    """Judges an answer: letters, words, run lengths or tile numbers, as text or a list, or the word ``unsolvable``.

    ``None`` and NaN are ``unreadable``. It warns of an answer that would be right in another notation.

    >>> review = check("243156780", "lrluuldrdr")
    >>> review.verdict, review.excess, review.mistake_step
    ('longer', 2, 2)
    """
    return Review(*_tilebase.check(board, reply_as_text(moves), options), board, options)


def stats(**options: Unpack[TableOptions]) -> list[int]:
    """The number of boards at each distance from 0, for a ``size`` of up to 12 cells, or any to ``max_distance``.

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


def __getattr__(name: str) -> object:
    """Imports NumPy only when a call that needs it is wanted, so that the command starts without it."""
    if name not in __all__:
        raise AttributeError(f"module 'tilebase' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module("._arrays", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
