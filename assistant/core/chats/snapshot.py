"""A chat as everything outside the core sees it: frozen, as it was at one moment."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.values import Remedy, Result, Tone, Trigger
from assistant.core.evidence.citation import Citation
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.emotion.evidence import Signal
from assistant.core.tools.step import Step
from assistant.store.blanking import ERASED


@dataclass(frozen=True)
class Turn:
    """One question, with all that has come of it so far."""

    question: str
    started_at: datetime = field(default_factory=now)
    answer: str = ""
    reasoning: str = ""
    model: str = ""
    result: Result | None = None
    problem: str = ""
    remedy: Remedy | None = None
    finish_reason: str | None = None
    is_retry: bool = False
    edit_of: datetime | None = None  # it takes the place of the turn that started then, and of those since
    private: bool = False
    steps: tuple[Step, ...] = ()
    is_command: bool = False
    pending: dict[str, Any] | None = None  # the command that waits for the answer to this turn's question
    pasted: bool = False
    # Of what the model read for it, beyond the chat's own words; or of what a command stored or showed.
    categories: frozenset[Category] = frozenset()
    typed_to: str = ""  # the server on another machine that was chosen. No command is typed to it.
    attachments: tuple[Attachment, ...] = ()  # as the model got them; those from the screen are not stored
    cited: tuple[Citation, ...] = ()  # the memories that joined it, and what a search found
    warnings: tuple[str, ...] = ()
    # Only while it lives in memory:
    offered: tuple[Attachment, ...] = ()  # whole, for a retry
    emotion: Signal | None = None  # that set the answer's tone
    withheld: frozenset[Category] = frozenset()  # earlier turns were not sent, because of these
    help_line: str = ""  # for words about suicide or self-harm
    waiting_for: str = ""
    turns_left_out: int = 0
    trigger: Trigger | None = None
    tone: Tone | None = None

    def edits(self, earlier: "Turn") -> bool:
        return self.edit_of is not None and self.edit_of <= earlier.started_at

    @property
    def can_be_edited(self) -> bool:
        """A command is corrected with Undo or a follow-up instead."""
        is_a_command = self.is_command and bool(self.steps or self.pending)
        return self.result is not None and not (is_a_command or self.is_erased)

    @property
    def is_erased(self) -> bool:
        """Whether its words have gone with what they made, or named something that has."""
        return self.question == ERASED or any(step.names_erased for step in self.steps)

    @property
    def has_outside_words(self) -> bool:
        """Whether the model read words for it that are not the user's own."""
        has_sources = any(category.is_outside_text for category in self.categories)
        return self.pasted or has_sources or any(attachment.is_usable for attachment in self.attachments)


class ChatHandle:
    """Stands for one chat while that is open, saved or not. A window only compares it, and hands it back."""


class ChatSnapshot(Struct, frozen=True, kw_only=True):
    """What a chat held at one moment. Each `ChatUpdated` brings a newer one."""

    handle: ChatHandle
    id: int | None  # None until something of it is saved
    title: str
    turns: tuple[Turn, ...]
    is_answering: bool
    approved: frozenset[tuple[str, Category]]
    tone: Tone | None
    tone_is_chosen: bool
    is_pinned: bool = False

    @property
    def last_turn(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    @property
    def shown_tone(self) -> Tone | None:
        """The user's choice of tone, or else the last answer's, which an emotion signal may have shifted."""
        if not self.tone_is_chosen:
            for turn in reversed(self.turns):
                if turn.tone:
                    return turn.tone
        return self.tone

    def was_edited(self, index: int) -> bool:
        """Whether the user has since edited this turn's question, or one that led up to it."""
        return any(later.edits(self.turns[index]) for later in self.turns[index + 1 :])

    def was_retried(self, index: int) -> bool:
        """Whether the turn after this one asks the same again."""
        if index + 1 >= len(self.turns):
            return False
        following = self.turns[index + 1]
        return following.is_retry and following.question == self.turns[index].question


class ChatUpdated(Struct, frozen=True):
    """Announces a change of a chat."""

    chat: ChatSnapshot
