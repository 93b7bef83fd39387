"""Answers that are the evidence itself, for where no model can or may write one from it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from assistant.base.text import as_markdown_text
from assistant.base.values import Remedy
from assistant.core.evidence.citation import Citation
from assistant.core.search.finding import Finder
from assistant.core.search.inquiry import Inquiry, says
from assistant.core.turns.disclose import Disclosure, NoModel
from assistant.core.turns.gather import Gathered

NOTHING_SAVED = "I found nothing about that in what you have saved."
NOTHING_WITHOUT_A_MODEL = f"{NOTHING_SAVED} For general knowledge, I need a language model."
NEAREST = "This is the nearest that I found:"
MOST_SHOWN = 3


class DirectAnswer(Struct, frozen=True):
    """An answer that no model wrote."""

    text: str
    cited: Sequence[Citation] = ()


def is_answered_directly(gathered: Gathered, disclosure: Disclosure | NoModel, *, wants_model: bool) -> bool:
    """A turn that `wants_model` goes even to a weak one, unless the question names a source."""
    inquiry = gathered.inquiry
    found = gathered.found
    asks = found.is_a_period or gathered.asks
    if isinstance(disclosure, NoModel):
        if inquiry.kinds or (asks and found.passages):
            return True
        # Whoever has chosen a model that is still missing is better served by the offer to get it.
        may_be_saved = gathered.has_writings and disclosure.remedy is not Remedy.GET_MODEL
        return asks and not wants_model and (inquiry.is_about_the_user or may_be_saved)
    gets_none = disclosure.target.weak or not disclosure.passages
    if inquiry.kinds:
        return gets_none
    if not (asks and found.passages and gets_none) or wants_model:
        return False
    # A model that may not read them still knows the world, but nothing of the user.
    return disclosure.target.weak or (inquiry.is_about_the_user and bool(disclosure.withheld_evidence))


async def direct_answer(gathered: Gathered, finder: Finder) -> DirectAnswer:
    """The best sentence in its passage, and below it the next best passages. Of a period, all of them."""
    found = gathered.found
    if not found.passages:
        return DirectAnswer(NOTHING_SAVED if gathered.inquiry.is_about_the_user else NOTHING_WITHOUT_A_MODEL)
    if found.is_a_period:
        return DirectAnswer("\n".join(map(_as_a_line, found.passages)), found.passages)
    best, *others = found.plainest[:MOST_SHOWN]
    sentence = await finder.best_sentence(gathered.inquiry.subject, best.excerpt)
    paragraphs = [_emphasised(sentence, best.excerpt), source_line(best)]
    if not found.is_sure or _is_of_someone_else(sentence, gathered.inquiry):
        paragraphs.insert(0, NEAREST)
    if others:
        paragraphs.append("\n".join(map(_as_a_line, others)))
    return DirectAnswer("\n\n".join(paragraphs), [best, *others])


def _is_of_someone_else(sentence: str, inquiry: Inquiry) -> bool:
    """As "my salary is rising" is, for "how much does Noor earn?"."""
    names = {word.casefold() for word in re.findall(r"(?<= )[A-Z][a-z]+", inquiry.question)}
    is_unnamed = bool(names) and names.isdisjoint(re.findall(r"\w+", sentence.casefold()))
    return is_unnamed and says("of_the_user", sentence) and not inquiry.is_about_the_user


def source_line(passage: Citation) -> str:
    return f"— {as_markdown_text(passage.label)}"


def _emphasised(sentence: str, passage: str) -> str:
    """Each line of the passage, such as a row of a table, stays one."""
    lines = []
    for line in passage.splitlines():
        before, found, after = map(as_markdown_text, line.partition(sentence))
        lines.append(f"{before} **{found}** {after}".strip() if found else before)
    return "  \n".join(lines)


def _as_a_line(passage: Citation) -> str:
    on_one_line = " · ".join(passage.excerpt.splitlines())
    return f"- {as_markdown_text(passage.label)}: {as_markdown_text(on_one_line)}"
