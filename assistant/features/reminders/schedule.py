"""When a reminder rings. For a repeat it is derived anew each time, from the rule and from what has been
answered, so that no move to another zone and no wrong clock leaves a mark on it."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import filterfalse, islice, pairwise, takewhile

import msgspec
from sqlalchemy import ColumnElement

from assistant.base.clock import instant_of
from assistant.features.reminders.repeats import Occurrence, Repeat
from assistant.features.reminders.tables import Reminder

CLOCK_SLACK = timedelta(minutes=5)  # a clock that is set back by less was not wrong
ANSWERS_KEPT = 32
MOST_SKIPPED = 7  # in a row, as far as one stored time is believed


class Answer(msgspec.Struct, frozen=True):
    """That the user has dealt with one time of a repeat."""

    name: datetime  # the occurrence's
    given_at: datetime
    is_skip: bool = False  # so it says nothing of the times before it

    def covers(self, occurrence: Occurrence) -> bool:
        return occurrence.name == self.name or (occurrence.name < self.name and not self.is_skip)


def answered_by_a_clock_ahead(moment: datetime) -> ColumnElement[bool]:
    """Before a reminder was made, it is the present clock that is wrong."""
    return (Reminder.answered_at > moment + CLOCK_SLACK) & (Reminder.created_at <= moment + CLOCK_SLACK)


def _was_ahead(time: datetime | None, reminder: Reminder, moment: datetime) -> bool:
    """Whether `time`, which should be past, was read off a clock that has since been set back."""
    return time is not None and (reminder.created_at or moment) <= moment + CLOCK_SLACK < time


def answer(reminder: Reminder, moment: datetime, snoozed_until: datetime | None = None) -> None:
    """The user has dealt with its ringing."""
    if reminder.repeat:
        Schedule(reminder, moment).answer()
    reminder.answered_at = moment
    reminder.answered_for = reminder.rang_at
    reminder.rang_at = None
    reminder.snoozed_until = snoozed_until


def bring_up_to_date(reminder: Reminder, moment: datetime) -> None:
    """Sets when it is next due, and whether it rings."""
    _take_back_what_a_clock_ahead_did(reminder, moment)
    if reminder.snoozed_until and reminder.snoozed_until <= moment:
        _ring(reminder, reminder.snoozed_until)
    if reminder.repeat:
        Schedule(reminder, moment).derive()
    elif reminder.due_at and reminder.due_at <= moment:
        _ring(reminder, reminder.due_at)
        reminder.due_at = None


def _take_back_what_a_clock_ahead_did(reminder: Reminder, moment: datetime) -> None:
    if _was_ahead(reminder.rang_at, reminder, moment):
        reminder.due_at = reminder.due_at or reminder.rang_at
        reminder.rang_at = None
    if reminder.answered_at and _was_ahead(reminder.answered_at, reminder, moment):
        if _was_ahead(reminder.answered_for, reminder, moment):  # its time has not really come
            reminder.due_at = reminder.due_at or reminder.answered_for
            reminder.snoozed_until = None
        elif reminder.snoozed_until:
            reminder.snoozed_until -= reminder.answered_at - moment
        reminder.answered_at = None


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
        elif any(map(self._is_premature, self._answers)):
            self._keep(list(filterfalse(self._is_premature, self._answers)))

    def _is_premature(self, given: Answer) -> bool:
        """Given by a clock that was ahead, to a time that has not really come."""
        if given.is_skip or not _was_ahead(given.given_at, self._reminder, self._moment):
            return False
        time = given.name.replace(tzinfo=UTC) if self._rule.interval else instant_of(given.name)
        return self._moment < time <= given.given_at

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
        elif (
            latest and self._reminder.rang_at and self._reminder.rang_at < latest.at and self._is_done(latest)
        ):
            self._reminder.rang_at = None  # it rang by a clock that was behind
        self._reminder.due_at = self.next_after(self._moment)

    def next_after(self, moment: datetime) -> datetime:
        if self._rule.interval:  # one that starts next week has thousands of times before that
            starts = (each.name.replace(tzinfo=UTC) for each in self._answers if not each.is_skip)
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
        return any(each.covers(occurrence) for each in self._answers)

    def _is_done(self, occurrence: Occurrence) -> bool:
        return any(each.covers(occurrence) for each in self._answers if not each.is_skip)

    def _keep(self, answers: list[Answer]) -> None:
        self._answers = answers[-ANSWERS_KEPT:]
        self._reminder.answers = msgspec.to_builtins(self._answers)
