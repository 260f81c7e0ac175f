"""The types of arguments and results. They are real at run time, for tools that read type hints."""

import sys
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Optional, Protocol, TypedDict, Union

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack


class Array(Protocol):
    """NumPy's, or one like it."""

    def tolist(self) -> Any: ...


BoardLike = Union[str, int, Sequence[Any], Array]
# The extension's tuples of fields.
# Basics are the status, distance, moves, board and lower bound, and then any other route with its length.
Basics = tuple[Any, ...]
Judgement = tuple[
    str, Optional[int], Optional[int], Optional[int], Optional[int], Optional[int], Optional[str], Optional[str]
]


class Detour(TypedDict):
    """An answer's moves from ``first`` to ``last``, counted from 1, and fewer that would do instead."""

    first: int
    last: int
    moves: str


class TableOptions(TypedDict, total=False):
    goal: Optional[BoardLike]
    size: Optional[str]
    puzzle: Optional[Literal["slide", "shift"]]
    metric: Optional[Literal["single", "multi"]]
    blank: Union[str, int, None]
    blanks: Optional[int]
    wall: Union[str, int, None]
    time_limit: Optional[float]
    max_distance: Union[int, Literal["none"], None]
    threads: Optional[int]
    tables: Union[str, PathLike[str], None]
    no_tables: bool


class Options(TableOptions, total=False):
    checkpoint: Union[str, PathLike[str], None]
    effort: Optional[Literal["quick", "normal", "thorough"]]
    extract: bool
    answer_pattern: Optional[str]
    scramble: bool
    order: Optional[str]
    notation: Optional[Literal["blank", "tile", "numbers", "lines", "loopover"]]
    spell: Optional[Literal["lower", "upper", "words", "runs"]]
