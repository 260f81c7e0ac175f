"""Several Parquet files, or a folder of them, as one dataset."""

import resource
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.usefixtures("in_folder")

BOARD = "123456078"


def write_shards(*columns):
    """A file for each, as its column `x`. Returns their names."""
    names = [f"{number}.parquet" for number in range(len(columns))]
    for name, (field, values) in zip(names, columns):
        schema = pa.schema([("board", pa.string()), field if isinstance(field, pa.Field) else ("x", field)])
        pq.write_table(pa.table({"board": [BOARD] * len(values), "x": values}, schema), name)
    return names


def read_with_each_library(path, column):
    found = pq.read_table(path)[column].to_pylist()
    assert pl.read_parquet(path)[column].to_list() == found
    assert [value for (value,) in duckdb.sql(f"select {column} from '{path}'").fetchall()] == found
    assert len(pd.read_parquet(path)) == len(found)
    return found


def test_files_are_matched_by_their_columns_names(command):
    pq.write_table(pa.table({"id": ["1"], "model": ["a"], "board": [BOARD]}), "a.parquet")
    pq.write_table(pa.table({"model": ["b"], "board": [BOARD], "id": ["2"]}), "b.parquet")
    for name in ["out.csv", "out.parquet"]:
        command("batch", "a.parquet", "b.parquet", "--fields", "distance", "-o", name)
    assert Path("out.csv").read_text() == f"id,model,board,distance\n1,a,{BOARD},2\n2,b,{BOARD},2\n"
    assert pl.read_parquet("out.parquet").rows() == [("1", "a", BOARD, 2), ("2", "b", BOARD, 2)]


@pytest.mark.parametrize("output", ["out.csv", "out.parquet"])
def test_a_column_that_only_one_file_has_is_named(command, refusal, output):
    pq.write_table(pa.table({"id": [1], "board": [BOARD]}), "a.parquet")
    pq.write_table(pa.table({"key": [2], "board": [BOARD]}), "renamed.parquet")
    pq.write_table(pa.table({"board": [BOARD], "note": ["n"], "id": [3]}), "wider.parquet")
    code, message = refusal("batch", "a.parquet", "renamed.parquet", "-o", output)
    assert code == 2 and "a.parquet has the column `id`, but renamed.parquet does not" in message
    assert "wider.parquet has the column `note`" in refusal("batch", "a.parquet", "wider.parquet", "-o", output)[1]
    assert not Path(output).exists()
    command("batch", "a.parquet", "wider.parquet", "--keep", "id", "-o", output)


def required(kind, name="x"):
    return pa.field(name, kind, nullable=False)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    "columns",
    [
        [(pa.string(), ["a"]), (pa.large_string(), ["b"]), (pa.string_view(), ["c"])],
        [(pa.dictionary(pa.int8(), pa.string()), ["a"]), (pa.string(), [f"{number}" for number in range(300)])],
        [(pa.null(), [None] * 3), (pa.string(), ["a", None])],
        [(pa.float64(), [None]), (pa.null(), [None]), (pa.bool_(), [True])],
        [(pa.null(), [None]), (pa.struct([("a", pa.int8()), ("b", pa.list_(pa.string()))]), [{"a": 1, "b": ["c"]}])],
        [(pa.list_(pa.null()), [[], None, [None]]), (pa.list_(pa.list_(pa.int32())), [[[1, 2], []]])],
        [(required(pa.string()), ["a", "b"]), (pa.null(), [None])],
        [(required(pa.int32()), list(range(9000))), (pa.int32(), [None, 1])],
        [(required(pa.bool_()), [True, False] * 9), (pa.bool_(), [None, True])],
        [
            (required(pa.list_(required(pa.float64(), "element"))), [[1.5], []]),
            (pa.list_(pa.float64()), [None, [None]]),
        ],
        [(pa.list_(pa.int8(), 2), [[1, 2]]), (pa.list_(pa.int8()), [[3]])],
        [(pa.int8(), []), (required(pa.string()), ["a"])],
    ],
)
def test_shards_go_together_if_one_type_has_room_for_all(command, columns, backwards):
    columns = columns[::-1] if backwards else columns
    command("batch", *write_shards(*columns), "-o", "out.parquet")
    assert read_with_each_library("out.parquet", "x") == [value for _, values in columns for value in values]


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ((pa.int64(), [1]), (pa.string(), ["a"]), "is string in 1.parquet, but int64 in 0.parquet"),
        ((pa.int32(), [1]), (pa.uint32(), [1]), "is uint32 in 1.parquet, but int32"),
        ((pa.duration("s"), [1]), (pa.duration("ms"), [1]), "is duration in milliseconds in 1.parquet"),
        ((pa.list_(pa.int8()), [[1]]), (pa.list_(pa.string()), [["a"]]), "is list<string> in 1.parquet"),
    ],
)
def test_any_other_mismatch_names_the_column(refusal, first, second, words):
    code, message = refusal("batch", *write_shards(first, second), "-o", "out.parquet")
    assert code == 2 and f"the column `x` {words}" in message and not Path("out.parquet").exists()


def test_shards_from_each_library_go_together(command):
    table = pa.table({"id": [1], "board": [[1, 2, 3, 4, 5, 6, 0, 7, 8]], "note": ["a"]})
    table.to_pandas().assign(note=None).to_parquet("0.parquet")
    duckdb.sql(
        "copy (select 'a' as note, 1::bigint as id, [1, 2, 3, 4, 5, 6, 0, 7, 8]::bigint[] as board) to '1.parquet'"
    )
    pl.from_arrow(table).write_parquet("2.parquet")
    pq.write_table(table, "3.parquet", use_compliant_nested_type=False)
    for first in range(4):
        order = [(first + number) % 4 for number in range(4)]
        command("batch", *(f"{number}.parquet" for number in order), "-o", "out.parquet")
        assert read_with_each_library("out.parquet", "note") == ["a" if number else None for number in order]
        assert read_with_each_library("out.parquet", "board") == table["board"].to_pylist() * 4


def test_shards_keep_the_order_of_categories_that_they_share(command):
    kind = pd.CategoricalDtype(["low", "middle", "high"], ordered=True)
    for name, level in [("a", "high"), ("b", "low")]:
        pd.DataFrame({"board": [BOARD], "level": pd.Series([level], dtype=kind)}).to_parquet(f"{name}.parquet")
        pl.DataFrame({"board": [BOARD], "level": pl.Series([level], dtype=pl.Enum([level]))}).write_parquet(
            f"{name}.pq"
        )
    command("batch", "a.parquet", "b.parquet", "-o", "out.parquet")
    assert pd.read_parquet("out.parquet")["level"].dtype == kind
    command("batch", "a.pq", "b.pq", "-o", "out.parquet")
    assert read_with_each_library("out.parquet", "level") == ["high", "low"]


FOLDER_WRITERS = {
    "pyarrow": lambda table, keys: pq.write_to_dataset(table, "data", keys),
    "pandas": lambda table, keys: table.to_pandas().to_parquet("data", partition_cols=keys),
    "polars": lambda table, keys: pl.from_arrow(table).write_parquet("data", partition_by=keys),
    "duckdb": lambda table, keys: duckdb.from_arrow(table).write_parquet("data", partition_by=keys),
}


@pytest.mark.parametrize("writer", FOLDER_WRITERS)
def test_a_folder_is_a_dataset_whose_keys_are_columns(command, writer):
    columns = {"model": ["org/é 1=%", "b", None, "b"], "seed": [10, 2, 2, -1], "code": ["007", "1", "1", "1"]}
    table = pa.table({"id": range(4), "board": [BOARD] * 4, **columns})
    FOLDER_WRITERS[writer](table, list(columns))
    for litter in ["_SUCCESS", ".part-0.parquet.crc", "_temporary/0/part-0.parquet", "model=b/_metadata"]:
        Path("data", litter).parent.mkdir(parents=True, exist_ok=True)
        Path("data", litter).write_text("not Parquet")
    command("batch", "data", "--fields", "distance", "-o", "out.parquet")
    assert pq.read_table("out.parquet").sort_by("id").to_pydict() == {**table.to_pydict(), "distance": [2] * 4}
    assert len(read_with_each_library("out.parquet", "model")) == 4
    totals = command("batch", "data", "--summary", "--by", "seed", "--to", "tsv")
    assert [row[:2] for row in totals] == [["seed", "boards"], ["-1", "1"], ["2", "2"], ["10", "1"]]


def test_a_folders_files_come_in_order_and_few_are_open_at_once(command, refusal):
    Path("data").mkdir()
    assert refusal("batch", "data") == (3, "tilebase: cannot read data: it is a folder with no Parquet file in it\n")
    for number in range(600):
        pq.write_table(pa.table({"board": [BOARD], "id": [number], "m": [{"n": 1}]}), f"data/part.{number}.parquet")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        command("batch", "data", "--threads", "2", "--keep", "id,m.n", "-o", "out.parquet")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert pq.read_table("out.parquet")["id"].to_pylist() == list(range(600))
    assert "both the input and the output" in refusal("batch", "data", "-o", "data/part.7.parquet")[1]
    Path("data/README.md").write_text(f"{BOARD}\n")
    code, message = refusal("batch", "data", "-o", "other.parquet")
    assert code == 3 and "data/README.md: it is not Parquet" in message


@pytest.mark.parametrize(
    ("name", "log", "files"),
    [
        ("Delta Lake", "_delta_log/00000000000000000000.json", "seed=1"),
        ("Iceberg", "metadata/v1.metadata.json", "data/seed=1"),
        ("Hudi", ".hoodie/hoodie.properties", "seed=1"),
    ],
)
def test_a_table_formats_folder_is_refused_from_above_and_below(command, refusal, name, log, files):
    log, files = Path("lake/table", log), Path("lake/table", files)
    files.mkdir(parents=True)
    pq.write_table(pa.table({"board": [BOARD]}), files / "0.parquet")
    assert command("batch", "lake", "--to", "text", "--fields", "distance") == [["2"]]
    log.parent.mkdir()
    log.write_text("{}")
    for folder in ["lake", "lake/table", files.parent, files]:
        code, message = refusal("batch", folder, "-o", "out.parquet")
        assert code == 3 and f"{name} table" in message and "deleted" in message
    assert not Path("out.parquet").exists()
    assert command("batch", files / "0.parquet", "--to", "text", "--fields", "distance") == [["2"]]
