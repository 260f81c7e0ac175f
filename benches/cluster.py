"""Times one hard board on two Dask workers of one thread, and then in the command: cluster.py COMMAND BOARD

The goal has the blank first, and the tables are in the folder `tables`.
"""

import subprocess
import sys
import time

from distributed import Client

import tilebase.dask


def main(command: str, board: str) -> None:
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        started = time.perf_counter()
        shared = tilebase.dask.distance(client, board, goal="first", tables="tables")
        print(time.perf_counter() - started)
    started = time.perf_counter()
    flags = "--goal first --max-distance none --fields distance --tables tables"
    alone = subprocess.run([command, "solve", *flags.split(), board], capture_output=True, check=True).stdout
    print(time.perf_counter() - started)
    assert shared == int(alone)


if __name__ == "__main__":
    main(sys.argv[1], " ".join(sys.argv[2:]))
