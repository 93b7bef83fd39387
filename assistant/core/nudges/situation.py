"""What the samples so far add up to: the stretch of work, the last break, and whether this is a pause."""

from collections import deque
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from msgspec import Struct

from assistant.base.values import Breakpoint, EmotionState
from assistant.core.senses.activity import AWAY_SECONDS, Sample, plain_name, steady_title

# Seconds without input. Keys are never read, so any input counts as typing.
STILL, LULL, LONGEST_LULL = 2, 8, 90
AWAY_IN_FULL_SCREEN = 3600  # or in a call: someone who watches or listens gives no input either
GAP = timedelta(seconds=AWAY_SECONDS + 15)  # more between two samples was sleep, or a change of the clock
AGREED_BREAK, AGREED_WITHIN = 180, timedelta(minutes=15)  # a timer's five minutes begin before the last input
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
VISITS_KEPT, VISITS_LAST = 5000, timedelta(days=1)
DAY_BEGINS = timedelta(hours=5)
_NO_TIME = timedelta()


@dataclass(slots=True)
class Visit:
    app: str
    title: str
    start: datetime
    end: datetime

    @property
    def window(self) -> tuple[str, str]:
        return self.app, self.title


class Break(Struct, frozen=True):
    start: datetime
    end: datetime


def workday_of(time: datetime) -> date:
    """The small hours belong to the evening before."""
    return (time - DAY_BEGINS).date()


class Situation:
    """Times are on the user's clock. Samples that are `coarse` cannot show a stillness of seconds."""

    def __init__(self, *, coarse: bool = False) -> None:
        self._coarse = coarse
        self.watched = _NO_TIME  # it only grows, and only between samples that follow each other
        self.sample = Sample(datetime.fromtimestamp(0, UTC), is_blind=True)
        self.forget()

    def forget(self) -> None:
        self.sample = Sample(self.time, is_blind=True)
        self.visits: deque[Visit] = deque(maxlen=VISITS_KEPT)
        self.present_today = _NO_TIME
        self._start_over()

    def _start_over(self) -> None:
        self.stretch_began = self._seen_at = self.time
        self.away_since: datetime | None = None
        self.last_break: Break | None = None
        self._agreed_at: datetime | None = None
        self._emotions: deque[tuple[datetime, timedelta, EmotionState]] = deque()
        self._boundary: tuple[Breakpoint, datetime] | None = None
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
        since = self.time - within
        return sum((step for at, step, it in self._emotions if it is emotion and at > since), _NO_TIME)

    def visits_between(self, start: datetime, end: datetime) -> list[Visit]:
        """Cut to fit."""
        return [
            Visit(each.app, each.title, max(each.start, start), min(each.end, end))
            for each in self.visits
            if each.end >= start and each.start <= end
        ]

    @property
    def breakpoint(self) -> Breakpoint | None:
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
        self._agreed_at = self.time

    def observe(self, sample: Sample) -> None:
        last, self.sample, self._is_at_boundary = self.sample, sample, False
        step = sample.time - last.time
        follows = -CLOCK_JITTER <= step <= GAP
        if workday_of(sample.time) != workday_of(last.time):
            self.present_today = _NO_TIME
            while self.visits and sample.time - self.visits[0].end > VISITS_LAST:
                self.visits.popleft()
        if step < -CLOCK_JITTER:
            self.visits.clear()
        if step < -CLOCK_JITTER or (last.is_blind and sample.time - self._seen_at > GAP):
            self._start_over()  # what could not be seen was neither work nor a break
        elif not follows:
            self._leave(last)
        step = max(step, _NO_TIME) if follows else _NO_TIME
        self.watched += step
        if sample.is_blind:
            return
        self._seen_at = sample.time
        watches = sample.fullscreen or sample.in_call
        has_agreed = self._agreed_at is not None and sample.time - self._agreed_at <= AGREED_WITHIN
        away_from = AGREED_BREAK if has_agreed else AWAY_SECONDS
        if sample.idle_seconds >= (AWAY_IN_FULL_SCREEN if watches else away_from):
            self._leave(sample)
        elif not self.away_since:
            self._stay(step, last)
        elif sample.idle_seconds <= LONGEST_LULL:
            self._come_back(self.away_since, was_seen=follows)

    def _leave(self, last: Sample) -> None:
        if self.away_since:
            return
        left = self.away_since = max(last.time - timedelta(seconds=last.idle_seconds), self.stretch_began)
        self.present_today = max(self.present_today - (last.time - left), _NO_TIME)
        while self.visits and self.visits[-1].start > left:
            self.visits.pop()
        if self.visits:
            self.visits[-1].end = min(self.visits[-1].end, left)

    def _come_back(self, left: datetime, *, was_seen: bool) -> None:
        self._start_over()
        self.last_break, self._boundary = Break(left, self.time), (Breakpoint.RETURN, self.time)
        self._is_at_boundary = was_seen  # a gap may be a clock that jumped in the middle of a word
        self._note_window(follows=False)

    def _stay(self, step: timedelta, last: Sample) -> None:
        self.present_today += step
        if self.sample.emotion:
            self._emotions.append((self.time, step, self.sample.emotion))
        while self._emotions and self.time - self._emotions[0][0] > EMOTIONS_KEPT:
            self._emotions.popleft()
        if self.sample.app == last.app and self.sample.title == last.title and step and self._home:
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
        if follows and self.visits:
            self.visits[-1].end = self.time
        if not (follows and self.visits and self.visits[-1].window == visit.window):
            self.visits.append(visit)
        self._note_app(self.visits[-1])

    def _note_app(self, visit: Visit) -> None:
        home, kind = self._home, self._boundary and self._boundary[0]
        if home and home.app == visit.app:
            if kind is Breakpoint.LEFT_APP and home.end - home.start >= LONG_IN_APP:
                self._boundary = None  # it was a glance
            home.end = self.time
            return
        if home and home.end - home.start >= LONG_IN_APP and kind is not Breakpoint.LEFT_APP:
            self._boundary = Breakpoint.LEFT_APP, self.time
            self._is_at_boundary = self.time - home.end >= LONGER_THAN_GLANCES
        if home is None or self.time - home.end > GLANCE:
            self._home = Visit(visit.app, "", visit.start, self.time)
