"""Decides whether to speak now, and what of. It uses no model, no clock of its own and no database."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from assistant.base.values import Breakpoint, NudgeOutcome
from assistant.core.nudges.learning import Escalation, escalation, part_of_day, rest_ends
from assistant.core.nudges.settings import (
    COOLDOWN,
    DAILY_LIMIT,
    DO_NOT_DISTURB,
    ENABLED,
    QUIET_FROM,
    QUIET_UNTIL,
    Get,
)
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.tables import ProactiveMessage
from assistant.core.nudges.trigger import Hold, NudgeTrigger, Proposal, Words
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.sensors import IDLE_TIME

SNOOZE = timedelta(minutes=30)
SNOOZE_LAPSES = timedelta(hours=2)
# A clock that jumps can pass any cooldown, so a part of it is also counted in time that was watched.
LEAST_WATCHED = timedelta(seconds=30)
MOST_WATCHED = timedelta(minutes=10)
KEPT_FROM_MINOR = 0.4  # the share of the daily limit that minor triggers may not use
Log = Sequence[ProactiveMessage]  # the nudges that were shown, the oldest first


@dataclass(frozen=True)
class Nudge:
    """A proposal that was chosen to be shown.

    If it `is_question`, it asks why the earlier ones were ignored.
    """

    trigger: NudgeTrigger
    proposal: Proposal
    time: datetime
    breakpoint: Breakpoint
    is_question: bool = False

    @property
    def words(self) -> Words:
        """What the popup says."""
        if not self.is_question:
            return self.proposal.words
        return Words(
            "What is in the way?",
            f"You have let “{self.trigger.title}” pass lately. I ask only once.",
            "You worked on through the last few. With no answer, this one stays quiet from now on.",
        )

    def as_row(self) -> ProactiveMessage:
        """Makes the log's row, which leaves out the words that must not be stored."""
        words = self.words
        offer = asdict(self.proposal.offer)
        if not self.is_question:
            words = self.proposal.stored_words or words
            if self.proposal.measure:
                offer["measure"] = self.proposal.measure
        return ProactiveMessage(
            trigger=self.trigger.name,
            fingerprint=self.proposal.fingerprint,
            shown_at=self.time,
            breakpoint=self.breakpoint,
            is_question=self.is_question,
            offer=offer,
            **asdict(words),
        )


def switched_off(get: Get) -> str:
    """Says why the settings allow no nudge at any time. The text is empty if they allow them."""
    if not get(ENABLED):
        return "nudges are switched off"
    if not get(IDLE_TIME):
        return "the time since your last input is switched off, under Senses"
    if get(PRIVACY_MODE):
        return "privacy mode is on"
    if get(DO_NOT_DISTURB):
        return "do-not-disturb is on"
    return ""


class Arbiter:
    """Holds the triggers' proposals against the settings and the log, and picks at most one.

    Of two triggers that are due, the one that is not minor goes first, and then the one that is listed first.
    """

    def __init__(
        self, triggers: Sequence[NudgeTrigger], get: Get, situation: Situation, holds: Sequence[Hold] = ()
    ) -> None:
        self._triggers = triggers
        self._holds = holds
        self._get = get
        self._situation = situation
        self._snoozed: dict[str, Proposal] = {}
        self._watched_when_shown: timedelta | None = None

    def hold(self) -> str:
        """Says why no nudge may be on the screen now. The text is empty if one may."""
        if reason := switched_off(self._get):
            return reason
        if self._is_quiet_hour():
            return "these are quiet hours"
        if self._situation.sample.fullscreen:
            return "a window is in full screen"
        if self._situation.sample.in_call:
            return "you seem to be in a call"
        return next(filter(None, (hold.why(self._situation.time) for hold in self._holds)), "")

    def _is_quiet_hour(self) -> bool:
        begin: str = self._get(QUIET_FROM)
        end: str = self._get(QUIET_UNTIL)
        now = self._situation.time
        clock = f"{now.hour:02}:{now.minute:02}"
        if begin <= end:
            return begin <= clock < end
        return clock >= begin or clock < end  # they span midnight

    def limit(self, log: Log) -> str:
        """Says which limit allows no further nudge for now. The text is empty if none is reached."""
        if self._count_today(log) >= self._get(DAILY_LIMIT):
            return "the day's limit is reached"
        if self._is_cooling_down(log):
            return "the last one was a short while ago"
        return ""

    def _is_cooling_down(self, log: Log) -> bool:
        now = self._situation.time
        cooldown = timedelta(seconds=self._get(COOLDOWN))
        if any(abs(now - row.shown_at) < cooldown for row in log):
            return True
        if self._watched_when_shown is None:
            return False
        watched = self._situation.watched - self._watched_when_shown
        return watched < max(min(cooldown, MOST_WATCHED), LEAST_WATCHED)

    def has_room_for(self, trigger: NudgeTrigger, log: Log) -> bool:
        """Whether the day's limit leaves a place for one of this trigger's nudges."""
        limit: int = self._get(DAILY_LIMIT)
        if trigger.is_minor:
            limit -= int(limit * KEPT_FROM_MINOR)
        return self._count_today(log) < limit

    def _count_today(self, log: Log) -> int:
        midnight = self._situation.time.replace(hour=0, minute=0, second=0, microsecond=0)
        next_midnight = midnight + timedelta(days=1)
        return sum(midnight <= row.shown_at < next_midnight for row in log)

    async def choose(self, log: Log) -> Nudge | None:
        """Returns the nudge to show now, if this is a pause and one is due."""
        pause = self._situation.breakpoint
        if pause is None or self.hold() or self.limit(log):
            return None
        for trigger in sorted(self._triggers, key=lambda trigger: trigger.is_minor):
            if not self._get(trigger.switch):
                continue
            if nudge := await self._consider(trigger, log, pause):
                return nudge
        return None

    async def _consider(self, trigger: NudgeTrigger, log: Log, pause: Breakpoint) -> Nudge | None:
        now = self._situation.time
        proposal = await self._proposal_of(trigger, now)
        if proposal is None or not self.has_room_for(trigger, log):
            return None
        nudge = Nudge(trigger, proposal, now, pause)
        earlier = [row for row in log if row.trigger == trigger.name]
        if earlier and earlier[-1].outcome is NudgeOutcome.SNOOZED:
            waited = now - (earlier[-1].answered_at or earlier[-1].shown_at)
            if abs(waited) < SNOOZE:
                return None
            is_same = earlier[-1].fingerprint == proposal.fingerprint
            if SNOOZE <= waited <= SNOOZE_LAPSES and is_same and not _was_snoozed_twice(earlier):
                return nudge  # the user asked for it, so only the global limits apply
        if _is_too_soon(nudge, earlier) or rest_ends(earlier, now, part_of_day(now)):
            return None
        stage = escalation(earlier, proposal.fingerprint, now)
        if stage in (Escalation.WAIT, Escalation.QUIET):
            return None
        return replace(nudge, is_question=stage is Escalation.ASK)

    async def _proposal_of(self, trigger: NudgeTrigger, now: datetime) -> Proposal | None:
        """Returns the trigger's new proposal, or else its snoozed one, unless that has expired."""
        proposed = await trigger.propose(self._situation)
        for proposal in (proposed, self._snoozed.get(trigger.name)):
            if proposal is not None and proposal.expires >= now:
                return proposal
        return None

    def note_shown(self, nudge: Nudge) -> None:
        """Starts the cooldown, as counted in watched time."""
        self._watched_when_shown = self._situation.watched
        self._snoozed.pop(nudge.trigger.name, None)

    def note_answer(self, nudge: Nudge, outcome: NudgeOutcome | None) -> None:
        """Keeps a snoozed proposal for later, or expects the break that the user has agreed to."""
        if outcome is NudgeOutcome.SNOOZED and nudge.trigger.outlasts_snooze:
            expires = self._situation.time + 2 * SNOOZE
            self._snoozed[nudge.trigger.name] = replace(nudge.proposal, expires=expires)
        elif outcome is NudgeOutcome.ACCEPTED and nudge.trigger.heeded_by_leaving:
            self._situation.expect_break()

    def forget(self) -> None:
        """Drops the snoozed proposals, whose words may name windows."""
        self._snoozed.clear()


def _was_snoozed_twice(earlier: Log) -> bool:
    """Whether the nudge before the last, snoozed one was snoozed too, and not long before it."""
    if len(earlier) < 2:
        return False
    before, last = earlier[-2:]
    return before.outcome is NudgeOutcome.SNOOZED and last.shown_at - before.shown_at <= SNOOZE_LAPSES


def _is_too_soon(nudge: Nudge, earlier: Log) -> bool:
    """Whether the trigger's spacing, or its cooldown for the same matter, has yet to pass."""
    for row in earlier:
        wait = nudge.trigger.spacing
        if row.fingerprint == nudge.proposal.fingerprint:
            wait = max(wait, nudge.trigger.cooldown)
        if abs(nudge.time - row.shown_at) < wait:
            return True
    return False
