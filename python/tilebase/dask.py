"""Labels a dataset, or solves one hard board, on a Dask cluster. It needs the extra ``dask``.

Each worker needs tilebase, and the tables that ``tilebase build`` makes for the boards' size.
"""

from ._dask_distance import distance
from ._dask_label import label

__all__ = ["distance", "label"]
