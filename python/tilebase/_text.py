"""Any value in a table as text, which is how the extension reads boards, goals and replies."""

import json
from collections.abc import Mapping
from enum import Enum
from typing import Any, Optional


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _simpler(value: Any) -> object:
    """Something that JSON has a form for."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "to_list"):
        return value.to_list()
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    return None if _is_missing(value) else str(value)


_to_json = json.JSONEncoder(default=_simpler, skipkeys=True, ensure_ascii=False).encode


def as_text(value: object) -> Optional[str]:
    """A string as it is, `None` for a missing value, and JSON for any other."""
    if _is_missing(value):
        return None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = value if isinstance(value, str) else _to_json(value)
    # Half of a surrogate pair, as a reply that was cut off may end with, is not UTF-8.
    return text if text.isascii() else text.encode(errors="replace").decode()


def reply_as_text(reply: object) -> Optional[str]:
    """As in a table, but what cannot be a reply is a mistake in the call."""
    is_known = isinstance(reply, (str, bytes, list, tuple, range, int, float, Mapping, Enum)) or _is_missing(reply)
    if not (is_known or hasattr(reply, "tolist") or hasattr(reply, "to_list")):
        raise TypeError(f"expected a string, a list or an array, not {type(reply).__name__}")
    return as_text(reply)
