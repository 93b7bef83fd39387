"""Tells where a model says that it has done something."""

import re

from assistant.base import wordings
from assistant.core.commands.wording import without_courtesy

WORDINGS = "claims"
OPENING = 300  # characters: a reply that confirms an errand does so at once
LONGEST_READ = 20_000
NOTHING_DONE = "I did not do that, and nothing has changed."
CORRECTION = "**In fact, I have sent, changed and saved nothing.**"
NO_TOOL_RAN = "Nothing was sent, changed or saved"
ONLY_THAT = "Only this was done"
OUTSIDE = "outside"  # the kind of deed that sends, books or pays
_SENTENCE = re.compile(r"[^.!?\n]+\??")
_CLAUSE = re.compile(r"[^.,;!?\n]+\??")


def reaches_outside(request: str) -> bool:
    """Whether it asks to send, book or switch something, which few tools can."""
    return _find("outward_errand", without_courtesy(request[:OPENING])) is not None


def asks_for_a_text(request: str) -> bool:
    """Whether it asks to write or reword something, so that the reply speaks for the user."""
    opening = wordings.plain(without_courtesy(request[:OPENING]))
    return wordings.wording(WORDINGS, "composing").match(opening) is not None


def declines(reply: str) -> bool:
    return _find("declining", reply[:OPENING]) is not None


def speaks_of_own_deed(reply: str) -> bool:
    """Whether it says "I have added it", or "I will remind you"."""
    return _asserts("own_deed", reply[:LONGEST_READ])


def claims_a_change(reply: str, *, is_to_an_errand: bool) -> bool:
    """Only in reply to an errand is "it has been changed" a claim too."""
    return _asserts("claim" if is_to_an_errand else "plain_claim", reply[:OPENING])


def kinds_claimed(reply: str) -> set[str]:
    """What the reply says it has changed, each as the word in the names of the tools that do so."""
    kinds = wordings.table(WORDINGS, "kinds_of_deed")
    claimed = set()
    for sentence in _SENTENCE.findall(wordings.plain(reply[:OPENING])):
        if _asserts("claim", sentence) and not _find("denial", sentence):
            claimed |= {kinds[word] for word in re.findall(r"\w+", sentence) if word in kinds}
            claimed |= {OUTSIDE} if _find("done_outside", sentence) else set()
    return claimed


def admits_a_failure(reply: str) -> bool:
    return _find("admission", reply[:LONGEST_READ]) is not None


def _asserts(section: str, text: str) -> bool:
    """Whether a clause has that wording, and neither asks nor denies it."""
    for clause in _CLAUSE.findall(text):
        found = _find(section, clause.strip())
        if found and not clause.endswith("?") and not _find("denial", found.string[: found.end()]):
            return True
    return False


def _find(section: str, text: str) -> re.Match[str] | None:
    return wordings.wording(WORDINGS, section).search(wordings.plain(text))
