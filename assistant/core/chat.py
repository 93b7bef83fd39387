"""A chat, as the windows and the command line see it."""

from dataclasses import dataclass, field
from datetime import datetime

from assistant.base.clock import now
from assistant.base.values import Remedy, Result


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
    # Only while it lives in memory:
    waiting_for: str = ""
    turns_left_out: int = 0


@dataclass(eq=False)
class Chat:
    """Only the core changes one, by replacing `turns` whole, so any thread may read it."""

    id: int | None = None  # None until something of it is saved
    title: str = ""
    turns: tuple[Turn, ...] = ()
    busy: bool = False

    def was_retried(self, index: int) -> bool:
        turn, *following = self.turns[index : index + 2]
        return any(later.is_retry and later.question == turn.question for later in following)

    def history(self, *, include_private: bool) -> list[tuple[str, str]]:
        """The answered turns that a model should read. A retry replaces its turn once it has an answer."""
        pairs: list[tuple[str, str]] = []
        for turn in self.turns:
            if (
                turn.is_retry
                and pairs
                and pairs[-1][0] == turn.question
                and (turn.answer or turn.result is None)
            ):
                pairs.pop()
            if turn.answer and (include_private or not turn.private):
                pairs.append((turn.question, turn.answer))
        return pairs


@dataclass(frozen=True)
class ChatUpdated:
    chat: Chat
