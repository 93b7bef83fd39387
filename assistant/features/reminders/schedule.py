"""Works out when a reminder rings.

A repeat's time is derived anew on each look, from its rule and from what the user has answered. So no move
to another zone, and no wrong clock, leaves a mark on it.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from heapq import merge
from itertools import islice, pairwise, takewhile
from typing import TYPE_CHECKING

import msgspec
from sqlalchemy import ColumnElement

from assistant.base.clock import instant_of
from assistant.base.errors import Unavailable
from assistant.features.reminders.tables import Reminder

if TYPE_CHECKING:
    from assistant.features.reminders.occurrences import Occurrence

CLOCK_SLACK = timedelta(minutes=5)  # a clock that is set back by less was not wrong
SECOND = timedelta(seconds=1)
ANSWERS_KEPT = 32  # beside the skips
MOST_SKIPS = 200
MOST_SKIPPED = 7  # a stored time that lies more occurrences ahead than this is not believed


class RepeatAnswer(msgspec.Struct, frozen=True):
    """Records that the user has dealt with one occurrence of a repeat. Its fields are stored."""

    name: datetime  # the occurrence's
    given_at: datetime
    is_skip: bool = False  # so it says nothing of the occurrences before it

    def covers(self, occurrence: "Occurrence") -> bool:
        """Whether this answer keeps the occurrence from ringing."""
        if self.is_skip:
            return occurrence.name == self.name
        return occurrence.name <= self.name


def answered_by_a_clock_ahead(moment: datetime) -> ColumnElement[bool]:
    """The condition for the reminders whose `answered_at` passes `_was_ahead`."""
    latest_plausible = moment + CLOCK_SLACK
    return (Reminder.answered_at > latest_plausible) & (Reminder.created_at <= latest_plausible)


def answer(reminder: Reminder, moment: datetime, snoozed_until: datetime | None = None) -> None:
    """Records that the user has dealt with a ringing reminder, for good or until a snooze ends."""
    if reminder.goes_on_repeating:
        Schedule(reminder, moment).answer()
    reminder.answered_at = moment
    reminder.answered_for = reminder.rang_at
    reminder.rang_at = None
    reminder.snoozed_until = snoozed_until


def put_off(reminder: Reminder, due_at: datetime | None, until: datetime, moment: datetime) -> None:
    """Has one of a reminder's coming times ring at another. A repeat keeps all of its others."""
    if not reminder.goes_on_repeating:
        reminder.due_at = until.astimezone(UTC)
        reminder.snoozed_until = None
        return
    if due_at and due_at > moment and due_at != reminder.snoozed_until:
        if reminder.snoozed_until:
            raise Unavailable("One of its times is moved already. Only one can be.")
        Schedule(reminder, moment).skip([due_at])
    reminder.snoozed_until = until.astimezone(UTC)


def bring_up_to_date(reminder: Reminder, moment: datetime) -> None:
    """Sets when a reminder is next due, and whether it rings."""
    _take_back_what_a_clock_ahead_did(reminder, moment)
    if reminder.snoozed_until and reminder.snoozed_until <= moment:
        _ring(reminder, reminder.snoozed_until)
    if reminder.goes_on_repeating:
        Schedule(reminder, moment).derive()
    elif reminder.due_at and reminder.due_at <= moment:
        _ring(reminder, reminder.due_at)
        reminder.due_at = None


def _was_ahead(time: datetime | None, reminder: Reminder, moment: datetime) -> bool:
    """Whether `time`, which should be past, was read off a clock that has since been set back."""
    latest_plausible = moment + CLOCK_SLACK
    if reminder.created_at and reminder.created_at > latest_plausible:
        return False  # before the reminder was made, it is the present clock that is wrong
    return time is not None and time > latest_plausible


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
    """A repeating reminder as it stands at one moment. Making one, and its methods, change the reminder."""

    def __init__(self, reminder: Reminder, moment: datetime) -> None:
        from assistant.features.reminders.occurrences import occurrences, stored_rule  # they load the grammar

        assert reminder.repeat and reminder.first_on_clock and reminder.due_at
        self._reminder = reminder
        self._moment = moment
        self._rule = stored_rule(reminder.repeat)
        self._occurrences_near = partial(occurrences, self._rule, reminder.first_on_clock, reminder.due_at)
        self._answers = msgspec.convert(reminder.answers or [], list[RepeatAnswer])
        if reminder.answers is None:
            self._answer_all_before(reminder.rang_at or reminder.due_at)
        else:
            self._drop_premature_answers()

    def derive(self) -> None:
        """Sets whether the reminder rings now, and when it is next due."""
        reminder = self._reminder
        if latest := self._latest():
            if not self._is_answered(latest):
                _ring(reminder, latest.at)
            elif reminder.rang_at and reminder.rang_at < latest.at and self._is_done(latest):
                reminder.rang_at = None  # it rang by a clock that was behind
        reminder.due_at = self.next_after(self._moment)

    def next_after(self, moment: datetime) -> datetime | None:
        """The first time after `moment` that is neither done nor skipped. None where the repeat has ended."""
        return next(self.times_after(moment), None)

    def times_after(self, moment: datetime) -> Iterator[datetime]:
        """All such times."""
        if self._rule.interval:  # one that starts next week has thousands of times before that
            done = [answer.name.replace(tzinfo=UTC) for answer in self._answers if not answer.is_skip]
            moment = max([moment, *done])
        later = self._occurrences_after(moment)
        return (occurrence.at for occurrence in later if not self._is_answered(occurrence))

    def answer(self) -> None:
        """Records that the user has dealt with the latest occurrence, and so with all before it."""
        if latest := self._latest():
            self._keep([*self._answers, RepeatAnswer(latest.name, self._moment)])
        self._reminder.due_at = self.next_after(self._moment)

    def skip(self, times: Sequence[datetime]) -> None:
        """Keeps these of its coming times from ringing."""
        skips = [
            RepeatAnswer(next(self._occurrences_after(time - SECOND)).name, self._moment, is_skip=True)
            for time in times
        ]
        if len(skips) + sum(answer.is_skip for answer in self._answers) > MOST_SKIPS:
            raise Unavailable(f"At most {MOST_SKIPS} times of a reminder can be skipped. Cancel it instead.")
        self._keep([*self._answers, *skips])
        self._reminder.due_at = self.next_after(self._moment)

    def skipped_days(self) -> list[date]:
        return [answer.name.date() for answer in self._answers if answer.is_skip]

    def _answer_all_before(self, first_open: datetime) -> None:
        """Gives a reminder its first answers: all before `first_open` counts as dealt with."""
        last_done = self._before_nearest(first_open)
        too_far = next(islice(self._occurrences_after(self._moment), MOST_SKIPPED, None), None)
        if last_done and too_far and last_done.at > too_far.at and self._has_begun():
            last_done = self._latest()  # a clock that was ahead put it so far off
        self._keep([RepeatAnswer(last_done.name, self._moment)] if last_done else [])

    def _drop_premature_answers(self) -> None:
        sound = [answer for answer in self._answers if not self._is_premature(answer)]
        if len(sound) < len(self._answers):
            self._keep(sound)

    def _is_premature(self, answer: RepeatAnswer) -> bool:
        """Whether it was given by a clock that was ahead, to a time that has not really come."""
        if answer.is_skip or not _was_ahead(answer.given_at, self._reminder, self._moment):
            return False
        time = answer.name.replace(tzinfo=UTC) if self._rule.interval else instant_of(answer.name)
        return self._moment < time <= answer.given_at

    def _has_begun(self) -> bool:
        assert self._reminder.first_on_clock
        return instant_of(self._reminder.first_on_clock) <= self._moment

    def _before_nearest(self, time: datetime) -> "Occurrence | None":
        """The occurrence before the one that is nearest to `time`.

        The machine may have changed its zone since `time` was worked out, so it need not be one itself.
        """
        before = None
        for occurrence, following in pairwise(self._occurrences_near(time)):
            if abs(occurrence.at - time) <= abs(following.at - time):
                break
            before = occurrence
        return before

    def _latest(self) -> "Occurrence | None":
        """The last occurrence whose time has come."""
        occurrences = self._occurrences_near(self._moment)
        past = list(takewhile(lambda occurrence: occurrence.at <= self._moment, occurrences))
        return past[-1] if past else None

    def _occurrences_after(self, moment: datetime) -> Iterator["Occurrence"]:
        occurrences = self._occurrences_near(moment)
        return (occurrence for occurrence in occurrences if occurrence.at > moment)

    def _is_answered(self, occurrence: "Occurrence") -> bool:
        return any(answer.covers(occurrence) for answer in self._answers)

    def _is_done(self, occurrence: "Occurrence") -> bool:
        """Whether it is answered, and not just by a skip."""
        return any(answer.covers(occurrence) for answer in self._answers if not answer.is_skip)

    def _keep(self, answers: list[RepeatAnswer]) -> None:
        """A skip is kept until a later occurrence has been dealt with for as long as answers reach back."""
        done = [answer for answer in answers if not answer.is_skip][-ANSWERS_KEPT:]
        settled = done[0].name if done else None
        skips = [answer for answer in answers if answer.is_skip and not (settled and answer.name < settled)]
        self._answers = done + skips
        self._reminder.answers = msgspec.to_builtins(self._answers)


def coming_times(reminder: Reminder, start: datetime, moment: datetime) -> Iterator[datetime]:
    """When a reminder rings from `start` on, as it stands at `moment`, in order."""
    single = [reminder.snoozed_until]
    repeated: Iterable[datetime] = ()
    if reminder.goes_on_repeating:
        repeated = Schedule(reminder, moment).times_after(max(start - SECOND, moment))
    else:
        single.append(reminder.due_at)
    return iter(merge(sorted(time for time in single if time and time >= start), repeated))
