"""Day One's JSON, with the photos in the folder beside it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from assistant.base.text import one_line
from assistant.core.files.bundles import Member
from assistant.core.files.dates import localised
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.formats.json_exports import (
    Fields,
    any_entry_has,
    entries_in,
    is_true,
    words_in,
)
from assistant.features.journal.tables import DAY_ONE

_PLACE = ("userLabel", "placeName", "localityName", "administrativeArea", "country")
_KEPT = (
    *("uuid", "creationDate", "modifiedDate", "timeZone", "starred", "text", "tags"),
    *(f"location.{each}" for each in (*_PLACE, "latitude", "longitude")),
    *("weather.conditionsDescription", "weather.temperatureCelsius"),
    *("photos.identifier", "photos.md5", "photos.type"),
)
_MOMENT = re.compile(r"!?\[([^\]\n]*)\]\(dayone-moment:[^)\n]*\)")
_CODE_OR_ESCAPE = re.compile(r"(?ms)(^```.*?^```|`[^`\n\\][^`\n]*`)|\\([!-/:-@\[-`{-~])")
FindPhoto = Callable[[str], Member | None]  # by the name of its file, without the suffix


def is_export(document: Fields) -> bool:
    return any_entry_has(document, "creationDate") or (not document["entries"] and "metadata" in document)


def read(document: Fields, file: str, find_photo: FindPhoto) -> FoundJournal:
    found = FoundJournal(DAY_ONE)
    return entries_in(document, file, found, partial(_entry, found, find_photo), _KEPT)


def _entry(found: FoundJournal, find_photo: FindPhoto, where: str, fields: Fields) -> FoundEntry:
    location = _part(fields, "location")
    entry = FoundEntry(
        where,
        _time_of(fields),
        _unescaped(_MOMENT.sub(r"\1", fields.get("text") or "")),
        is_starred=is_true(fields.get("starred")),
        name=str(fields.get("uuid") or "") or None,
        tags=words_in(fields.get("tags")),
        place=", ".join(dict.fromkeys(words_in([location.get(each) for each in _PLACE]))),
        properties=_properties(location, _part(fields, "weather")),
    )
    with suppress(KeyError, ValueError, TypeError):
        entry.changed_at = localised(datetime.fromisoformat(fields["modifiedDate"]))
    photos = fields.get("photos")
    for photo in (each for each in photos if isinstance(each, dict)) if isinstance(photos, list) else ():
        names = words_in([photo.get("md5"), photo.get("identifier")])
        if file := next(filter(None, map(find_photo, names)), None):
            entry.photos.append(file)
        else:
            name = one_line(str(photo.get("identifier") or photo.get("md5") or ""), 60)
            found.skipped.append((f"{where}, photo {name}".strip(), "Its file is not in the export."))
    return entry


def _part(fields: Fields, name: str) -> Fields:
    return part if isinstance(part := fields.get(name), dict) else {}


def _time_of(fields: Fields) -> datetime:
    time = datetime.fromisoformat(fields["creationDate"].strip().upper())
    zone = None
    with suppress(KeyError, ValueError, OSError, TypeError):  # it is then on this machine's clock
        zone = ZoneInfo(fields["timeZone"])
    return localised(time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(zone)


def _unescaped(text: str) -> str:
    """In code, a backslash is the writer's own."""
    return _CODE_OR_ESCAPE.sub(lambda found: found[1] or found[2], text)


def _properties(location: Fields, weather: Fields) -> dict[str, str]:
    sky = words_in(weather.get("conditionsDescription"))
    if isinstance(degrees := weather.get("temperatureCelsius"), int | float):
        sky.append(f"{degrees:.0f} °C")
    angles = [location.get("latitude"), location.get("longitude")]
    position = [f"{each:.5f}" for each in angles if isinstance(each, int | float)]
    return {name: ", ".join(parts) for name, parts in (("weather", sky), ("position", position)) if parts}
