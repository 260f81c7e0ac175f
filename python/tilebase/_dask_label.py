"""Labels a Parquet dataset on a Dask cluster, a file at a time."""

from __future__ import annotations

import json
import posixpath
import uuid
from os import PathLike
from typing import Any

import fsspec
import pyarrow.parquet as pq
from distributed import Client

from . import _label

# Readers of datasets pass over names that start so.
HIDDEN = (".", "_")
OPTIONS_FILE = "_tilebase.json"
DRAFT_SUFFIX = ".tilebase-partial"
# These change how soon the labels come, and not what they are.
MACHINE_OPTIONS = ("threads", "tables", "no_tables")


def label(client: Client, source: str | PathLike[str], destination: str | PathLike[str], **options: Any) -> int:
    """Writes each Parquet file of ``source`` to the same place under ``destination``, with the fields added.

    The options are those of ``tilebase.label``, such as ``fields`` and ``column``. Both folders are paths or URLs that
    every worker can reach. A file appears only when it is whole, and one that is there already is skipped, so the same
    call goes on after any failure. It returns the number of files that it labelled.
    """
    if options.get("checkpoint") is not None:
        raise TypeError("workers cannot share a `checkpoint`; the files that are done are skipped without one")
    reader, top = fsspec.url_to_fs(source)
    writer, folder = fsspec.url_to_fs(destination)
    if reader == writer and posixpath.commonpath([top, folder]) == top:
        raise ValueError(f"{destination} is within {source}; write to another folder")
    files = _partitions(reader, top)
    _claim(writer, folder, {"source": reader.unstrip_protocol(top), **options})

    done = set(writer.find(folder))
    targets = {path: posixpath.join(folder, name) for path, name in files.items()}
    tasks = [
        client.submit(_label_file, reader, path, writer, target, options, pure=False)
        for path, target in targets.items()
        if target not in done
    ]
    try:
        client.gather(tasks)
    finally:
        client.cancel(tasks)
    # A worker that was killed may have left one.
    for draft in [path for path in writer.find(folder) if path.endswith(DRAFT_SUFFIX)]:
        writer.rm_file(draft)
    return len(tasks)


def _partitions(files: Any, top: str) -> dict[str, str]:
    """The path of each file that has rows, and its name under the top folder."""
    if files.isfile(top):
        return {top: posixpath.basename(top)}
    names = {path: posixpath.relpath(path, top) for path in files.find(top)}
    for name in names.values():
        if name.endswith(".metadata.json") or {"_delta_log", ".hoodie"} & set(name.split("/")):
            raise ValueError(
                f"{top} is a Delta Lake, Iceberg or Hudi table, whose files also hold its deleted rows; "
                "export it as plain Parquet"
            )
    shown = {path: name for path, name in names.items() if not any(part.startswith(HIDDEN) for part in name.split("/"))}
    if not shown:
        raise FileNotFoundError(f"there is no Parquet file in {top}")
    return shown


def _claim(files: Any, folder: str, job: dict[str, Any]) -> None:
    """Notes the job in the folder, so that files of another are never taken for its own."""
    text = json.dumps({name: job[name] for name in sorted(job) if name not in MACHINE_OPTIONS}, default=str)
    note = posixpath.join(folder, OPTIONS_FILE)
    has_output = any(not posixpath.basename(path).startswith(HIDDEN) for path in files.find(folder))
    if not has_output:
        files.makedirs(folder, exist_ok=True)
        files.write_text(note, text)
    elif not files.exists(note) or files.read_text(note) != text:
        raise ValueError(f"{folder} has files from another source or other options; empty it, or name another folder")


def _label_file(reader: Any, path: str, writer: Any, target: str, options: dict[str, Any]) -> None:
    try:
        with reader.open(path, "rb") as file:
            table = _label.label(pq.ParquetFile(file).read(), **options)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    folder = posixpath.dirname(target)
    draft = posixpath.join(folder, f".{uuid.uuid4().hex}{DRAFT_SUFFIX}")
    writer.makedirs(folder, exist_ok=True)
    with writer.open(draft, "wb") as file:
        pq.write_table(table, file)
    writer.mv(draft, target)
