"""A commitment with a date is a nudge on that day, and the priority of its briefing."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from assistant.base.clock import WEEKDAYS, date_text, local_time
from assistant.base.values import NudgeOutcome
from assistant.core.extension.briefing import BriefingItem
from assistant.core.nudges.log import NudgeLog
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory
from assistant.store.database import Database

RAISED_FOR = timedelta(days=3)  # after its day, for days off
ABOVE_TO_DOS = 2  # a priority in the briefing
_DAY = timedelta(days=1)


class Commitments:
    """Brings up what the user has promised, when it is due."""

    def __init__(self, database: Database, log: NudgeLog) -> None:
        self._database = database
        self._log = log
        self.trigger = NudgeTrigger(
            "commitment",
            "Commitments",
            "What you asked it to remember, on its day.",
            "memory",
            self._propose,
            cooldown=RAISED_FOR * 2,
        )

    async def _open_between(self, start: datetime, end: datetime) -> Sequence[Memory]:
        due = (
            CURRENT.filter_by(done_at=None)
            .where(Memory.due_at >= start, Memory.due_at < end)
            .order_by(Memory.due_at)
        )
        return await self._database.read(lambda db: db.scalars(due).all())

    async def briefing(self, start: datetime, end: datetime) -> list[BriefingItem]:
        """The commitments of the day that closes at `end`. The earliest is that day's priority."""
        due = await self._open_between(end - _DAY, end)
        return [
            BriefingItem(memory.text, priority=ABOVE_TO_DOS if memory is due[0] else 0, category=MEMORY_DATA)
            for memory in due
        ]

    async def _propose(self, situation: Situation) -> Proposal | None:
        midnight = situation.time.replace(hour=0, minute=0, second=0, microsecond=0)
        raised = self._raised_ids()  # one that was raised must not stand in the way of the next
        for memory in await self._open_between(midnight - RAISED_FOR, midnight + _DAY):
            if str(memory.memory_id) not in raised:
                return _proposal(memory, situation.time)
        return None

    def _raised_ids(self) -> set[str]:
        """The commitments that have had their nudge, unless the user snoozed it."""
        last_outcomes = {
            nudge.fingerprint: nudge.outcome for nudge in self._log.rows if nudge.trigger == self.trigger.name
        }
        return {key for key, outcome in last_outcomes.items() if outcome is not NudgeOutcome.SNOOZED}


def _proposal(commitment: Memory, moment: datetime) -> Proposal:
    assert commitment.due_at
    day = commitment.due_at.astimezone(moment.tzinfo).date()
    title = "Due today" if day == moment.date() else f"This was due on {WEEKDAYS[day.weekday()]}"
    told_on = date_text(local_time(commitment.created_at).date(), with_year=False)
    why = f"You asked me to remember this on {told_on}."
    keep = Call("keep_commitment", {"id": commitment.memory_id})
    return Proposal(
        Words(title, commitment.text, why),
        Offer("It is done", "That commitment is kept", (keep,)),
        expires=moment,
        fingerprint=str(commitment.memory_id),
        stored_words=Words(title, "One of your commitments. The Memory page has it.", why),
    )
