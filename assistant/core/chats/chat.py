"""A chat as the core keeps it. The windows get snapshots of it, and never this."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.base.categories import Category
from assistant.base.values import Tone, ToolOutcome
from assistant.core.chats.snapshot import ChatHandle, ChatSnapshot, ChatUpdated, Turn


@dataclass(eq=False)
class Chat(ChatHandle):
    """An open chat. Only the core's thread reads or changes it, and publishes `updated()` after a change."""

    id: int | None = None  # None until something of it is saved
    title: str = ""
    turns: tuple[Turn, ...] = ()
    busy: bool = False
    approved: frozenset[tuple[str, Category]] = frozenset()  # for a server, in this chat while it is open
    tone: Tone | None = None
    tone_is_chosen: bool = False  # by the user
    is_pinned: bool = False
    offered_tools: tuple[str, ...] = ()  # to the model, in its last turn

    @staticmethod
    def of(handle: ChatHandle) -> "Chat":
        """Return the chat that a window's handle stands for."""
        assert isinstance(handle, Chat)
        return handle

    def snapshot(self) -> ChatSnapshot:
        return ChatSnapshot(
            handle=self,
            id=self.id,
            title=self.title,
            turns=self.turns,
            is_answering=self.is_answering,
            approved=self.approved,
            tone=self.tone,
            tone_is_chosen=self.tone_is_chosen,
            is_pinned=self.is_pinned,
        )

    def updated(self) -> ChatUpdated:
        """Return the event that announces it as it is now."""
        return ChatUpdated(self.snapshot())

    @property
    def last_turn(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    @property
    def is_answering(self) -> bool:
        """Whether its last turn still runs. It stays `busy` a moment longer, while that turn is saved."""
        return self.busy and self.last_turn is not None and self.last_turn.result is None

    @property
    def holds_outside_text(self) -> bool:
        """Whether any of its turns has words that are not the user's own, and may be meant to mislead."""
        for turn in self.turns:
            if turn.has_outside_words or any(step.outside_text for step in turn.steps):
                return True
        return False

    def answered_turns(self, *, include_private: bool) -> list[Turn]:
        """Return the answered turns that a model should read."""
        kept: list[Turn] = []
        for turn in in_force(self.turns):
            if kept and _replaces(turn, kept[-1]):
                kept.pop()
            is_answered = turn.result and (turn.answer or turn.steps)
            if is_answered and not turn.is_erased and (include_private or not turn.private):
                kept.append(turn)
        return kept


def in_force(turns: Sequence[Turn]) -> list[Turn]:
    """Leaves out the turns whose place an edit has taken, unless what they did still holds."""
    kept: list[Turn] = []
    for turn in turns:
        if turn.edit_of:
            kept = [earlier for earlier in kept if not turn.edits(earlier) or _still_holds(earlier)]
        kept.append(turn)
    return kept


def _still_holds(turn: Turn) -> bool:
    return any(step.outcome is ToolOutcome.SUCCESS and not step.undone for step in turn.steps)


def _replaces(turn: Turn, earlier: Turn) -> bool:
    """A retry that runs or has an answer replaces its turn, unless what that turn did still holds."""
    if not turn.is_retry or turn.question != earlier.question:
        return False
    if _still_holds(earlier):
        return False
    return bool(turn.answer) or turn.result is None
