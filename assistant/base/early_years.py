"""Windows knows no local time before 1970. For such a day, it is asked about the same day centuries later."""

import sys
from datetime import datetime, timedelta

LAST_YEAR_OUT_OF_REACH = 1970 if sys.platform == "win32" else 0  # its first hours lie in 1969 somewhere
CYCLE_YEARS = 400  # after which every date falls on the same weekday again
CYCLE = timedelta(days=146_097)


def years_to_borrow(moment: datetime) -> timedelta:
    """How much later the system must be asked about this time. Nothing, where it can answer as it is."""
    if moment.year > LAST_YEAR_OUT_OF_REACH:
        return timedelta()
    cycles = (LAST_YEAR_OUT_OF_REACH - moment.year) // CYCLE_YEARS + 1
    return CYCLE * cycles
