"""Parquet files with parts that few writers make: each is read, or refused with its cause."""

import base64
import datetime
import struct
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as encryption
import pytest

pytestmark = pytest.mark.usefixtures("in_folder")

BOARD = "123456078"


def replace_once(path, old, new):
    file = Path(path).read_bytes()
    assert file.count(old) == 1
    Path(path).write_bytes(file.replace(old, new))


class KeysInTheOpen(encryption.KmsClient):
    def wrap_key(self, key, _master):
        return base64.b64encode(key)


@pytest.mark.parametrize("plaintext_footer", [False, True])
@pytest.mark.parametrize("secret", ["board", "name"])
def test_an_encrypted_file_is_called_so(refusal, plaintext_footer, secret):
    options = encryption.EncryptionConfiguration("f", column_keys={"c": [secret]}, plaintext_footer=plaintext_footer)
    factory = encryption.CryptoFactory(lambda _: KeysInTheOpen())
    properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), options)
    pq.write_table(pa.table({"board": [BOARD], "name": ["a"]}), "in", encryption_properties=properties)
    message = "tilebase: cannot read in: it is encrypted Parquet; decrypt it first\n"
    assert refusal("batch", "in", "-o", "out.parquet") == (3, message)


def test_text_may_start_as_an_encrypted_file_does(command):
    assert command("batch", "--to", "text", "--keep", "PARENT", text=f"PARENT,board\na,{BOARD}\n")[0][:2] == [
        "a",
        "solvable",
    ]


def test_a_dictionary_offset_of_0_is_no_offset(command):
    pq.write_table(pa.table({"board": [BOARD] * 3}), "in.parquet")
    data_offset = pq.read_metadata("in.parquet").row_group(0).column(0).data_page_offset
    # In Thrift: the data pages' offset and then the dictionary's, each after the byte 0x26, and doubled.
    replace_once("in.parquet", bytes([0x26, 2 * data_offset, 0x26, 2 * 4]), bytes([0x26, 2 * 4, 0x26, 0]))
    assert pq.read_metadata("in.parquet").row_group(0).column(0).dictionary_page_offset == 0
    for name in ["out.parquet", "out.parquet.gz"]:
        command("batch", "in.parquet", "--fields", "distance", "-o", name)
        assert pq.read_table(name).to_pylist() == [{"board": BOARD, "distance": 2}] * 3


def test_a_logical_type_that_is_not_known_is_named(command, refusal):
    halves = pa.array([[1]], pa.list_(pa.float16()))
    pq.write_table(pa.table({"board": [BOARD], "odd": halves}), "in.parquet", store_schema=False)
    # In Thrift: the name, then the logical type. Float16 is number 15, and 9 has never been used.
    replace_once("in.parquet", b"element\x6c\xfc", b"element\x6c\x9c")
    code, message = refusal("batch", "in.parquet", "-o", "out.parquet")
    assert code == 2 and "in.parquet: the column `odd` has Parquet's logical type number 9" in message
    assert not Path("out.parquet").exists()
    command("batch", "in.parquet", "--keep", "board", "--fields", "distance", "-o", "out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == [{"board": BOARD, "distance": 2}]


def test_arrows_times_have_no_zone_even_if_they_are_marked_as_utc(command):
    table = pa.table({"board": [BOARD], "at": [datetime.time(1, 2, 3)]})
    for has_arrow_schema, expected in [(True, "01:02:03"), (False, "01:02:03Z")]:
        pq.write_table(table, "in.parquet", write_time_adjusted_to_utc=True, store_schema=has_arrow_schema)
        assert command("batch", "in.parquet", "--to", "text", "--keep", "at")[0][0] == expected


@pytest.mark.parametrize("year", [-290_000, -5000, 2020, 280_000, 290_000])
def test_a_far_int96_year_keeps_its_sign(command, year):
    day = 86_400 * 10**6

    def as_spark_writes(microseconds):
        julian = (microseconds + 2_440_588 * day + 2**63) % 2**64 - 2**63
        days = abs(julian) // day * (1 if julian >= 0 else -1)
        return struct.pack("<qi", (julian - days * day) * 1000, days)

    table = pa.table({"board": [BOARD], "at": pa.array([1], pa.timestamp("us"))})
    pq.write_table(
        table, "in.parquet", use_deprecated_int96_timestamps=True, compression="none", write_statistics=False
    )
    # The calendar repeats every 400 years, which have 146,097 days.
    cycles, year_in_cycle = divmod(year - 2000, 400)
    days = (datetime.date(2000 + year_in_cycle, 3, 4) - datetime.date(1970, 1, 1)).days + 146_097 * cycles
    replace_once("in.parquet", as_spark_writes(1), as_spark_writes(days * day + day // 2))
    found = command("batch", "in.parquet", "--to", "text", "--keep", "at")[0][0]
    assert found.lstrip("+") == f"{year}-03-04T12:00:00"
