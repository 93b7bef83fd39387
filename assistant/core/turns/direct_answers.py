"""Answers that are the evidence itself, for where no model can or may write one from it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from assistant.base.text import as_markdown_text
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import Evidence
from assistant.core.turns.disclose import Disclosure, NoModel
from assistant.core.turns.gather import Gathered

_LIVE_MARKS = re.compile(r"(?<=\])(?=[(\[])|(?<=<)(?=[\w/])")  # what would make a link, a picture or a tag
_QUESTION = re.compile(r"(?is)(?:wh|how\b|is\b|are\b|do|did\b|was\b|tell me about|explain).*|.*\?")
_ABOUT_THE_USER = re.compile(r"(?i)(?:wh|how|do|am|is)\S* .*\b(?:my|I)\b")


class DirectAnswer(Struct, frozen=True):
    """An answer that no model wrote."""

    text: str
    cited: Sequence[Citation]


def direct_answer(
    question: str, gathered: Gathered, disclosure: Disclosure | NoModel, *, wants_model: bool
) -> DirectAnswer | None:
    """None where the model is to answer.

    A turn that `wants_model` goes even to a weak one, unless the question names the sources.
    """
    sources = gathered.sources
    if sources and sources.was_asked_for:
        return _when_asked_of(sources, disclosure)
    if isinstance(disclosure, NoModel):
        if gathered.told and _ABOUT_THE_USER.match(question):
            return _what_was_told(gathered.told)
    elif wants_model or not disclosure.target.weak:
        return None
    if sources and sources.passages and _QUESTION.fullmatch(question):
        return _passages(sources)
    return None


def _when_asked_of(sources: Evidence, disclosure: Disclosure | NoModel) -> DirectAnswer | None:
    if not sources.passages:
        return DirectAnswer(sources.nothing, ())
    if isinstance(disclosure, NoModel) or disclosure.target.weak:
        return _passages(sources)
    if disclosure.withholds_sources:
        host = disclosure.target.remote_host
        return _passages(sources, f" They were not sent to {host}: Settings can allow that, under Privacy.")
    return None


def _what_was_told(told: Sequence[Citation]) -> DirectAnswer:
    lines = "\n".join(f"- {as_markdown_text(citation.excerpt)}" for citation in told)
    return DirectAnswer(f"There is no model to answer, but you told me:\n\n{lines}", told)


def _passages(sources: Evidence, note: str = "") -> DirectAnswer:
    paragraphs = [f"These passages fit best.{note}", *map(_quoted, sources.passages)]
    return DirectAnswer("\n\n".join(paragraphs), sources.passages)


def _quoted(passage: Citation) -> str:
    excerpt = "; ".join(passage.excerpt.splitlines())
    line = f"{passage.label}: “{excerpt}”".replace(".; ", ". ")
    return _LIVE_MARKS.sub(" ", line)
