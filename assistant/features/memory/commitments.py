"""A commitment with a date is a nudge on that day, and the priority of its briefing."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta

from assistant.base.clock import WEEKDAYS, date_text
from assistant.base.values import NudgeOutcome
from assistant.core.extension.briefing import BriefingItem
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.table import ProactiveMessage
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory
from assistant.store.database import Database

RAISED_FOR = timedelta(days=3)  # after its day, for days off
ABOVE_TO_DOS = 2


class Commitments:
    def __init__(self, database: Database, raised: Callable[[], Iterable[ProactiveMessage]]) -> None:
        self._database, self._raised = database, raised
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
        due = await self._open_between(end - timedelta(days=1), end)
        return [
            BriefingItem(each.text, priority=ABOVE_TO_DOS if each is due[0] else 0, category=MEMORY_DATA)
            for each in due
        ]

    async def _propose(self, situation: Situation) -> Proposal | None:
        midnight = situation.time.replace(hour=0, minute=0, second=0, microsecond=0)
        last = {each.fingerprint: each for each in self._raised() if each.trigger == self.trigger.name}
        due = await self._open_between(midnight - RAISED_FOR, midnight + timedelta(days=1))
        # One that was raised must not stand in the way of the next.
        due = [
            it
            for it in due
            if (row := last.get(str(it.memory_id))) is None or row.outcome is NudgeOutcome.SNOOZED
        ]
        if not due or not (memory := due[0]).due_at:
            return None
        day = memory.due_at.astimezone(midnight.tzinfo).date()
        title = "Due today" if day == midnight.date() else f"This was due on {WEEKDAYS[day.weekday()]}"
        told = date_text(memory.created_at.astimezone().date(), with_year=False)
        why = f"You asked me to remember this on {told}."
        return Proposal(
            Words(title, memory.text, why),
            Offer(
                "It is done", "That commitment is kept", (Call("keep_commitment", {"id": memory.memory_id}),)
            ),
            situation.time,
            str(memory.memory_id),
            Words(title, "One of your commitments. The Memory page has it.", why),
        )
