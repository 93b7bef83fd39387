"""Reads the names that people give time zones."""

import re
from datetime import tzinfo
from zoneinfo import ZoneInfo

# People write EST in summer too, and mean New York's clock.
_NAMES = {
    "UTC": "utc, gmt, greenwich, zulu, universal",
    "America/New_York": "est, edt, et, eastern, east coast",
    "America/Chicago": "cst, cdt, ct, central",
    "America/Denver": "mst, mdt, mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific, west coast",
    "America/Anchorage": "akst, akdt, alaska",
    "America/Halifax": "ast, adt, atlantic",
    "Pacific/Honolulu": "hst, hawaii",
    "Europe/London": "bst, british",
    "Europe/Berlin": "cet, cest, central european",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist, indian",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nzst, nzdt",
}
ZONES = {name: zone for zone, names in _NAMES.items() for name in names.split(", ")}
_SUFFIX = r"(?: (?:standard|daylight|summer|mean))?(?: time ?zone| time)?"
ZONE = rf"\b(?:{'|'.join(sorted(ZONES, key=len, reverse=True))}){_SUFFIX}\b"


def named_zone(text: str) -> tzinfo:
    """Returns the zone that a match of `ZONE` names."""
    name = re.sub(f"{_SUFFIX}$", "", text.strip().lower())
    return ZoneInfo(ZONES[name])
