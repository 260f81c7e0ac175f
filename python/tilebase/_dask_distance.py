"""Shares one board's exact search among the workers of a Dask cluster.

A *pass* looks for a solution that is as short as the lower bound, and raises the bound if there is none. Each task
takes a *share* of the pass: the paths that start with certain moves.
"""

from __future__ import annotations

from typing import NamedTuple

from distributed import Client, as_completed

from . import _tilebase
from ._answers import Answer
from ._options import BoardLike, Options, Unpack

# A task that has started cannot be cancelled, so each of the cluster's threads gets this many short ones.
SHARES_FOR_A_THREAD = 16
# A board that one thread solves in this time is not worth sharing.
SECONDS_ALONE = 0.3
# Both ends are tried at a bound this many moves lower, which is a small fraction of the work.
MOVES_UNDER_A_TRIAL = 8
# A pass has about this many times the nodes of the one before.
GROWTH = 8


class _Share(NamedTuple):
    number: int
    shares: int
    bound: int
    is_from_goal: bool


class _Result(NamedTuple):
    is_solved: bool
    moves: int
    """The distance, or else the lower bound that holds if no other share has one."""
    nodes: int


def distance(client: Client, board: BoardLike, **options: Unpack[Options]) -> int | None:
    """The fewest moves that solve the board, however long that takes, or ``None`` if it has no solution.

    The options are the rules', such as ``goal`` and ``metric``. Each task has one thread, unless ``threads`` is given.
    """
    for name in ("time_limit", "max_distance", "checkpoint"):
        if options.get(name) not in (None, "none"):
            raise TypeError(f"a shared search takes no `{name}`")
    options = {"threads": 1, **options}
    lower, is_solved = client.submit(_first_look, board, options, pure=False).result()
    if lower is None or is_solved:
        return lower

    count = SHARES_FOR_A_THREAD * max(1, sum(client.nthreads().values()))
    nodes = 0
    uppers = set()
    while lower not in uppers:
        trials = [_Share(0, 1, max(0, lower - MOVES_UNDER_A_TRIAL), end) for end in (False, True)]
        from_board, from_goal = client.gather(client.map(_search, trials, board=board, options=options, pure=False))
        shares = [_Share(number, count, lower, from_goal.nodes < from_board.nodes) for number in range(count)]
        # Once the bound reaches the length of a route, the last and largest pass is needless.
        route = client.submit(_route_length, board, options, nodes * GROWTH, pure=False)
        is_solved, lower, nodes = _run_pass(client, board, options, shares)
        uppers.add(lower if is_solved else route.result())
    return lower


def _run_pass(client: Client, board: BoardLike, options: Options, shares: list[_Share]) -> _Result:
    tasks = client.map(_search, shares, board=board, options=options, pure=False)
    try:
        results: list[_Result] = []
        for _, result in as_completed(tasks, with_results=True):
            results.append(result)
            if result.is_solved:
                return results[-1]
        return _Result(False, min(result.moves for result in results), sum(result.nodes for result in results))
    finally:
        client.cancel(tasks)


def _first_look(board: BoardLike, options: Options) -> tuple[int | None, bool]:
    """A lower bound, and whether it is the distance."""
    briefly: Options = {**options, "max_distance": "none", "time_limit": SECONDS_ALONE, "effort": "quick"}
    answer = Answer(_tilebase.solve(board, briefly), board, briefly)
    return answer.lower, answer.distance is not None


def _route_length(board: BoardLike, options: Options, nodes: int) -> int:
    return _tilebase.shortcut(board, options, nodes)


def _search(share: _Share, board: BoardLike, options: Options) -> _Result:
    return _Result(*_tilebase.search_share(board, options, share))
