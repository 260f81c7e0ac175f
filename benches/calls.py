"""Times the Python calls for the benchmark, given the command. Prints the seconds of each call and of its baseline."""

import hashlib
import itertools
import json
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable

import gymnasium
import numpy as np
import pyarrow as pa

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

    packed = (boards[:2_000_000] + ord("0")).view("S9").ravel().astype(str).tolist()
    table = pa.table({"id": range(len(packed)), "board": packed})
    with open("labelled.csv", "w") as sheet:
        sheet.writelines(["id,board\n", *(f"{number},{board}\n" for number, board in enumerate(packed))])
    batch = [sys.argv[1], "batch", "labelled.csv"]
    print(*race(lambda: tilebase.label(table), lambda: subprocess.run(batch, stdout=subprocess.DEVNULL, check=True), 1))

    envs = gymnasium.make_vec("tilebase.envs:Sliding-v0", 4096, max_episode_steps=50)
    starts = envs.reset(seed=1)[0]
    actions = itertools.cycle(np.random.default_rng(1).integers(4, size=(64, 4096)))
    print(*race(lambda: envs.step(next(actions)), lambda: tilebase.distances(starts), 200))


if __name__ == "__main__":
    main()
