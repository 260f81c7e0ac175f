"""Times the Python calls for the benchmark. Prints the seconds of `distances`, md5, `solve` and `json.loads`."""

import hashlib
import json
import statistics
import timeit
from collections.abc import Callable

import numpy as np

import tilebase


def race(own: Callable[[], object], baseline: Callable[[], object], calls: int) -> list[float]:
    """The median time of one call to each, taking turns."""
    rounds = [[timeit.timeit(work, number=calls) / calls for work in (own, baseline)] for _ in range(15)]
    return [statistics.median(times) for times in zip(*rounds)]


def main() -> None:
    boards = np.random.default_rng(1).permuted(np.tile(np.arange(9, dtype=np.uint8), (10_000_000, 1)), axis=1)
    expected = [-1 if (distance := tilebase.solve(board).distance) is None else distance for board in boards[:1000]]
    assert tilebase.distances(boards)[:1000].tolist() == expected
    board = [2, 3, 4, 1, 5, 0, 7, 6, 8]
    text = json.dumps(board)
    print(*race(lambda: tilebase.distances(boards), lambda: hashlib.md5(boards.data).digest(), 1))
    print(*race(lambda: tilebase.solve(board), lambda: json.loads(text), 20_000))


if __name__ == "__main__":
    main()
