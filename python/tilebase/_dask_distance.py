"""Shares one board's exact search among the workers of a Dask cluster.

It makes the first few moves in every way. The board is within some bound just if one of the boards that result is
within that bound less those moves, and each of those is an ordinary search for one worker.
"""

from __future__ import annotations

import numpy as np
from distributed import Client, as_completed

from . import _tilebase
from ._answers import Answer
from ._arrays import distances
from ._moves import shifts, slides
from ._options import BoardLike, Options, Unpack

# Searches are very uneven, so each of the cluster's threads gets about this many.
BOARDS_FOR_A_THREAD = 100
# A board that one thread solves in this time is not worth sharing.
SECONDS_ALONE = 0.3
# A route that is within this many passes of the lower bound is likely to be a shortest one.
PASSES_SKIPPED = 3
BEYOND_THE_BOUND = -2


def distance(client: Client, board: BoardLike, **options: Unpack[Options]) -> int | None:
    """The fewest moves that solve the board, however long that takes, or ``None`` if it has no solution.

    The options are the rules', such as ``goal`` and ``metric``. Each task has one thread, unless ``threads`` is given.
    """
    for name in ("time_limit", "max_distance", "checkpoint", "blank"):
        if options.get(name) not in (None, "none"):
            raise TypeError(f"a shared search takes no `{name}`")
    options = {"threads": 1, **options}
    board, lower, upper = client.submit(_first_look, board, options, pure=False).result()
    if lower is None or upper is None:
        return None
    if lower == upper:
        return upper

    options.pop("scramble", None)
    threads = max(1, sum(client.nthreads().values()))
    depth, boards = _after_first_moves(board, options, BOARDS_FOR_A_THREAD * threads, most_moves=lower)
    has_parity = options.get("puzzle") != "shift" and options.get("metric") != "multi"
    step = 2 if has_parity else 1
    # For each of those boards, no solution through it is shorter.
    proved = dict.fromkeys(boards, lower)
    while (lower := min(proved.values())) < upper:
        skips_ahead = has_parity and upper - lower <= PASSES_SKIPPED * step
        bound = upper - 1 if skips_ahead else min(lower + step, upper) - 1
        open_boards = [own for own in boards if proved[own] <= bound]
        tasks = client.map(_within, open_boards, bound=bound - depth, options=options, pure=False)
        try:
            boards_of_tasks = dict(zip(tasks, open_boards))
            for task, left in as_completed(tasks, with_results=True):
                proved[boards_of_tasks[task]] = bound + 1 if left == BEYOND_THE_BOUND else depth + left
                if left != BEYOND_THE_BOUND:
                    # The others now need only a lower bound, which is far less work.
                    upper = depth + left
                    break
        finally:
            client.cancel(tasks)
    return int(upper)


def _first_look(board: BoardLike, options: Options) -> tuple[str, int | None, int | None]:
    """The board as understood, and its bounds."""
    briefly: Options = {**options, "max_distance": "none", "time_limit": SECONDS_ALONE}
    answer = Answer(_tilebase.solve(board, briefly), board, briefly)
    return answer.board, answer.lower, answer.upper


def _within(board: str, bound: int, options: Options) -> int:
    bounded: Options = {**options, "max_distance": bound}
    return int(distances([board], missing=BEYOND_THE_BOUND, **bounded)[0])


def _after_first_moves(board: str, options: Options, fewest: int, most_moves: int) -> tuple[int, list[str]]:
    """The first number of moves after which there are so many different boards, and those boards."""
    rows = [row.split() for row in board.split("/")]
    height, width = len(rows), len(rows[0])
    is_sliding = options.get("puzzle") != "shift"
    moves = (slides if is_sliding else shifts)(height, width, options.get("metric") == "multi")
    cells = tuple(cell for row in rows for cell in row)
    blank = next(place for place, cell in enumerate(cells) if cell in ("0", "_")) if is_sliding else 0

    layer = {cells: blank}
    seen = set(layer)
    depth = 0
    while len(layer) < fewest and depth < most_moves:
        parents, layer = layer, {}
        for parent, blank in parents.items():
            for move in np.flatnonzero(moves.is_legal[blank]):
                child = tuple(parent[source] for source in moves.sources[blank, move])
                if child not in seen:
                    seen.add(child)
                    layer[child] = moves.blanks[blank, move]
        depth += 1
    row_starts = range(0, height * width, width)
    return depth, ["/".join(" ".join(own[start : start + width]) for start in row_starts) for own in layer]
