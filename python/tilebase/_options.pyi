from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from numpy.typing import NDArray
from typing_extensions import TypeAlias

BoardLike: TypeAlias = str | int | Sequence[Any] | NDArray[Any]

class TableOptions(TypedDict, total=False):
    goal: BoardLike | None
    size: str | None
    blank: str | int | None
    time_limit: float | None
    max_distance: int | Literal["none"] | None
    threads: int | None
    tables: str | PathLike[str] | None
    no_tables: bool

class Options(TableOptions, total=False):
    puzzle: Literal["slide", "shift"] | None
    effort: Literal["quick", "normal", "thorough"] | None
    extract: bool
    order: str | None
    notation: Literal["blank", "tile", "numbers"] | None
    spell: Literal["lower", "upper", "words", "runs"] | None
