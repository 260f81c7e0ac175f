"""Takes the boards of an array call, in whatever container, to rows that the extension reads."""

import math
from typing import Any, NamedTuple, Optional, Union

import numpy as np
from numpy.typing import NDArray

from . import _tilebase
from ._options import Options
from ._tensors import unfold_tensors
from ._text import as_text
from ._tilebase import InvalidBoard

MOST_CELLS = 256
# No cell or row is written in this many characters, and any board of over four cells is.
SHORTEST_TEXT = 6

# Texts, or integers as (n, H, W), or as (n, 1, cells) if the boards show no rows.
Rows = Union[NDArray[Any], list[str]]


class Question(NamedTuple):
    boards: Rows
    goals: Optional[Rows]
    # Of the answers.
    shape: tuple[int, ...]


def read_rows(boards: object, options: Options) -> Question:
    """If there is a goal for each board, it is taken out of the options."""
    rows, shape = _as_rows(boards, options.get("size"))
    goal = options.get("goal")
    if goal is None or isinstance(goal, (str, int)) or _is_one_goal(goal, rows, options):
        return Question(rows, None, shape)
    goals, goal_shape = _as_rows(options.pop("goal"), options.get("size"))
    if goal_shape != shape:
        raise InvalidBoard(f"the goals must be one board, or have the boards' leading shape {shape}, not {goal_shape}")
    return Question(rows, goals, shape)


def _is_one_goal(goal: Any, rows: Rows, options: Options) -> bool:
    if not hasattr(goal, "__len__"):
        return True
    if len(goal) > MOST_CELLS or (len(goal) == len(rows) == 0):
        return False
    try:
        _tilebase.details(rows[0] if len(rows) > 0 else goal, options, "")
    except (InvalidBoard, TypeError):
        # A flat list of numbers can be nothing else, so what is wrong with it is for the call to say.
        return all(isinstance(cell, (int, np.integer)) and cell <= MOST_CELLS for cell in goal)
    return True


def _as_rows(boards: object, size: Optional[str]) -> tuple[Rows, tuple[int, ...]]:
    """The rows, copied only if the machine cannot read them where they are, and their leading shape."""
    array = _as_array(boards)
    if array.shape[:1] == (0,) and array.ndim <= 3:
        return np.empty((0, 1, 9), np.uint8), (0,)
    is_packed = array.ndim == 1 and array.dtype.kind in "iu" and array.max() > MOST_CELLS
    if array.ndim > 0 and (array.dtype.kind in "OSUT" or is_packed):
        first = array.flat[0] if array.size > 0 else None
        if isinstance(first, (str, bytes)) and len(first) >= SHORTEST_TEXT:
            return [as_text(board) or "" for board in array.ravel().tolist()], array.shape
        return [as_text(board) or "" for board in array.tolist()], array.shape[:1]
    if array.dtype.kind not in "iu":
        raise TypeError(f"boards must be whole numbers or strings, not {array.dtype}")
    if array.ndim < 2:
        raise InvalidBoard(f"boards must have the shape (..., cells) or (..., H, W), not {array.shape}")
    if not array.dtype.isnative or not array.flags.aligned:
        array = array.astype(array.dtype.newbyteorder("="))
    if _has_flat_boards(array, size):
        array = array[..., np.newaxis, :]
    shape = array.shape[:-2]
    return array.reshape(math.prod(shape), *array.shape[-2:]), shape


def _as_array(boards: object) -> NDArray[Any]:
    """Integers, if the boards are all numbers and of one shape."""
    if np.ma.is_masked(boards):
        raise InvalidBoard("the array has masked cells")
    try:
        array = np.asarray(unfold_tensors(boards))
    except ValueError as error:
        raise InvalidBoard("the boards are not all of one shape") from error
    # A column of lists is an array of objects, and so is each row of a column of nested lists.
    while array.dtype.kind == "O" and array.size > 0 and not isinstance(array.flat[0], (str, bytes)):
        try:
            stacked = np.array(array.tolist())
        except ValueError:
            break
        if stacked.dtype.kind not in "iuf" and stacked.ndim == array.ndim:
            break
        array = stacked
    if array.dtype.kind != "f":
        return array
    # NaN is how a nullable column has no value, which is the blank.
    array = np.where(np.isnan(array), -1, array)
    if not np.all((array == np.round(array)) & (np.abs(array) < 2.0 ** np.finfo(array.dtype).nmant)):
        raise TypeError(f"boards must be whole numbers, and these {array.dtype} are not")
    return array.astype(np.int64)


def _has_flat_boards(array: NDArray[Any], size: Optional[str]) -> bool:
    """Whether the last axis is a whole board. A row of a board that has several is too short for its largest tile."""
    cells = array.shape[-1]
    if array.ndim == 2:
        return True
    if array.shape[-2] == 1 or cells > MOST_CELLS or array.size == 0:
        return False
    could_be_board = size is not None or (cells >= 9 and math.isqrt(cells) ** 2 == cells)
    return could_be_board and bool(array[(0,) * (array.ndim - 2)].max() <= cells)
