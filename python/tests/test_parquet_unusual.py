"""Parquet files with parts that few writers make: each is read, or refused with its cause."""

import base64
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
