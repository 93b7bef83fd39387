"""Carries out the user's answer to a nudge, whether it comes from a button or from a hotkey."""

from dataclasses import replace
from functools import partial

import msgspec

from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.base.values import AttachmentKind, NudgeOutcome, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route
from assistant.core.control.actions import Action, OverlayRequested
from assistant.core.nudges.live import Nudges
from assistant.core.nudges.trigger import Offer
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import Context, ContextCollector
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.core.turns.orchestrator import Orchestrator
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingsManager

ACCEPT_NUDGE = "ACCEPT_NUDGE"
SNOOZE_NUDGE = "SNOOZE_NUDGE"
DISMISS_NUDGE = "DISMISS_NUDGE"
EXPLAIN_NUDGE = "EXPLAIN_NUDGE"
# The answer of each key, to a nudge and to the question of what is in the way.
KEYS = {
    ACCEPT_NUDGE: (NudgeOutcome.ACCEPTED, NudgeOutcome.BAD_TIME),
    SNOOZE_NUDGE: (NudgeOutcome.SNOOZED, NudgeOutcome.TOO_OFTEN),
    DISMISS_NUDGE: (NudgeOutcome.DISMISSED, NudgeOutcome.DISMISSED),
}
LABELS = {
    NudgeOutcome.SNOOZED: "Snooze",
    NudgeOutcome.DISMISSED: "Dismiss",
    NudgeOutcome.BAD_TIME: "Bad timing",
    NudgeOutcome.TOO_OFTEN: "Too often",
    NudgeOutcome.NEVER: "Never this",
}
# The answers that the question offers.
OPTIONS = (NudgeOutcome.BAD_TIME, NudgeOutcome.TOO_OFTEN, NudgeOutcome.NEVER)
NO_WINDOW = "I cannot see that window. Tell me what goes wrong, or attach the window's text with Ctrl+K."


class ExplanationRequested(msgspec.Struct, frozen=True):
    """The user wants to see the evidence for the nudge that is up."""


class Answers:
    """Records an answer to a nudge, and starts the offered turn when one is accepted."""

    def __init__(
        self,
        nudges: Nudges,
        orchestrator: Orchestrator,
        collector: ContextCollector,
        sensors: Sensors,
        settings: SettingsManager,
        events: Events,
    ) -> None:
        self._nudges = nudges
        self._orchestrator = orchestrator
        self._collector = collector
        self._sensors = sensors
        self._settings = settings
        self._events = events
        self.turns = Tasks()
        self._accepted: set[int] = set()
        self.actions = (
            self._action(ACCEPT_NUDGE, "Accept a nudge", "Y"),
            self._action(SNOOZE_NUDGE, "Snooze a nudge", "Z"),
            self._action(DISMISS_NUDGE, "Dismiss a nudge", "N"),
            self._action(EXPLAIN_NUDGE, "Why this nudge?", "W"),
        )

    def _action(self, name: str, title: str, key: str) -> Action:
        return Action(name, title, key, partial(self._pressed, name), needs_window=False)

    async def _pressed(self, action: str, trigger: Trigger) -> None:
        showing = self._nudges.showing
        if showing is None:
            return
        if action == EXPLAIN_NUDGE:
            self._events.publish(ExplanationRequested())
            return
        to_nudge, to_question = KEYS[action]
        outcome = to_question if showing.nudge.is_question else to_nudge
        await self.answer(showing.id, outcome, trigger)

    async def answer(self, nudge_id: int, outcome: NudgeOutcome, by: Trigger = Trigger.UI_CLICK) -> None:
        """Closes the nudge's popup, and does what the answer says."""
        self._nudges.close_popup(nudge_id)
        if outcome is NudgeOutcome.ACCEPTED:
            await self._accept(nudge_id)
        else:
            await self._orchestrator.act(Call("answer_nudge", {"id": nudge_id, "answer": outcome}), by)

    @tool(Traits("Answer a nudge", "nudge", changes=True, internal=True))
    async def answer_nudge(self, id: int, answer: NudgeOutcome) -> Done:
        row = self._nudges.log.find(id)
        if row is None:
            raise InvalidInput("That nudge is no longer known.")
        trigger = self._nudges.trigger_named(row.trigger)
        if trigger and answer is NudgeOutcome.NEVER:
            await self._settings.set(trigger.switch, False)
        await self._nudges.log.record(id, answer)
        self._nudges.note_answer(id, answer)
        return Done("Noted.")

    async def _accept(self, nudge_id: int) -> None:
        row = self._nudges.log.find(nudge_id)
        if row is None or nudge_id in self._accepted:  # a double click
            return
        self._accepted.add(nudge_id)
        try:
            offer = msgspec.convert(row.offer, Offer)
            context = self._context_for(offer, nudge_id)
            self._nudges.note_answer(nudge_id, NudgeOutcome.ACCEPTED)
            self._start_turn(offer, context)
            await self._nudges.log.record(nudge_id, NudgeOutcome.ACCEPTED)
        finally:
            self._accepted.remove(nudge_id)

    def _context_for(self, offer: Offer, nudge_id: int) -> Context:
        context = Context() if offer.calls else self._collector.collect()
        nudge = self._nudges.shown.get(nudge_id)
        if nudge is None or not nudge.proposal.seen:
            return context
        seen = Attachment(AttachmentKind.WINDOW, "Seen on screen", nudge.proposal.seen)
        return replace(context, attachments=(*context.attachments, seen))

    def _start_turn(self, offer: Offer, context: Context) -> None:
        """Opens the overlay on a new chat, and asks there for what was offered."""
        sees_window = any(attachment.kind is AttachmentKind.WINDOW for attachment in context.attachments)
        route = Route(offer.calls) if offer.calls or sees_window else Route(reply=NO_WINDOW)
        chat = Chat()
        focus_was = self._sensors.focused_handle()
        self._events.publish(OverlayRequested(Trigger.PROACTIVE, context, focus_was, chat.snapshot()))
        self.turns.start(self._orchestrator.ask(offer.request, chat, Trigger.PROACTIVE, context, route=route))
