"""The time, the machine's zone and region, and times in words."""

import locale
import os
import re
import sys
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache

from assistant.base.early_years import years_to_borrow

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = "January February March April May June July August September October November December".split()
_TWELVE_HOUR_REGIONS = ("US", "CA", "AU", "NZ", "IN", "PH")
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def follow_zone() -> None:
    """Takes up a change of the machine's time zone, which the C library does not notice by itself."""
    if hasattr(time, "tzset"):
        time.tzset()


def local_time(moment: datetime) -> datetime:
    """The moment on this machine's clock. One with no zone is taken to be on that clock already."""
    borrowed = years_to_borrow(moment)
    if not borrowed:
        return moment.astimezone()
    if moment.tzinfo:
        moment = moment.astimezone(UTC)  # or its own zone would give it the later year's offset
    return (moment + borrowed).astimezone() - borrowed


def on_the_clock_of(moment: datetime) -> tzinfo:
    """This machine's zone, with its daylight-saving rules, if `moment` has its offset; else `moment`'s."""
    from assistant.base.local_zone import LocalZone

    assert moment.tzinfo
    return LocalZone() if local_time(moment).utcoffset() == moment.utcoffset() else moment.tzinfo


def instant_of(on_clock: datetime) -> datetime:
    """When the local clock shows this. A skipped time is taken after the change; a repeated one, first."""
    borrowed = timedelta() if on_clock.tzinfo else years_to_borrow(on_clock)
    asked = on_clock + borrowed if borrowed else on_clock  # even adding nothing would reset its `fold`
    return EPOCH + timedelta(seconds=asked.timestamp()) - borrowed


def as_on_the_clock(moment: datetime) -> datetime:
    """The local time with no zone. One that daylight saving skips stays as it was written."""
    written = moment.replace(tzinfo=None)
    if moment.tzinfo is None:
        return written
    is_skipped = local_time(instant_of(written)).replace(tzinfo=None) != written
    offsets_around = {local_time(written + timedelta(days=days)).utcoffset() for days in (-1, 1)}
    if is_skipped and moment.utcoffset() in offsets_around:
        return written
    return local_time(moment).replace(tzinfo=None)


@cache
def _system_locale() -> str:
    """Asks the system: a Mac app gets no LANG, and Windows' C library has names like English_Australia."""
    name = ""
    if sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        ctypes.windll.kernel32.GetUserDefaultLocaleName(buffer, len(buffer))
        name = buffer.value
    elif sys.platform == "darwin":
        from Foundation import NSLocale  # type: ignore[import-not-found, import-untyped, unused-ignore]

        name = f"_{NSLocale.currentLocale().countryCode() or ''}"
    return name


def _region_in(name: str) -> str:
    """AU for en_AU.UTF-8 or en-AU, and CN for zh-Hans-CN."""
    found = re.search(r"[-_]([A-Z]{2})(?![A-Za-z])", name.partition(".")[0])
    return found[1] if found else ""


def _is_asked_for_no_locale() -> bool:
    """A script sets LC_ALL=C to get the same output on every machine."""
    return os.environ.get("LC_ALL", "").partition(".")[0] == "C"


def region() -> str:
    """The country of the system's locale, such as GB. Empty where it has none."""
    if _is_asked_for_no_locale():
        return ""
    given = os.environ.get("LC_ALL") or os.environ.get("LC_TIME") or os.environ.get("LANG") or ""
    return _region_in(given) or _region_in(_system_locale() or given or locale.getlocale()[0] or "")


def weighs_in_pounds() -> bool:
    return region() == "US"


def dates_put_day_first() -> bool:
    return region() not in ("US", "PH")


@cache
def _system_has_twelve_hours() -> bool | None:
    """None where the desktop has no such setting of its own."""
    pattern = ""
    if sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(80)
        ctypes.windll.kernel32.GetLocaleInfoEx(None, 0x79, buffer, len(buffer))  # LOCALE_SSHORTTIME
        pattern = buffer.value
    elif sys.platform == "darwin":
        import Foundation  # type: ignore[import-not-found, import-untyped, unused-ignore]

        current = Foundation.NSLocale.currentLocale()
        pattern = Foundation.NSDateFormatter.dateFormatFromTemplate_options_locale_("j", 0, current)
    elif "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        import subprocess

        from assistant.base.bundle import environment_at_start

        with suppress(OSError, subprocess.SubprocessError):
            asking = ["gsettings", "get", "org.gnome.desktop.interface", "clock-format"]
            said = subprocess.check_output(
                asking, env=environment_at_start(), stderr=subprocess.DEVNULL, text=True, timeout=1
            )
            pattern = "h" if "12h" in said else "H"
    return "H" not in pattern if pattern else None


def clock_text(moment: datetime) -> str:
    """The time of day as the system's clock, or else the region, writes it: "15:00" or "3:00 pm"."""
    has_twelve_hours = None if _is_asked_for_no_locale() else _system_has_twelve_hours()
    if has_twelve_hours is None:
        has_twelve_hours = region() in _TWELVE_HOUR_REGIONS
    if has_twelve_hours:
        return f"{moment.hour % 12 or 12}:{moment:%M} {'pm' if moment.hour >= 12 else 'am'}"
    return f"{moment:%H:%M}"


def date_text(day: date, *, with_year: bool = True) -> str:
    """As in "Monday 3 June 2030". Always in English: strftime would follow the locale that Qt sets."""
    text = f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"
    return f"{text} {day.year}" if with_year else text


def day_and_month(day: date, *, with_year: bool = False) -> str:
    """A date as in "2 Mar", or "2 Mar 2026"."""
    _, number, month, year = date_text(day).split()
    text = f"{number} {month[:3]}"
    return f"{text} {year}" if with_year else text


def period_name(first: date, last: date, today: date) -> str:
    """As in "Monday 2 March", "March", or "2 Mar to 9 Mar". It has years unless it begins in today's."""
    with_year = first.year != today.year
    if first == last:
        return date_text(first, with_year=with_year)
    if first == last.replace(day=1) and (last + timedelta(days=1)).day == 1:
        return f"{MONTHS[first.month - 1]} {first.year}" if with_year else MONTHS[first.month - 1]
    return f"{day_and_month(first, with_year=with_year)} to {day_and_month(last, with_year=with_year)}"


def short_date(day: date, *, with_year: bool = False) -> str:
    """A date as in "Mon 2 Mar", or "Mon 2 Mar 2026"."""
    weekday = date_text(day)[:3]
    return f"{weekday} {day_and_month(day, with_year=with_year)}"


def day_text(day: date) -> str:
    """As in "tomorrow", or "Monday 3 June"."""
    today = now().astimezone().date()
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((day - today).days)
    return near or date_text(day, with_year=day.year != today.year)


def moment_text(moment: datetime) -> str:
    """As in "tomorrow at 15:00"."""
    local = local_time(moment)
    return f"{day_text(local.date())} at {clock_text(local)}"


def duration_text(seconds: int) -> str:
    """As in "1 h 30 min"."""
    parts = []
    for unit, size in (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts) or "0 s"


def elapsed_text(seconds: float) -> str:
    """A moment of a recording, as in "04:07" and "1:04:07"."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes:02}:{rest:02}"


def length_text(length: timedelta) -> str:
    """As in "26 h 30 min": to the minute from a minute on, and never in days."""
    seconds = round(length.total_seconds())
    if seconds < 60:
        return duration_text(seconds)
    hours, minutes = divmod(round(seconds / 60), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
