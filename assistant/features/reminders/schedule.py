"""When a reminder rings. For a repeat it is derived anew each time, from the rule and from what has been
answered, so that no move to another zone and no wrong clock leaves a mark on it."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise, takewhile

import msgspec

from assistant.base.clock import instant_of
from assistant.features.reminders.repeats import Occurrence, Repeat
from assistant.features.reminders.tables import Reminder

MAX_TIMER_SECONDS = 7 * 86_400
LONGEST_SNOOZE = timedelta(seconds=MAX_TIMER_SECONDS)
CLOCK_SLACK = timedelta(minutes=5)  # a clock that is set back by less was not wrong
ANSWERS_KEPT = 32
MOST_SKIPPED = 7  # in a row, as far as one stored time is believed


class Answer(msgspec.Struct, frozen=True):
    """That the user has dealt with one time of a repeat."""

    name: datetime  # the occurrence's
    given_at: datetime
    is_skip: bool = False  # so it says nothing of the times before it

    def holds(self, moment: datetime) -> bool:
        """Not where it was given by a clock that was ahead."""
        return self.given_at <= moment + CLOCK_SLACK

    def covers(self, occurrence: Occurrence, moment: datetime) -> bool:
        if not self.holds(moment):
            return False
        return occurrence.name == self.name or (occurrence.name < self.name and not self.is_skip)


def bring_up_to_date(reminder: Reminder, moment: datetime) -> None:
    """Sets when it is next due, and whether it rings."""
    if reminder.rang_at and reminder.rang_at > moment + CLOCK_SLACK:  # it rang by a clock that was ahead
        reminder.due_at = reminder.due_at or reminder.rang_at
        reminder.rang_at = None
    if reminder.snoozed_until:
        is_beyond_any_snooze = reminder.snoozed_until > moment + LONGEST_SNOOZE + CLOCK_SLACK
        if reminder.snoozed_until <= moment or is_beyond_any_snooze:
            _ring(reminder, min(reminder.snoozed_until, moment))
    if reminder.repeat:
        Schedule(reminder, moment).derive()
    elif reminder.due_at and reminder.due_at <= moment:
        _ring(reminder, reminder.due_at)
        reminder.due_at = None


def _ring(reminder: Reminder, at: datetime) -> None:
    reminder.rang_at = at
    reminder.snoozed_until = None


class Schedule:
    """A repeating reminder as it stands at one moment. Its methods change the reminder."""

    def __init__(self, reminder: Reminder, moment: datetime) -> None:
        assert reminder.repeat and reminder.first_on_clock and reminder.due_at
        self._reminder = reminder
        self._moment = moment
        self._rule = Repeat.parse(reminder.repeat)
        # Any occurrence of an interval gives all the others, in whichever zone.
        self._anchor = reminder.due_at if self._rule.interval else reminder.first_on_clock
        self._answers = msgspec.convert(reminder.answers or [], list[Answer])
        if reminder.answers is None:
            self._begin(reminder.rang_at or reminder.due_at)

    def _begin(self, first_open: datetime) -> None:
        """All before `first_open` is dealt with."""
        before = self._before_nearest(first_open)
        too_far = next(islice(self._upcoming(), MOST_SKIPPED, None))
        if before and before.at > too_far.at and self._has_begun():  # a clock that was ahead put it there
            before = self._latest()
        self._keep([Answer(before.name, self._moment)] if before else [])

    def _has_begun(self) -> bool:
        assert self._reminder.first_on_clock
        return instant_of(self._reminder.first_on_clock) <= self._moment

    def _before_nearest(self, time: datetime) -> Occurrence | None:
        """The machine may have changed its zone since `time` was worked out, so it need not be one itself."""
        before = None
        for one, following in pairwise(self._rule.occurrences(self._anchor, time)):
            if abs(one.at - time) <= abs(following.at - time):
                break
            before = one
        return before

    def derive(self) -> None:
        latest = self._latest()
        if latest and not self._is_answered(latest):
            _ring(self._reminder, latest.at)
            self._keep([each for each in self._answers if each.name != latest.name])  # by a wrong clock
        elif (
            latest and self._reminder.rang_at and self._reminder.rang_at < latest.at and self._is_done(latest)
        ):
            self._reminder.rang_at = None  # it rang by a clock that was behind
        self._reminder.due_at = self.next_after(self._moment)

    def next_after(self, moment: datetime) -> datetime:
        if self._rule.interval:  # one that starts next week has thousands of times before that
            starts = (
                each.name.replace(tzinfo=UTC)
                for each in self._answers
                if each.holds(self._moment) and not each.is_skip
            )
            moment = max([moment, *starts])
        later = (each for each in self._rule.occurrences(self._anchor, moment) if each.at > moment)
        return next(each.at for each in later if not self._is_answered(each))

    def answer(self) -> None:
        """The user has dealt with the latest time, and so with all before it."""
        if latest := self._latest():
            self._keep([*self._answers, Answer(latest.name, self._moment)])
        self._reminder.due_at = self.next_after(self._moment)

    def skip_until(self, next_time: datetime) -> None:
        """It also takes back earlier skips of that time and of later ones."""
        upcoming = next(self._upcoming())
        past = [each for each in self._answers if not (each.is_skip and each.name >= upcoming.name)]
        before = takewhile(lambda each: each.at < next_time, self._upcoming())
        skips = (Answer(each.name, self._moment, is_skip=True) for each in before if not self._is_done(each))
        self._keep([*past, *islice(skips, ANSWERS_KEPT - 1)])
        self._reminder.due_at = self.next_after(self._moment)

    def _latest(self) -> Occurrence | None:
        occurrences = self._rule.occurrences(self._anchor, self._moment)
        past = list(takewhile(lambda each: each.at <= self._moment, occurrences))
        return past[-1] if past else None

    def _upcoming(self) -> Iterator[Occurrence]:
        return (each for each in self._rule.occurrences(self._anchor, self._moment) if each.at > self._moment)

    def _is_answered(self, occurrence: Occurrence) -> bool:
        return any(each.covers(occurrence, self._moment) for each in self._answers)

    def _is_done(self, occurrence: Occurrence) -> bool:
        return any(each.covers(occurrence, self._moment) for each in self._answers if not each.is_skip)

    def _keep(self, answers: list[Answer]) -> None:
        self._answers = answers[-ANSWERS_KEPT:]
        self._reminder.answers = msgspec.to_builtins(self._answers)
