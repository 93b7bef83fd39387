"""The second step of a turn: what has the user saved that bears on the question?"""

from collections.abc import Mapping, Sequence
from itertools import takewhile

import msgspec

from assistant.core.chats.snapshot import Turn
from assistant.core.commands.wording import is_a_question
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import EvidenceSource
from assistant.core.search.finding import Finder, Findings
from assistant.core.search.inquiry import Inquiry, inquiry_of, says


class Gathered(msgspec.Struct, frozen=True):
    """All the evidence for a question, before anything is decided about who may read it."""

    inquiry: Inquiry = Inquiry("", "")
    told: Sequence[Citation] = ()  # what the user wants heeded, though it may not answer the question
    found: Findings = Findings()
    has_writings: bool = False  # the user has saved something that a question could be about

    @property
    def asks(self) -> bool:
        """Whether it is for a question, and no request to do something."""
        return self.inquiry.question.endswith("?") or is_a_question(self.inquiry.question)

    @property
    def asks_for_own_fact(self) -> bool:
        """As "where is my key?" does, and "how do I clean my oven?" does not."""
        return self.asks and self.inquiry.is_about_the_user and not says("for_advice", self.inquiry.subject)


class Gatherer:
    """Looks in every source for every question, with no need for a word that names it."""

    def __init__(self, sources: Mapping[str, EvidenceSource], finder: Finder) -> None:
        self._sources = sources
        self._finder = finder

    async def gather(self, question: str, earlier: Sequence[Turn], chat_id: int | None) -> Gathered:
        inquiry = inquiry_of(question, _questions_leading_up(earlier), self._sources.values(), chat_id)
        told: list[Citation] = []
        for source in self._sources.values():
            if source.recall:
                told += await source.recall(inquiry.subject)
        found = await self._finder.find(inquiry)
        return Gathered(inquiry, told, found, await self._finder.has_writings())


def _questions_leading_up(earlier: Sequence[Turn]) -> list[str]:
    """Back to the last instant command, which changes the subject."""
    since = takewhile(lambda turn: not (turn.is_command and (turn.steps or turn.pending)), reversed(earlier))
    return [turn.question for turn in since][::-1]
