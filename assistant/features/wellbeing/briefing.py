"""The nudge that tells what the day holds, at the first pause of a morning."""

from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo

from assistant.base.events import Changed
from assistant.base.text import count_text, listed, one_line
from assistant.core.extension.briefing import BriefingSource
from assistant.core.nudges.learning import part_of_day
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.wellbeing.agenda import MAX_LINE, Agenda, line_of, read_agenda

READ_EVERY = timedelta(minutes=1)
POPUP_LINES = 3  # below the headlines
TITLE = "Good morning"


class MorningBriefing:
    """Proposes the briefing. It is asked at every pause, so it keeps the agenda that it read for a minute."""

    def __init__(self, sources: Sequence[BriefingSource]) -> None:
        self._sources = sources
        self._last_read: tuple[datetime, Agenda] | None = None
        self.trigger = NudgeTrigger(
            "morning_briefing",
            "Morning briefing",
            "Today's plan, reminders and one priority, at your first pause. None on an empty day.",
            "sun",
            self._propose,
            cooldown=timedelta(hours=12),
            spacing=timedelta(hours=12),
        )

    def on_event(self, event: object) -> None:
        """Drops the kept agenda when any stored data changes."""
        if isinstance(event, Changed):
            self._last_read = None

    async def _propose(self, situation: Situation) -> Proposal | None:
        moment = situation.time
        if part_of_day(moment) != "morning":
            return None
        agenda = await self._agenda_at(moment)
        if agenda.is_empty:
            return None
        contents = _contents_of(agenda)
        why = f"This was a pause in your morning, and the day has {contents}."
        show = Call("show_briefing", {"day": moment.date().isoformat()})
        return Proposal(
            Words(TITLE, _popup_text(agenda, moment.tzinfo), why),
            Offer("Show my day", "Show my day", (show,)),
            expires=moment.replace(hour=12, minute=0, second=0, microsecond=0),
            stored_words=Words(TITLE, f"The day has {contents}.", why),
            on_shown=agenda.mark_shown,
        )

    async def _agenda_at(self, moment: datetime) -> Agenda:
        if self._last_read:
            read_at, agenda = self._last_read
            if timedelta() <= moment - read_at < READ_EVERY:
                return agenda
        agenda = await read_agenda(self._sources, moment)
        self._last_read = (moment, agenda)
        return agenda


def _popup_text(agenda: Agenda, zone: tzinfo | None) -> str:
    room = POPUP_LINES - 1 if agenda.priority else POPUP_LINES
    reminders = [line_of(reminder, zone) for reminder in agenda.reminders]
    if len(reminders) > room:
        shown = reminders[: room - 1]
        reminders = [*shown, f"and {len(reminders) - len(shown)} more"]
    lines = [one_line(text, MAX_LINE) for text, _ in agenda.headlines]
    lines += reminders
    if agenda.priority:
        lines.append(line_of(agenda.priority, zone))
    return "\n".join(lines)


def _contents_of(agenda: Agenda) -> str:
    """What the day has, in words that hold none of its data: "2 reminders and a priority"."""
    nouns = [headline.noun for _, headline in agenda.headlines]
    if agenda.reminders:
        nouns.append(count_text(len(agenda.reminders), "reminder"))
    if agenda.priority:
        nouns.append("a priority")
    return listed(nouns)
