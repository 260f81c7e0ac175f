"""Labels a partitioned Parquet dataset on many machines: python examples/label_on_dask.py SOURCE TARGET [SCHEDULER]

The boards are in a column `board`. With no scheduler's address, it starts two workers on this machine. Install tilebase
on each worker, run `tilebase build 5x5` there for 5×5 boards, and start it with `dask worker SCHEDULER --nthreads 1`:
one call uses every core.
"""

import sys

import dask.dataframe as dd
import pandas as pd
from distributed import Client

import tilebase


def label(partition: pd.DataFrame) -> pd.DataFrame:
    # A board that takes over an hour is `timeout`, and has only its bounds.
    labelled: pd.DataFrame = tilebase.label(
        partition, "status,distance,lower,upper", column="board", max_distance="none", time_limit=3600
    )
    return labelled


def main(source: str, target: str, scheduler: str = "") -> None:
    here = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(scheduler) if scheduler else Client(**here):
        # Dask would turn lists and structs into strings unless they have Arrow's types.
        boards = dd.read_parquet(source, dtype_backend="pyarrow")
        boards.map_partitions(label, meta=label(boards.head(0))).to_parquet(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
