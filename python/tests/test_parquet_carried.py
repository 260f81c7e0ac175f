"""From Parquet to Parquet, the user's columns come back as they are stored, and the footer's notes stay true."""

import base64
import datetime
import decimal
import json
import os
import subprocess
import sys
from pathlib import Path

import datasets
import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from polars.testing import assert_frame_equal

pytestmark = pytest.mark.usefixtures("in_folder")

BOARDS = ["243156780", "213456780", "123456078"]
DISTANCES = [8, None, 2]
FIELDS = ["status", "distance", "moves"]
OLD_POLARS = Path(sys.prefix, "old-polars")
SPARK_KEY = "org.apache.spark.sql.parquet.row.metadata"


def stored_chunks(path):
    """The bytes of each leaf in each row group, found by DuckDB, which reads any footer."""
    start = "coalesce(dictionary_page_offset, data_page_offset)"
    query = f"select row_group_id, path_in_schema, {start}, total_compressed_size from parquet_metadata('{path}')"
    file = Path(path).read_bytes()
    return {(group, leaf): file[start : start + length] for group, leaf, start, length in duckdb.sql(query).fetchall()}


def notes(path):
    return {key.decode(): value.decode() for key, value in pq.read_metadata(path).metadata.items()}


@pytest.fixture
def carry(command):
    def run():
        command("batch", "in.parquet", "-o", "out.parquet")
        before = stored_chunks("in.parquet")
        assert before and before.items() <= stored_chunks("out.parquet").items()
        assert [row for (row,) in duckdb.sql("select distance from 'out.parquet'").fetchall()] == DISTANCES

    return run


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_duckdbs_types(carry, version):
    columns = """interval '14 months 3 days' as wait, timetz '01:02:03+02' as at_time, uuid() as id,
        {'a': board}::variant as anything, 'POINT(1 2)'::geometry as place, 'infinity'::timestamp as never,
        '{"a": 1}'::json as about, map {'a': [1, null]} as counts, 1.25::decimal(30, 2) as price, null as nothing"""
    rows = f"select board, {columns} from (select unnest({BOARDS}) as board)"
    duckdb.sql(f"copy ({rows}) to 'in.parquet' (parquet_version {version})")
    carry()
    before, after = (
        duckdb.sql("from 'in.parquet'"),
        duckdb.sql("select * exclude (status, distance, moves) from 'out.parquet'"),
    )
    assert after.types == before.types and "VARIANT" in map(str, after.types)
    assert after.select("columns(*)::varchar").fetchall() == before.select("columns(*)::varchar").fetchall()


def test_polars_types(carry):
    frame = pl.DataFrame(
        {
            "board": BOARDS,
            "huge": pl.Series([2**100, None, -1], dtype=pl.Int128),
            "level": pl.Series(["low", "high", "low"], dtype=pl.Enum(["low", "middle", "high"])),
            "kind": pl.Series(["a", "b", None], dtype=pl.Categorical),
            "pair": pl.Series([[1, 2], None, [3, 4]], dtype=pl.Array(pl.Int128, 2)),
            "wait": [datetime.timedelta(days=1)] * 3,
            "nothing": [None] * 3,
        }
    )
    frame.write_parquet("in.parquet")
    carry()
    assert_frame_equal(pl.read_parquet("out.parquet").drop(FIELDS), frame)


def test_pandas_categories_keep_their_order(carry):
    frame = pd.DataFrame(
        {
            "board": BOARDS,
            "level": pd.Categorical(["low", "high", "low"], ["low", "middle", "high"], ordered=True),
            "passed": pd.Categorical([True, False, None]),
            "month": pd.period_range("2020-01", periods=3, freq="M"),
        },
        index=pd.RangeIndex(10, 13),
    )
    frame.to_parquet("in.parquet", row_group_size=2)
    carry()
    found = pd.read_parquet("out.parquet")
    pd.testing.assert_frame_equal(found.drop(columns=FIELDS), pd.read_parquet("in.parquet"))
    assert found["level"].dtype == frame["level"].dtype and found["level"].max() == "high"


@pytest.mark.parametrize("page_version", ["1.0", "2.0"])
def test_pyarrows_types(carry, page_version):
    table = pa.table(
        {
            "board": pa.array(BOARDS, pa.large_string()),
            "price": pa.array([decimal.Decimal("1.50")] * 3).dictionary_encode(),
            "when": pa.array([1, 2, None], pa.timestamp("s", "Asia/Tokyo")),
            "half": pa.array([1.5, None, 0], pa.float16()),
            "id": pa.array([b"0123456789abcdef"] * 3, pa.uuid()),
            "kinds": pa.array([["a"], [], None], pa.list_(pa.dictionary(pa.int8(), pa.string()))),
        },
        metadata={"licence": "CC0"},
    )
    pq.write_table(table, "in.parquet", row_group_size=2, data_page_version=page_version, write_page_checksum=True)
    carry()
    found = pq.read_table("out.parquet", page_checksum_verification=True).drop_columns(FIELDS)
    assert found.equals(pq.read_table("in.parquet"), check_metadata=True)
    assert pq.read_table("out.parquet", filters=[("distance", ">", 7), ("board", ">", "2")]).num_rows == 1
    statistics = pq.read_metadata("out.parquet").row_group(0).column(7).statistics
    assert (statistics.min, statistics.max, statistics.null_count) == (8, 8, 1)


def test_a_file_as_spark_writes_it(carry, command):
    last_day = datetime.datetime(9999, 12, 31)
    table = pa.table({"board": BOARDS, "until": [last_day] * 3})
    fields = [
        {"name": "board", "type": "string", "nullable": True, "metadata": {"comment": "packed"}},
        {"name": "until", "type": "timestamp", "nullable": True, "metadata": {}},
    ]
    own = {SPARK_KEY: json.dumps({"type": "struct", "fields": fields}), "org.apache.spark.version": "3.5.0"}
    with pq.ParquetWriter("in.parquet", table.schema, use_deprecated_int96_timestamps=True, store_schema=False) as file:
        file.write_table(table)
        file.add_key_value_metadata({**own, "parquet.avro.schema": "{}"})
    carry()
    assert duckdb.sql("select distinct until from 'out.parquet'").fetchall() == [(last_day,)]
    found = notes("out.parquet")
    assert found.keys() == own.keys()
    listed = json.loads(found[SPARK_KEY])["fields"]
    assert listed[:2] == fields
    assert [(new["name"], new["type"]) for new in listed[2:]] == list(zip(FIELDS, ["string", "long", "string"]))
    assert command("batch", "in.parquet", "--to", "text", "--keep", "until")[0][0] == "9999-12-31T00:00:00"


@pytest.mark.skipif(not OLD_POLARS.is_dir(), reason="test.sh installs an older Polars")
def test_an_older_polars_reads_floats_and_int96(command):
    columns = {
        "board": BOARDS,
        "half": pa.array([0.5, 1, 2], pa.float16()),
        "single": pa.array([[0.5], [], None], pa.list_(pa.float32())),
        "double": [0.5, 1.5, None],
        "when": [datetime.datetime(2020, 1, 2)] * 3,
    }
    pq.write_table(pa.table(columns), "in.parquet", use_deprecated_int96_timestamps=True)
    Path("in.jsonl").write_text("".join(f'{{"board": "{board}", "double": 0.5}}\n' for board in BOARDS))
    script = """import polars as pl
print(pl.__version__, pl.read_parquet("out.parquet")["distance"].to_list(), end=" ")
print(pl.scan_parquet("out.parquet").filter(pl.col("double") < 1).collect().height)"""
    for source, small in [("in.parquet", 1), ("in.jsonl", 3)]:
        command("batch", source, "-o", "out.parquet")
        environment = {**os.environ, "PYTHONPATH": str(OLD_POLARS)}
        found = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert found == f"1.36.1 {DISTANCES} {small}\n"


def test_hugging_faces_features_keep_the_order_of_a_structs_keys(carry):
    about = {"tag": datasets.ClassLabel(names=["low", "high"]), "id": datasets.Value("int8")}
    features = datasets.Features({"board": datasets.Value("string"), "about": about})
    columns = {"board": BOARDS, "about": [{"tag": 1, "id": 7}] * 3}
    datasets.Dataset.from_dict(columns, features).to_parquet("in.parquet")
    carry()
    found = datasets.Features.from_arrow_schema(pq.read_schema("out.parquet"))
    assert list(found["about"].items()) == list(about.items())


def test_pandas_attrs_come_back_as_they_were_and_cost_no_types(carry):
    frame = pd.DataFrame({"board": BOARDS, "n": pd.array([1, None, 3], "Int8")}, pd.Index(list("abc"), name="key"))
    frame.attrs = {"z": float("nan"), "a": [float("-inf"), 10**30, 0.1 + 0.2], "long": "x" * 2_000_000}
    frame.to_parquet("in.parquet")
    carry()
    found = pd.read_parquet("out.parquet")
    pd.testing.assert_frame_equal(found.drop(columns=FIELDS), frame)
    assert repr(json.loads(notes("out.parquet")["pandas"])["attributes"]) == repr(frame.attrs)


def test_a_note_that_only_arrows_schema_has_stays(carry):
    table = pa.table({"board": BOARDS})
    schema = table.schema.with_metadata({"licence": "CC0"}).serialize()
    with pq.ParquetWriter("in.parquet", table.schema, store_schema=False) as file:
        file.write_table(table)
        file.add_key_value_metadata({"ARROW:schema": base64.b64encode(schema)})
    carry()
    assert pq.read_schema("out.parquet").metadata == {b"licence": b"CC0"}


def test_notes_forget_the_columns_that_are_left_out(command):
    frame = pd.DataFrame({"id": [1, 2, 3], "board": BOARDS, "moves": pd.array([8, None, 2], "Int64")})
    frame.set_axis(pd.Index(list("abc"), name="status")).to_parquet("pandas.parquet")
    datasets.Dataset.from_pandas(frame).to_parquet("hub.parquet")
    duckdb.sql("copy (select *, 'POINT(1 2)'::geometry as place from frame) to 'geo.parquet'")
    for name in ["pandas", "hub", "geo"]:
        command("batch", f"{name}.parquet", "--keep", "id", "--fields", "moves,status", "-o", "out.parquet")
        found = pd.read_parquet("out.parquet")
        assert (list(found), found["moves"][2]) == (["id", "moves", "status"], "rr")
        assert not any("moves" in note or "place" in note for note in notes("out.parquet").values())


@pytest.mark.parametrize("name", ["out.parquet.gzip", "out.parquet.gz"])
@pytest.mark.parametrize("page_version", ["1.0", "2.0"])
def test_the_outputs_name_may_choose_gzip(command, name, page_version):
    levels = pd.Categorical(["low", "high", None], ["low", "middle", "high"], ordered=True)
    frame = pd.DataFrame({"board": BOARDS, "level": levels, "scores": [[1, 2], None, []]})
    frame.to_parquet("in.parquet", data_page_version=page_version)
    frame[["board"]].to_csv("in.csv", index=False)
    for source in ["in.csv", "in.parquet"]:
        command("batch", source, "-o", name)
        assert duckdb.sql(f"select distinct compression from parquet_metadata('{name}')").fetchall() == [("GZIP",)]
        assert pl.read_parquet(name)["distance"].to_list() == DISTANCES
    pd.testing.assert_frame_equal(pd.read_parquet(name).drop(columns=FIELDS), pd.read_parquet("in.parquet"))


def test_fields_of_few_or_many_values_read_back_from_a_long_row_group(command):
    boards = BOARDS * 20_000 + [None] * 40_000 + [f"{number}" for number in range(20_000)]
    pq.write_table(pa.table({"board": boards}), "in.parquet")
    fields = "status,distance,line,error,next,steps"
    for name in ["out.parquet", "out.jsonl"]:
        with pytest.raises(Exception, match="status 2"):
            command("batch", "in.parquet", "--fields", fields, "-o", name)
    expected = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert pq.read_table("out.parquet").to_pylist() == expected
    assert pl.read_parquet("out.parquet").to_dicts() == expected
    assert duckdb.sql("from 'out.parquet'").arrow().read_all().to_pylist() == expected
