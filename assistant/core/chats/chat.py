"""A chat, as the windows and the command line see it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.values import Remedy, Result, Tone, ToolOutcome, Trigger
from assistant.core.emotion.evidence import Signal
from assistant.core.evidence.citation import Citation
from assistant.core.senses.attachments import Attachment
from assistant.core.tools.step import Step
from assistant.store.blanking import ERASED


@dataclass(frozen=True)
class Turn:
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

    @property
    def is_erased(self) -> bool:
        """Its words have gone with what they made, or named something that has."""
        return self.question == ERASED or any(step.names_erased for step in self.steps)

    @property
    def has_outside_words(self) -> bool:
        has_sources = any(category.is_outside_text for category in self.categories)
        return self.pasted or has_sources or any(each.is_usable for each in self.attachments)


@dataclass(eq=False)
class Chat:
    """Only the core changes one, by replacing `turns` whole, so any thread may read it, once for each use."""

    id: int | None = None  # None until something of it is saved
    title: str = ""
    turns: tuple[Turn, ...] = ()
    busy: bool = False
    approved: frozenset[tuple[str, Category]] = frozenset()  # for a server, in this chat while it is open
    tone: Tone | None = None
    tone_is_chosen: bool = False  # by the user

    @property
    def last_turn(self) -> Turn | None:
        return turns[-1] if (turns := self.turns) else None

    @property
    def is_answering(self) -> bool:
        """It stays `busy` a moment longer, while the finished turn is saved."""
        return self.busy and any(turn.result is None for turn in self.turns[-1:])

    @property
    def shown_tone(self) -> Tone | None:
        """The last answer's, which an emotion signal may have shifted."""
        last = next((turn.tone for turn in reversed(self.turns) if turn.tone), None)
        return self.tone if self.tone_is_chosen else last or self.tone

    def was_retried(self, index: int) -> bool:
        turn, *following = self.turns[index : index + 2]
        return any(later.is_retry and later.question == turn.question for later in following)

    def answered_turns(self, *, include_private: bool) -> list[Turn]:
        """The answered turns that a model should read. A retry replaces its turn once it has an answer."""
        kept: list[Turn] = []
        for turn in self.turns:
            replaces = turn.is_retry and kept and kept[-1].question == turn.question
            still_holds = kept and any(
                step.outcome is ToolOutcome.SUCCESS and not step.undone for step in kept[-1].steps
            )
            if replaces and not still_holds and (turn.answer or turn.result is None):
                kept.pop()
            is_answered = turn.result and (turn.answer or turn.steps)
            if is_answered and not turn.is_erased and (include_private or not turn.private):
                kept.append(turn)
        return kept

    @property
    def holds_outside_text(self) -> bool:
        return any(
            turn.has_outside_words or any(step.outside_text for step in turn.steps) for turn in self.turns
        )

    @property
    def pending(self) -> dict[str, Any] | None:
        return turn.pending if (turn := self.last_turn) else None


class ChatUpdated(Struct, frozen=True):
    chat: Chat
