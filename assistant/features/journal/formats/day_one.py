"""Day One's JSON, with the photos in the folder beside it."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from assistant.base.text import one_line
from assistant.core.files.bundles import Member
from assistant.core.files.dates import localised
from assistant.features.journal.formats.found import FindPhoto, FoundEntry, FoundJournal
from assistant.features.journal.formats.json_exports import (
    Fields,
    add_entries,
    any_entry_has,
    is_true,
    objects_in,
    words_in,
)
from assistant.features.journal.tables import DAY_ONE

_PLACE_FIELDS = ("userLabel", "placeName", "localityName", "administrativeArea", "country")
_KEPT_FIELDS = (
    "uuid",
    "creationDate",
    "modifiedDate",
    "timeZone",
    "starred",
    "text",
    "tags",
    *(f"location.{name}" for name in _PLACE_FIELDS),
    "location.latitude",
    "location.longitude",
    "weather.conditionsDescription",
    "weather.temperatureCelsius",
    "photos.identifier",
    "photos.md5",
    "photos.type",
)
_ATTACHMENT = re.compile(r"!?\[(?P<caption>[^\]\n]*)\]\(dayone-moment:[^)\n]*\)")
_CODE_OR_ESCAPE = re.compile(r"(?ms)(?P<code>^```.*?^```|`[^`\n\\][^`\n]*`)|\\(?P<mark>[!-/:-@\[-`{-~])")


def is_export(document: Fields) -> bool:
    """Whether the document is Day One's, with entries or without."""
    if document["entries"]:
        return any_entry_has(document, "creationDate")
    return "metadata" in document


def read(document: Fields, file: str, find_photo: FindPhoto) -> FoundJournal:
    """The export's entries. `find_photo` is given the name of a photo's file, without the suffix."""
    journal = FoundJournal(DAY_ONE)

    def entry_with_photos(where: str, fields: Fields) -> FoundEntry:
        entry = _entry(where, fields)
        for photo in objects_in(fields.get("photos")):
            if photo_file := _file_of(photo, find_photo):
                entry.photos.append(photo_file)
            else:
                name = one_line(str(photo.get("identifier") or photo.get("md5") or ""), 60)
                journal.skip(f"{where}, photo {name}".strip(), "Its file is not in the export.")
        return entry

    add_entries(journal, document, file, entry_with_photos, _KEPT_FIELDS)
    return journal


def _entry(where: str, fields: Fields) -> FoundEntry:
    location = _object_in(fields, "location")
    place_names = words_in([location.get(name) for name in _PLACE_FIELDS])
    return FoundEntry(
        where,
        _time_of(fields),
        _as_typed(fields.get("text") or ""),
        is_starred=is_true(fields.get("starred")),
        name=str(fields["uuid"]) if fields.get("uuid") else None,
        changed_at=_change_time_of(fields),
        tags=words_in(fields.get("tags")),
        place=", ".join(dict.fromkeys(place_names)),
        properties=_properties(location, _object_in(fields, "weather")),
    )


def _file_of(photo: Fields, find_photo: FindPhoto) -> Member | None:
    for name in words_in([photo.get("md5"), photo.get("identifier")]):
        if file := find_photo(name):
            return file
    return None


def _object_in(fields: Fields, name: str) -> Fields:
    value = fields.get(name)
    return value if isinstance(value, dict) else {}


def _time_of(fields: Fields) -> datetime:
    time = datetime.fromisoformat(fields["creationDate"].strip().upper())
    if time.tzinfo is None:
        time = time.replace(tzinfo=UTC)
    try:
        zone = ZoneInfo(fields["timeZone"])
    except (KeyError, ValueError, OSError, TypeError):
        zone = None  # it is then on this machine's clock
    return localised(time).astimezone(zone)


def _change_time_of(fields: Fields) -> datetime | None:
    try:
        return localised(datetime.fromisoformat(fields["modifiedDate"]))
    except (KeyError, ValueError, TypeError):
        return None


def _as_typed(text: str) -> str:
    """Without the links to attachments, and the backslashes that Day One adds. Those in code are kept."""
    unlinked = _ATTACHMENT.sub(r"\g<caption>", text)
    return _CODE_OR_ESCAPE.sub(lambda match: match["code"] or match["mark"], unlinked)


def _properties(location: Fields, weather: Fields) -> dict[str, str]:
    properties = {}
    conditions = words_in(weather.get("conditionsDescription"))
    degrees = weather.get("temperatureCelsius")
    if isinstance(degrees, int | float):
        conditions.append(f"{degrees:.0f} °C")
    if conditions:
        properties["weather"] = ", ".join(conditions)
    angles = (location.get("latitude"), location.get("longitude"))
    position = [f"{angle:.5f}" for angle in angles if isinstance(angle, int | float)]
    if position:
        properties["position"] = ", ".join(position)
    return properties
