"""``label``, for each kind of table. No library of tables is imported unless the caller has given one of its own."""

import importlib
import importlib.util
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Optional, Union

from . import _tilebase
from ._options import Options, Unpack
from ._tensors import unfold_tensors
from ._text import as_text

Names = Union[str, int, Sequence[Union[str, int]], None]
# Labels an Arrow table, or a list of columns that each have a name and texts.
Labeller = Callable[[object], "_tilebase.Labels"]


def label(
    data: Any,
    fields: Union[str, Sequence[str], None] = None,
    *,
    column: Names = None,
    answers: Union[str, int, None] = None,
    goal_column: Names = None,
    **options: Unpack[Options],
) -> Any:
    """``tilebase batch`` for a table in memory, with the same fields, columns and defaults.

    A pandas, Polars, Arrow or Hugging Face table, a NumPy record array, or a dict of columns, comes back as a new one
    of its kind with the fields appended. Any other Arrow stream comes back as a pyarrow table, and a list of boards or
    of dicts as a list of dicts. A bad row is ``invalid``, and the field ``error`` says why.

    >>> label([{"board": "123456708", "reply": "R"}], "distance,verdict", answers="reply")
    [{'board': '123456708', 'reply': 'R', 'distance': 1, 'verdict': 'optimal'}]
    """
    if goal_column is not None and options.get("goal") is not None:
        raise ValueError("give goal or goal_column, not both")
    wanted = [name.strip() for name in (fields.split(",") if isinstance(fields, str) else fields or ())]

    def labeller(table: object) -> "_tilebase.Labels":
        return _tilebase.label(table, wanted, _joined(column), _joined(answers), _joined(goal_column), options)

    return _label_any(data, labeller)


def _joined(names: Names) -> Optional[str]:
    if names is None or isinstance(names, str):
        return names
    return ",".join(map(str, names)) if isinstance(names, Iterable) else str(names)


def _label_any(data: Any, labeller: Labeller) -> Any:
    kinds = {f"{kind.__module__.partition('.')[0]}.{kind.__name__}" for kind in type(data).__mro__}
    for kind, label_kind in _KINDS.items():
        if kind in kinds:
            return label_kind(data, labeller)
    if isinstance(data, Mapping) and all(_is_column(values) for values in data.values()):
        return {**data, **_as_lists(labeller(_as_texts(data.items())), data)}
    if getattr(getattr(data, "dtype", None), "names", None):
        return _label_records(data, labeller)
    # Any other table would give its column names for boards.
    is_table = hasattr(data, "collect") or (hasattr(data, "columns") and hasattr(data, "dtypes"))
    if hasattr(data, "__arrow_c_stream__") and (is_table or _list_maker(data) is None):
        return _label_stream(data, labeller)
    if is_table or not _is_column(data):
        raise TypeError(f"expected a table in memory, or a list of boards or of dicts, not {type(data).__name__}")
    return _label_list(_values(data), labeller)


def _is_column(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, (str, bytes, Mapping))


def _list_maker(column: object) -> Optional[Callable[[], list[Any]]]:
    return getattr(column, "to_pylist", None) or getattr(column, "to_list", None) or getattr(column, "tolist", None)


def _values(column: Any) -> list[Any]:
    column = unfold_tensors(column)
    make_list = _list_maker(column)
    return list(make_list() if make_list else column)


def _as_texts(columns: Iterable[tuple[object, Any]]) -> list[tuple[str, list[Optional[str]]]]:
    return [(str(name), [as_text(value) for value in _values(values)]) for name, values in columns] or [("board", [])]


def _free_name(name: str, taken: Collection[object]) -> str:
    while name in (str(other).strip().lower() for other in taken):
        name = f"tilebase_{name}"
    return name


def _as_lists(labels: "_tilebase.Labels", taken: Collection[object]) -> dict[str, list[Any]]:
    return {_free_name(name, taken): values for name, _, values in labels.columns()}


def _as_arrow(labels: "_tilebase.Labels", taken: Collection[object]) -> Any:
    table = importlib.import_module("pyarrow").table(labels)
    return table.rename_columns([_free_name(name, taken) for name in table.column_names])


def _label_list(items: list[Any], labeller: Labeller) -> list[dict[str, Any]]:
    if not items:
        return []
    rows = [item if isinstance(item, Mapping) else {} for item in items]
    names = list(dict.fromkeys(name for row in rows for name in row))
    columns = [(name, [row.get(name) for row in rows]) for name in names] or [("board", items)]
    fields = _as_lists(labeller(_as_texts(columns)), names)
    return [{**row, **dict(zip(fields, values))} for row, values in zip(rows, zip(*fields.values()))]


def _label_arrow(table: Any, labeller: Labeller) -> Any:
    labels = _as_arrow(labeller(table), table.column_names)
    for name, values in zip(labels.column_names, labels.columns):
        table = table.append_column(name, values if hasattr(table, "to_batches") else values.combine_chunks())
    return table


def _label_stream(stream: Any, labeller: Labeller) -> Any:
    # A stream can be read only once, and its columns must come back too.
    pyarrow = importlib.import_module("pyarrow")
    rows = pyarrow.chunked_array(stream)
    if not pyarrow.types.is_struct(rows.type):
        return _label_list(_values(rows), labeller)
    return _label_arrow(pyarrow.table(rows), labeller)


def _label_records(records: Any, labeller: Labeller) -> Any:
    names, rows = records.dtype.names, records.reshape(-1)
    fields = _as_lists(labeller(_as_texts((name, rows[name]) for name in names)), names)
    # Only objects can be None.
    kinds = [*((name, records.dtype[name]) for name in names), *((name, object) for name in fields)]
    result = importlib.import_module("numpy").empty_like(rows, dtype=kinds)
    for name in names:
        result[name] = rows[name]
    for name, values in fields.items():
        # One at a time, or NumPy would take lists of steps for another axis.
        column = result[name]
        for row, value in enumerate(values):
            column[row] = value
    return result.reshape(records.shape)


def _label_polars(frame: Any, labeller: Labeller) -> Any:
    polars = importlib.import_module("polars")
    # Polars gives these types, at any depth, in a form that is not Arrow's.
    objects = [name for name, kind in frame.schema.items() if re.search(r"\b(Object|Null|U?Int128)\b", str(kind))]
    texts = [polars.Series(name, values, polars.String) for name, values in _as_texts((n, frame[n]) for n in objects)]
    labels = polars.DataFrame(labeller(frame.with_columns(texts) if objects else frame))
    return frame.with_columns(labels.rename(lambda name: _free_name(name, frame.columns)))


def _label_pandas(frame: Any, labeller: Labeller) -> Any:
    pandas, result = importlib.import_module("pandas"), frame.copy(deep=False)
    columns = [(name, frame.iloc[:, place]) for place, name in enumerate(frame.columns)]
    if importlib.util.find_spec("pyarrow") is None:
        for name, is_number, values in labeller(_as_texts(columns)).columns():
            kind = "Int64" if is_number else object if name == "steps" else "string"
            result[_free_name(name, frame.columns)] = pandas.Series(values, dtype=kind).array
        return result
    pyarrow = importlib.import_module("pyarrow")
    table = pyarrow.table([_arrow_column(values) for _, values in columns], names=[str(name) for name, _ in columns])
    kinds = {pyarrow.int64(): pandas.Int64Dtype(), pyarrow.string(): pandas.StringDtype("pyarrow")}
    for name, values in _as_arrow(labeller(table), frame.columns).to_pandas(types_mapper=kinds.get).items():
        result[name] = values.array
    return result


def _arrow_column(series: Any) -> Any:
    pyarrow, types = importlib.import_module("pyarrow"), importlib.import_module("pandas").api.types
    # Arrow would make objects of mixed kinds fit the first, as by taking a string for a list of its letters.
    if series.dtype != object or types.infer_dtype(series) == "string":
        try:
            return pyarrow.array(series, from_pandas=True)
        except (pyarrow.ArrowException, TypeError, ValueError):
            pass
    return pyarrow.array([as_text(value) for value in series], pyarrow.large_string())


def _label_dataset(dataset: Any, labeller: Labeller) -> Any:
    datasets = importlib.import_module("datasets")
    table = dataset.with_format("arrow")[:]
    if len(dataset) == 0:
        result = datasets.Dataset(_label_arrow(table, labeller), split=dataset.split)
    else:
        labels = datasets.Dataset(_as_arrow(labeller(table), dataset.column_names))
        result = datasets.concatenate_datasets([dataset, labels], split=dataset.split, axis=1)
    return result.with_format(dataset.format["type"], **dataset.format["format_kwargs"])


def _label_splits(splits: Any, labeller: Labeller) -> Any:
    return type(splits)({name: _label_dataset(dataset, labeller) for name, dataset in splits.items()})


_KINDS: dict[str, Callable[[Any, Labeller], Any]] = {
    "pandas.DataFrame": _label_pandas,
    "polars.DataFrame": _label_polars,
    "pyarrow.Table": _label_arrow,
    "pyarrow.RecordBatch": _label_arrow,
    "datasets.Dataset": _label_dataset,
    "datasets.DatasetDict": _label_splits,
}
