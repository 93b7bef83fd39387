"""What the words for a time can mean."""

from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta
from msgspec import Struct

from assistant.base.clock import instant_of, local_time
from assistant.core.language.times.repeat import Repeat

SECONDS_A_DAY = 86_400


class Present(Struct, frozen=True):
    """When the words are said, and whether "on Friday" is the last Friday or the next."""

    now: datetime
    looks_back: bool = False

    @property
    def today(self) -> date:
        return self.now.date()


class Length(Struct, frozen=True):
    """A length of time. Months and days count on the calendar, and seconds as they pass."""

    unit: str  # the smallest that was named
    months: int = 0
    days: int = 0
    seconds: int = 0

    @property
    def is_whole_days(self) -> bool:
        return self.unit in ("day", "week", "month", "year") and not self.seconds

    @property
    def in_seconds(self) -> int:
        """With 30 days for a month."""
        return (self.months * 30 + self.days) * SECONDS_A_DAY + self.seconds

    def times(self, factor: int) -> "Length":
        return Length(self.unit, self.months * factor, self.days * factor, self.seconds * factor)

    def after_day(self, day: date) -> date:
        return day + relativedelta(months=self.months, days=self.days)

    def after(self, moment: datetime) -> datetime:
        on_the_calendar = moment + relativedelta(months=self.months, days=self.days)
        if not self.seconds:
            return on_the_calendar
        later = instant_of(on_the_calendar) + timedelta(seconds=self.seconds)
        return later.astimezone(moment.tzinfo) if moment.tzinfo else local_time(later).replace(tzinfo=None)


class Clock(Struct, frozen=True):
    """A time of day, as it was said."""

    hour: int
    minute: int = 0  # below zero in "ten to five"
    second: int = 0
    is_open: bool = False  # it may be before or after noon
    zone: str = ""

    def from_midnight(self, hour: int) -> timedelta:
        """How long after midnight it is, with its hour taken as this one."""
        return timedelta(hours=hour, minutes=self.minute, seconds=self.second)


class PartOfDay(Struct, frozen=True):
    """The morning, say: the hour that stands for it, and the hours that it spans. A night runs past 24."""

    hour: int
    begins: int
    ends: int


class Days(Struct, frozen=True):
    """Some days in a row. Both ends are included."""

    first: date
    last: date
    is_weekend: bool = False


class When(Struct, frozen=True, kw_only=True):
    """All that a phrase says of a time. What it does not say is empty."""

    days: tuple[date, ...] = ()
    period: Days | None = None
    clocks: tuple[Clock, ...] = ()
    closing: Clock | None = None  # the 4 of "from 2 to 4"
    part: PartOfDay | None = None
    instant: datetime | None = None  # "in 10 minutes"
    since: datetime | None = None  # "the last two hours"
    side: str = ""  # "before", "after" or "from"
    shift: Length | None = None  # "10 minutes before …"
    length: Length | None = None  # "for 10 minutes", and also "in 10 minutes"
    repeat: Repeat | None = None
    count: int = 0  # "ten times"
    until: "When | None" = None
    is_loose: bool = False  # its clock is a bare number, as in "at 5", which may also count something

    @property
    def is_only_an_ending(self) -> bool:
        """Whether it says how long or how often, and not when."""
        said = (self.days, self.period, self.clocks, self.part, self.instant, self.since, self.shift)
        return not any(said) and self.repeat is None
