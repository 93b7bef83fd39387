"""Tells where a model says that it has done something, to hold that against what the tools did."""

import re

from assistant.base import wordings
from assistant.core.commands.wording import is_a_question, without_courtesy

WORDINGS = "claims"
OPENING = 300  # characters: a reply that confirms something does so at once
NOTHING_DONE = "I did not do that, and nothing has changed."
ONLY_THAT = "That is all that I did."
NO_TOOL_RAN = "Nothing was sent, changed or saved"
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")


def is_an_errand(request: str) -> bool:
    return _has("errand", without_courtesy(request[:OPENING]))


def claims_a_change(reply: str) -> bool:
    """Whether the reply to an errand says that it is done, or will be."""
    return _any_sentence_has("claim", reply)


def reaches_outside(request: str) -> bool:
    """Whether it asks to send, book or switch something, which few tools can."""
    return _has("outward_errand", without_courtesy(request[:OPENING]))


def may_mislead(request: str, reply: str) -> bool:
    """Whether a reply that is shown, with nothing done, could be taken to say that something is.

    The true answer to "did you add it?" is no claim, nor is "the law was changed".
    """
    if reaches_outside(request):
        return not _has("declining", reply[:OPENING])
    return not is_a_question(request) and _any_sentence_has("in_first_person", reply)


def _any_sentence_has(section: str, reply: str) -> bool:
    sentences = (sentence.strip() for sentence in _SENTENCE.findall(reply[:OPENING]))
    return any(
        _has(section, each) and not _has("denial", each) and not each.endswith("?") for each in sentences
    )


def _has(section: str, text: str) -> bool:
    return wordings.wording(WORDINGS, section).search(wordings.plain(text)) is not None
