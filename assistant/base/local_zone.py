"""This machine's time zone, as an object that knows its daylight-saving rules."""

from datetime import datetime, timedelta

from dateutil.tz import tzlocal

from assistant.base.early_years import years_to_borrow


class LocalZone(tzlocal):
    """dateutil's local zone, which on Windows too answers for days before 1970."""

    def utcoffset(self, dt: datetime | None) -> timedelta | None:
        return super().utcoffset(dt and _within_reach(dt))

    def dst(self, dt: datetime | None) -> timedelta | None:
        return super().dst(dt and _within_reach(dt))

    def tzname(self, dt: datetime | None) -> str:
        return super().tzname(dt and _within_reach(dt))

    def is_ambiguous(self, dt: datetime | None) -> bool:
        return super().is_ambiguous(dt and _within_reach(dt))


def _within_reach(moment: datetime) -> datetime:
    return (moment + years_to_borrow(moment)).replace(fold=moment.fold)
