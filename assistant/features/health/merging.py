"""Decides which values of a new row replace those of the stored row that it repeats."""

import math
from datetime import datetime, timedelta
from typing import Any

from assistant.features.health.matching import MINUTE, Row

SAME_SECOND = timedelta(seconds=1.5)
SAME_NUMBER = 1e-6  # as a share of the number


def changes_to(stored: Row, new: Row, id_column: str) -> Row:
    """The values to write into the stored row. What is unknown never replaces what is known."""
    known = {name: value for name, value in new.items() if value is not None}
    if "datetime" in new and not new[id_column]:  # an export's clock says nothing new of the instant
        del known["datetime"]
        del known["utc_offset_minutes"]
    if _knows_less(stored, new, id_column):
        return {name: value for name, value in known.items() if stored[name] is None}
    return {name: value for name, value in known.items() if not _is_same(stored[name], value)}


def _knows_less(stored: Row, new: Row, id_column: str) -> bool:
    """An export rounds what the API gave, and an older export shows a day that was not over."""
    is_period = "end" in stored
    if is_period and not stored["end"]:
        is_open_export = not new["end"] and not new[id_column]
        return is_open_export and (new.get("strain") or 0) < (stored.get("strain") or 0)
    if stored.get(id_column) and not new.get(id_column):
        return True
    return is_period and not new["end"]


def _is_same(stored: Any, new: Any) -> bool:
    if isinstance(stored, datetime):
        slack = MINUTE if new.second == 0 else SAME_SECOND  # a spreadsheet drops the seconds
        return bool(abs(stored - new) < slack)
    if isinstance(stored, float):
        return math.isclose(stored, new, rel_tol=SAME_NUMBER)
    return bool(stored == new)
