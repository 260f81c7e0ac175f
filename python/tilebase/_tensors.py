"""Arrow's fixed-shape tensors in a column by itself. The extension reads those in a table."""

import importlib
from typing import Any


def unfold_tensors(column: Any) -> Any:
    """A list of the arrays that a column of tensors means. Any other column is returned as it is.

    Arrow stores each tensor as a flat list, whose axes may be permuted, and its own conversions give just that list.
    """
    if not hasattr(column, "__arrow_c_stream__") and not hasattr(column, "__arrow_c_array__"):
        return column
    if "arrow.fixed_shape_tensor" not in str(getattr(column, "dtype", None) or getattr(column, "type", None)):
        return column
    pyarrow, numpy = importlib.import_module("pyarrow"), importlib.import_module("numpy")
    tensors = pyarrow.chunked_array(column if hasattr(column, "__arrow_c_stream__") else [column])
    if not isinstance(tensors.type, pyarrow.FixedShapeTensorType):
        return column
    shape, permutation = tensors.type.shape, tensors.type.permutation
    return [
        None if stored is None else numpy.reshape(stored, shape).transpose(permutation or range(len(shape))).squeeze()
        for stored in tensors.to_pylist()
    ]
