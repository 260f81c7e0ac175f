"""Both functions on a local cluster of two processes, one of which is killed half-way."""

import os
import signal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, WorkerPlugin

import tilebase
import tilebase.dask
from tilebase import _dask_distance


@pytest.fixture(scope="module")
def client(tables):
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        yield client


class DieOnce(WorkerPlugin):
    """Kills the first worker that starts its third such task, and leaves a file to show that."""

    def __init__(self, function, mark):
        self.function, self.mark, self.started = function, mark, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing" and self.function in str(key)
        if self.started == 3:
            try:
                self.mark.touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_dataset_is_labelled_whole_though_a_worker_dies_and_only_what_is_missing_is_done_again(client, tmp_path):
    boards = tilebase.sample(80, size="5x5", distance="20..30", seed=1).tolist()
    table = pa.table({"id": range(80), "board": boards, "split": ["train", "test"] * 40})
    source, destination = tmp_path / "in", tmp_path / "out"
    pq.write_to_dataset(table, source, partition_cols=["split"], max_rows_per_file=8, row_group_size=8)
    client.register_plugin(DieOnce("label_file", tmp_path / "killed"), name="killer")
    options = {"fields": "distance,moves", "column": "board"}
    assert tilebase.dask.label(client, source, destination, **options) == 10 and (tmp_path / "killed").exists()

    direct = tilebase.label(table, **options)

    def rows():
        return pq.read_table(destination).sort_by("id").select(direct.column_names).to_pylist()

    assert rows() == direct.to_pylist()
    next(destination.glob("split=test/*.parquet")).unlink()
    assert tilebase.dask.label(client, source, destination, threads=1, **options) == 1 and rows() == direct.to_pylist()
    with pytest.raises(ValueError, match="other options"):
        tilebase.dask.label(client, source, destination, goal="first", **options)
    with pytest.raises(ValueError, match="is within"):
        tilebase.dask.label(client, source, source / "labelled")
    (source / "_delta_log").mkdir()
    (source / "_delta_log" / "0.json").touch()
    with pytest.raises(ValueError, match="deleted rows"):
        tilebase.dask.label(client, source, tmp_path / "other")


def test_a_file_that_is_no_parquet_is_named(client, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "notes.txt").write_text("Some notes on this dataset.")
    with pytest.raises(ValueError, match=r"notes\.txt"):
        tilebase.dask.label(client, tmp_path / "in", tmp_path / "out")


@pytest.mark.filterwarnings("ignore:this is searching on small tables")
@pytest.mark.parametrize(
    ("distance", "excess", "rules"),
    [
        (48, 0, {"size": "4x4"}),
        (47, 4, {"size": "4x4", "goal": "snail"}),
        (30, 10, {"size": "6x5"}),
        (14, 3, {"size": "5x5", "metric": "multi"}),
        (6, 2, {"size": "5x4", "puzzle": "shift"}),
        (21, 5, {"size": "5x5", "goal": "rows"}),
    ],
)
def test_a_shared_search_finds_the_distance_from_any_bounds(client, tmp_path, monkeypatch, distance, excess, rules):
    board = tilebase.solve(tilebase.sample(1, distance=distance, seed=1, **rules)[0], **rules).board
    # No board that a test can wait for is too hard for the first look.
    monkeypatch.setattr(_dask_distance, "_first_look", lambda *_: (distance - 3, False))
    monkeypatch.setattr(_dask_distance, "_route_length", lambda *_: distance + excess)
    monkeypatch.setattr(_dask_distance, "SHARES_FOR_A_THREAD", 8)
    if excess == 4:
        client.register_plugin(DieOnce("search", tmp_path / "killed"), name="killer")
    assert tilebase.dask.distance(client, board, **rules) == distance
    assert (tmp_path / "killed").exists() == (excess == 4)


def test_an_easy_or_unsolvable_board_needs_only_the_first_look(client):
    assert [tilebase.dask.distance(client, board) for board in ("867254301", "213456780")] == [31, None]
    with pytest.raises(tilebase.InvalidBoard):
        tilebase.dask.distance(client, "1 2 2")
