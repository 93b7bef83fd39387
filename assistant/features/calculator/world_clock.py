"""Tells the time or the date, here or in another place."""

from datetime import date, datetime

from assistant.base.clock import clock_text, date_text, duration_text, local_time, now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.features.calculator.places import ZonedPlace, find_place, means_here


def tell(place: str, at: str, show: str) -> str:
    """A sentence with the time or the date in a place: now, or at a moment that is given in ISO 8601."""
    here = _local_moment(at)
    located = _locate(place, here)
    where = f" in {located.name}" if located.name else ""
    today_there = now().astimezone(located.zone).date()
    is_only_a_day = 0 < len(at) <= len("2030-01-31")
    if is_only_a_day and show == "days" and here.date() > today_there:
        return f"{count_text((here.date() - today_there).days, 'day')}, until {date_text(here)}."
    if is_only_a_day and here.date() != today_there:
        return f"{date_text(here)}, {_distance_text(here.date(), today_there)}."
    if is_only_a_day or (show != "time" and not at):
        return f"It is {date_text(today_there)}{where}."
    there = here.astimezone(located.zone)
    subject = "That" if at else "It"
    day = date_text(there, with_year=False)
    return f"{subject} is {clock_text(there)} on {day}{where}{_offset_text(there, here)}."


def _local_moment(at: str) -> datetime:
    try:
        moment = datetime.fromisoformat(at) if at else now()
        return local_time(moment)
    except (ValueError, OverflowError):
        raise InvalidInput("The date must be in ISO 8601, such as 2030-01-31.") from None
    except OSError:  # Windows knows its zone's offsets only up to the year 3000
        zone = now().astimezone().tzinfo
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _locate(place: str, here: datetime) -> ZonedPlace:
    if means_here(place):
        assert here.tzinfo
        return ZonedPlace("", here.tzinfo)
    if located := find_place(place):
        return located
    raise InvalidInput(f"I know no place called “{place}”. Try a larger city near it.")


def _distance_text(day: date, today: date) -> str:
    days = (day - today).days
    if days == 1:
        return "tomorrow"
    if days == -1:
        return "yesterday"
    direction = "ago" if days < 0 else "from now"
    return f"{count_text(abs(days), 'day')} {direction}"


def _offset_text(there: datetime, here: datetime) -> str:
    seconds_ahead = round((there.replace(tzinfo=None) - here.replace(tzinfo=None)).total_seconds())
    if not seconds_ahead:
        return ""
    direction = "ahead of" if seconds_ahead > 0 else "behind"
    return f", {duration_text(abs(seconds_ahead))} {direction} you"
