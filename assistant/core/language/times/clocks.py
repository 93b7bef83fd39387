"""The grammar's functions for a time of day."""

from msgspec.structs import replace

from assistant.core.language.times.values import Clock, PartOfDay
from assistant.core.language.times.zones import zone_of_city

NOON = 12
MIDNIGHT = 24


def in_digits(digits: str, minutes: int = 0, seconds: int = 0) -> Clock | None:
    """An hour with a leading zero is on the 24-hour clock."""
    hour = int(digits)
    if len(digits) > 2 or hour > MIDNIGHT:
        return None
    return Clock(hour, minutes, seconds, is_open=hour <= NOON and not digits.startswith("0"))


def with_colon(digits: str, after: str, seconds: int = 0) -> Clock | None:
    """This can be nothing but a time, so 25:70 is an impossible one."""
    if len(digits) > 2 or len(after) != 2:
        return None
    if int(digits) > MIDNIGHT or int(after) >= 60:
        raise ValueError
    return in_digits(digits, int(after), seconds)


def packed(digits: str) -> Clock | None:
    """As in 730 and 0630."""
    if len(digits) not in (3, 4) or int(digits[-2:]) >= 60:
        return None
    return in_digits(digits[:-2], int(digits[-2:]))


def in_four_digits(digits: str) -> Clock | None:
    """As in "1930 hours"."""
    clock = packed(digits) if len(digits) == 4 else None
    return clock and replace(clock, is_open=False)


def in_words(hour: int, minutes: int = 0) -> Clock | None:
    return Clock(hour, minutes, is_open=hour <= NOON) if 0 < hour <= MIDNIGHT else None


def exactly(hour: int | str, minutes: int = 0) -> Clock | None:
    return Clock(int(hour), minutes) if int(hour) <= MIDNIGHT else None


def with_comma(hour: str, minutes: int, half: int) -> Clock | None:
    """As in "7,30 pm"."""
    clock = in_digits(hour, minutes)
    return clock and in_half(clock, half)


def with_dash(digits: str, minutes: int) -> Clock | None:
    """Speech to text writes "3-30 pm". In "3-10 pm" there are two hours."""
    return None if 10 <= minutes <= NOON else in_digits(digits, minutes)


def in_half(clock: Clock, half: int) -> Clock:
    """`half` is 0 for am, and 12 for pm."""
    if clock.hour > NOON and not half:
        raise ValueError
    return replace(clock, hour=clock.hour % NOON + half, is_open=False)


def offset(clock: Clock, minutes: int, way: int) -> Clock | None:
    """As in "ten past five"."""
    return replace(clock, minute=minutes * way) if not clock.minute and 0 < minutes < 60 else None


def round_minutes(integer: int) -> int | None:
    """Those that people say before "to": in "3 to 5" there are two hours."""
    return integer if integer in (5, 10, 15, 20, 25) else None


def in_zone(clock: Clock, zone: str) -> Clock:
    return replace(clock, zone=zone)


def city(word: str, second: str = "") -> str | None:
    return zone_of_city(f"{word} {second}".strip())


def from_utc(digits: str, way: int, minutes: int = 0) -> str | None:
    """The zone database has whole hours, under the opposite sign. Half hours are refused."""
    if minutes:
        raise ValueError
    return f"Etc/GMT{-way * int(digits):+d}" if int(digits) <= NOON else None


def part_of_day(hour: int, begins: int, ends: int) -> PartOfDay:
    return PartOfDay(hour, begins, ends)


def towards_its_end(part: PartOfDay, way: int) -> PartOfDay:
    """As in "late tonight" and "early tomorrow morning"."""
    return replace(part, hour=min(max(part.hour + 2 * way, part.begins), part.ends - 1))
