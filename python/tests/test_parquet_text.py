"""Parquet's values as text, in every encoding and nesting."""

import datetime
import decimal
import json
import random
import uuid

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.usefixtures("in_folder")

BOARD = "123456078"


@pytest.fixture
def as_json(command):
    def run(columns):
        lines = command("batch", "in.parquet", "--to", "jsonl", "--keep", columns, "--fields", "distance")
        rows = [json.loads(line, parse_constant=str) for (line,) in lines]
        assert all(row.pop("distance") == 2 for row in rows)
        return rows

    return run


def random_type(rng, depth):
    kind = rng.choice(["list", "struct", "map"] if depth else ["int", "text", "flag"])
    if kind == "list":
        return pa.list_(random_field(rng, "element", depth))
    if kind == "struct":
        return pa.struct([random_field(rng, name, depth) for name in "ab"])
    if kind == "map":
        return pa.map_(pa.string(), random_field(rng, "value", depth))
    return {"int": pa.int16(), "text": pa.string(), "flag": pa.bool_()}[kind]


def random_field(rng, name, depth):
    return pa.field(name, random_type(rng, rng.randrange(depth)), nullable=rng.random() < 0.7)


def random_value(rng, field):
    kind = field.type
    if field.nullable and rng.random() < 0.25:
        return None
    if pa.types.is_map(kind):
        return {key: random_value(rng, kind.item_field) for key in "xyz"[: rng.randrange(4)]}
    if pa.types.is_list(kind):
        return [random_value(rng, kind.value_field) for _ in range(rng.randrange(4))]
    if pa.types.is_struct(kind):
        return {member.name: random_value(rng, member) for member in kind}
    number = rng.randrange(-500, 500)
    return {pa.int16(): number, pa.string(): f'é"{number}'[number % 3 :], pa.bool_(): number > 0}[kind]


@pytest.mark.parametrize("seed", range(8))
def test_nested_values_are_put_together_as_they_were_written(as_json, seed):
    rng = random.Random(seed)
    fields = [random_field(rng, f"c{number}", 5) for number in range(12)]
    rows = [{field.name: random_value(rng, field) for field in fields} for _ in range(300)]
    table = pa.Table.from_pylist(rows, pa.schema(fields)).append_column("board", [[BOARD] * len(rows)])
    pages = {"data_page_size": 100, "write_batch_size": 7, "data_page_version": ["1.0", "2.0"][seed % 2]}
    pq.write_table(table, "in.parquet", row_group_size=170, use_dictionary=seed % 4 < 2, **pages)
    assert as_json("c0..c11") == rows


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"use_dictionary": False},
        {"dictionary_pagesize_limit": 500, "data_page_version": "2.0"},
        {"use_dictionary": False, "column_encoding": {"text": "DELTA_BYTE_ARRAY"}},
        {"use_dictionary": False, "column_encoding": {"text": "DELTA_LENGTH_BYTE_ARRAY"}},
    ],
)
def test_texts_in_each_encoding(as_json, options):
    texts = [
        None if row % 7 == 0 or 9000 < row < 12_000 else "x" * (row % 20) + f"{row % 999}" for row in range(20_000)
    ]
    pq.write_table(
        pa.table({"board": [BOARD] * len(texts), "text": texts}), "in.parquet", data_page_size=999, **options
    )
    assert [row["text"] for row in as_json("text")] == texts


def test_no_value_is_lost_as_text(as_json):
    expected = {
        "'00112233-4455-6677-8899-aabbccddeeff'::uuid": "00112233-4455-6677-8899-aabbccddeeff",
        "interval '14 months 3 days 1.5 seconds'": "P14M3DT1.5S",
        "'nan'::double": "NaN",
        "'-infinity'::timestamp": "-infinity",
        "'infinity'::date": "infinity",
        "'290000-01-02 03:04:05.5'::timestamp": "+290000-01-02T03:04:05.500",
        "'2020-01-02 03:04:05+02'::timestamptz": "2020-01-02T01:04:05Z",
        "'01:02:03+00'::timetz": "01:02:03Z",
        "'24:00:00'::time": "24:00:00",
        "18446744073709551615::ubigint": 2**64 - 1,
        "4294967295::uinteger": 2**32 - 1,
        "-0.05::decimal(4, 2)": -0.05,
        "'POINT(0 2)'::geometry": "0101000000" + "00" * 15 + "40",
    }
    columns = ", ".join(f"{value} as c{number}" for number, value in enumerate(expected))
    duckdb.sql(f"copy (select '{BOARD}' as board, {columns}) to 'in.parquet' (geoparquet_version 'both')")
    assert list(as_json(f"c0..c{len(expected) - 1}")[0].values()) == list(expected.values())

    pl.DataFrame({"board": [BOARD], "huge": pl.Series([-(2**100)], dtype=pl.Int128)}).write_parquet("in.parquet")
    assert as_json("huge") == [{"huge": -(2**100)}]

    key, price = uuid.uuid4(), decimal.Decimal(-(10**60))
    columns = {
        "ids": pa.ListArray.from_arrays([0, 1], pa.array([key.bytes], pa.uuid())),
        "price": pa.array([price]).dictionary_encode(),
        "half": pa.array([1.5], pa.float16()),
        "wait": [datetime.timedelta(hours=1)],
        "scores": [[float("nan"), 0.5]],
    }
    pq.write_table(pa.table({"board": [BOARD], **columns}), "in.parquet")
    assert as_json("ids,price,half,wait,scores.1") == [
        {"ids": [str(key)], "price": price, "half": 1.5, "wait": 3600, "scores.1": 0.5}
    ]


def test_bytes_that_are_not_utf_8_are_hexadecimal(as_json):
    values = ["é".encode(), b"\xc8\xe2", b"\x00\xff"]
    columns = {"any": values, "two": pa.array(values, pa.binary(2)), "listed": [[value] for value in values]}
    pq.write_table(pa.table({"board": [BOARD] * 3, **columns}), "in.parquet")
    assert as_json("any..listed") == [{"any": text, "two": text, "listed": [text]} for text in ["é", "c8e2", "00ff"]]
