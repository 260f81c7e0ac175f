from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeAlias

from ._options import Basics, Judgement

_Rows: TypeAlias = NDArray[Any] | list[str]
_Options: TypeAlias = Mapping[str, object]

VERSION: str
FIRST_CHARACTER: int

class InvalidBoard(ValueError): ...

class Labels:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...
    def columns(self) -> list[tuple[str, bool, list[Any]]]: ...

def solve(board: object, options: _Options) -> Basics: ...
def choices(board: object, options: _Options) -> tuple[str, int]: ...
def bounds(board: object, options: _Options, proved: int) -> tuple[str | None, int | None, int]: ...
def details(board: object, options: _Options, route: str) -> tuple[int | None, int | None, list[str]]: ...
def check(board: object, moves: str | None, options: _Options) -> tuple[Basics, Judgement, bool]: ...
def label(
    table: object,
    fields: list[str],
    column: str | None,
    answers: str | None,
    goal_column: str | None,
    options: _Options,
) -> Labels: ...
def distances(
    boards: _Rows, goals: _Rows | None, missing: int | None, out: NDArray[np.int16], options: _Options
) -> None: ...
def next_moves(
    boards: _Rows, goals: _Rows | None, missing: bool | None, columns: str, out: NDArray[np.bool_], options: _Options
) -> None: ...
def sample(
    count: int | None,
    distance: str | None,
    unsolvable: bool,
    each: bool,
    repeats: bool,
    seed: int | None,
    options: _Options,
) -> tuple[NDArray[np.uint16], int, int, list[str]]: ...
def stats(options: _Options) -> list[int]: ...
def build(name: str, force: bool, options: _Options) -> None: ...
def run_command(arguments: list[str]) -> int: ...
