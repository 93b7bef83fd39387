"""What the samples so far add up to: the stretch of work, the last break, and whether this is a pause."""

from collections import deque
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from msgspec import Struct

from assistant.base.values import Breakpoint, EmotionState
from assistant.core.senses.activity import AWAY_SECONDS, Sample, plain_name, steady_title

# Seconds without input. Keys are never read, so any input counts as typing.
STILL = 2  # enough for a pause, right after a return or after leaving an application
LULL = 8  # enough for a pause at any time
LONGEST_LULL = 90  # after that, the user may not be looking
AWAY_IN_FULL_SCREEN = 3600  # or in a call: someone who watches or listens gives no input either
GAP = timedelta(seconds=AWAY_SECONDS + 15)  # more between two samples was sleep, or a change of the clock
AGREED_BREAK = 180  # seconds, since a timer's five minutes begin before the last input
AGREED_WITHIN = timedelta(minutes=15)
LONGER_THAN_GLANCES = timedelta(seconds=10)
CLOCK_JITTER = timedelta(minutes=1)
LONG_IN_APP = timedelta(minutes=20)
GLANCE = timedelta(seconds=30)  # at another application, which is not leaving one
# From when on, and until when, a stillness after each of these belongs to it.
AFTER = {
    Breakpoint.RETURN: (timedelta(), timedelta(minutes=2)),
    Breakpoint.LEFT_APP: (GLANCE, 2 * GLANCE),
}
EMOTIONS_KEPT = timedelta(minutes=30)
VISITS_KEPT = 5000
VISITS_LAST = timedelta(days=1)
DAY_BEGINS = timedelta(hours=5)
_NO_TIME = timedelta()


@dataclass(slots=True)
class Visit:
    """An unbroken stay in one window."""

    app: str
    title: str
    start: datetime
    end: datetime

    @property
    def window(self) -> tuple[str, str]:
        return self.app, self.title


class Break(Struct, frozen=True):
    """A time away from the machine."""

    start: datetime
    end: datetime


class _Mood(NamedTuple):
    """The emotion that was read at one sample, and the time since the sample before."""

    time: datetime
    length: timedelta
    emotion: EmotionState


class _Boundary(NamedTuple):
    """A change in the work, after which a short stillness is a pause."""

    kind: Breakpoint
    time: datetime


def workday_of(time: datetime) -> date:
    """Returns the day that a time counts towards. The small hours belong to the evening before."""
    return (time - DAY_BEGINS).date()


class Situation:
    """Adds samples up to what the triggers and the arbiter ask about.

    Times are on the user's clock. Samples that are `coarse` cannot show a stillness of seconds.
    """

    def __init__(self, *, coarse: bool = False) -> None:
        self._coarse = coarse
        self.watched = _NO_TIME  # it only grows, and only between samples that follow each other
        self.sample = Sample(datetime.fromtimestamp(0, UTC), is_blind=True)
        self.forget()

    def forget(self) -> None:
        """Drops all that was seen, and keeps only the time."""
        self.sample = Sample(self.time, is_blind=True)
        self.visits: deque[Visit] = deque(maxlen=VISITS_KEPT)
        self.present_today = _NO_TIME
        self._start_over()

    def _start_over(self) -> None:
        self.stretch_began = self.time
        self._seen_at = self.time
        self.away_since: datetime | None = None
        self.last_break: Break | None = None
        self._agreed_at: datetime | None = None
        self._moods: deque[_Mood] = deque()
        self._boundary: _Boundary | None = None
        self._is_at_boundary = False
        self._home: Visit | None = None  # the stay in one application, glances aside

    @property
    def time(self) -> datetime:
        return self.sample.time

    @property
    def stretch(self) -> timedelta:
        """The time at the machine with no break."""
        return _NO_TIME if self.away_since else self.time - self.stretch_began

    def time_spent(self, emotion: EmotionState, within: timedelta) -> timedelta:
        """Returns for how much of the last `within` that emotion was read."""
        since = self.time - within
        lengths = [mood.length for mood in self._moods if mood.emotion is emotion and mood.time > since]
        return sum(lengths, _NO_TIME)

    def visits_between(self, start: datetime, end: datetime) -> list[Visit]:
        """Returns the visits that overlap that time, cut to fit it."""
        return [
            Visit(visit.app, visit.title, max(visit.start, start), min(visit.end, end))
            for visit in self.visits
            if visit.end >= start and visit.start <= end
        ]

    @property
    def breakpoint(self) -> Breakpoint | None:
        """The kind of pause that the user is in, if any."""
        idle = self.sample.idle_seconds
        if self.away_since or self.sample.is_blind or idle > LONGEST_LULL:
            return None
        if self._boundary:
            kind, since = self._boundary
            earliest, latest = AFTER[kind]
            is_still = idle >= STILL and earliest <= self.time - since <= latest
            if is_still or (self._coarse and self._is_at_boundary):
                return kind
        return Breakpoint.LULL if idle >= LULL else None

    def expect_break(self) -> None:
        """Notes that the user has agreed to a break, so that a shorter absence counts as one."""
        self._agreed_at = self.time

    def observe(self, sample: Sample) -> None:
        """Takes in the next sample."""
        last = self.sample
        self.sample = sample
        self._is_at_boundary = False
        if workday_of(sample.time) != workday_of(last.time):
            self._begin_workday()
        follows = self._bridge_from(last)
        step = max(sample.time - last.time, _NO_TIME) if follows else _NO_TIME
        self.watched += step
        if sample.is_blind:
            return
        self._seen_at = sample.time
        if sample.idle_seconds >= self._away_after_seconds():
            self._leave(sample)
        elif not self.away_since:
            self._stay(step, last)
        elif sample.idle_seconds <= LONGEST_LULL:
            self._come_back(self.away_since, was_seen=follows)

    def _begin_workday(self) -> None:
        self.present_today = _NO_TIME
        while self.visits and self.time - self.visits[0].end > VISITS_LAST:
            self.visits.popleft()

    def _bridge_from(self, last: Sample) -> bool:
        """Accounts for any gap since the last sample, and returns whether the new one follows it directly."""
        step = self.time - last.time
        if step < -CLOCK_JITTER:  # the clock was set back
            self.visits.clear()
            self._start_over()
        elif last.is_blind and self.time - self._seen_at > GAP:
            self._start_over()  # what could not be seen was neither work nor a break
        elif step > GAP:
            self._leave(last)
        return -CLOCK_JITTER <= step <= GAP

    def _away_after_seconds(self) -> int:
        if self.sample.fullscreen or self.sample.in_call:
            return AWAY_IN_FULL_SCREEN
        if self._agreed_at is not None and self.time - self._agreed_at <= AGREED_WITHIN:
            return AGREED_BREAK
        return AWAY_SECONDS

    def _leave(self, last: Sample) -> None:
        """Begins an absence at the last input, and takes back what was counted as work since then."""
        if self.away_since:
            return
        last_input = last.time - timedelta(seconds=last.idle_seconds)
        left = max(last_input, self.stretch_began)
        self.away_since = left
        self.present_today = max(self.present_today - (last.time - left), _NO_TIME)
        while self.visits and self.visits[-1].start > left:
            self.visits.pop()
        if self.visits:
            self.visits[-1].end = min(self.visits[-1].end, left)

    def _come_back(self, left: datetime, *, was_seen: bool) -> None:
        self._start_over()
        self.last_break = Break(left, self.time)
        self._boundary = _Boundary(Breakpoint.RETURN, self.time)
        self._is_at_boundary = was_seen  # a gap may be a clock that jumped in the middle of a word
        self._note_window(follows=False)

    def _stay(self, step: timedelta, last: Sample) -> None:
        self.present_today += step
        if self.sample.emotion:
            self._moods.append(_Mood(self.time, step, self.sample.emotion))
        while self._moods and self.time - self._moods[0].time > EMOTIONS_KEPT:
            self._moods.popleft()
        is_same_window = self.sample.app == last.app and self.sample.title == last.title
        if is_same_window and step and self._home:
            self._extend_visit()
        else:
            self._note_window(follows=bool(step and last.app))

    def _extend_visit(self) -> None:
        if self.sample.app and self.visits:
            self.visits[-1].end = self.time
            self._note_app(self.visits[-1])

    def _note_window(self, *, follows: bool) -> None:
        if not self.sample.app:
            return
        visit = Visit(plain_name(self.sample.app), steady_title(self.sample.title), self.time, self.time)
        previous = self.visits[-1] if follows and self.visits else None
        if previous:
            previous.end = self.time
        if previous is None or previous.window != visit.window:
            self.visits.append(visit)
        self._note_app(self.visits[-1])

    def _note_app(self, visit: Visit) -> None:
        """Follows the stay in one application, and marks a boundary where a long one ends."""
        home = self._home
        if home is None:
            self._home = Visit(visit.app, "", visit.start, self.time)
            return
        was_long = home.end - home.start >= LONG_IN_APP
        has_left = self._boundary is not None and self._boundary.kind is Breakpoint.LEFT_APP
        if home.app == visit.app:
            if was_long and has_left:
                self._boundary = None  # it was a glance
            home.end = self.time
            return
        if was_long and not has_left:
            self._boundary = _Boundary(Breakpoint.LEFT_APP, self.time)
            self._is_at_boundary = self.time - home.end >= LONGER_THAN_GLANCES
        if self.time - home.end > GLANCE:
            self._home = Visit(visit.app, "", visit.start, self.time)
