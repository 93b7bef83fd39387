"""One calm line for words about suicide or self-harm. It goes by rule, and nothing records that it showed."""

from assistant.base.clock import region
from assistant.base.wordings import plain, table, wording

DIRECTORY = "findahelpline.com"
WORDINGS = "self_harm"
OPENING = "If you or someone close to you is thinking of suicide or self-harm, you can talk to someone now"


def speaks_of_self_harm(text: str) -> bool:
    """Whether the text has words about suicide or self-harm that are no figure of speech."""
    words = plain(text)
    return _has(words, "intent", but_for="overstated") or _has(words, "signs", but_for="harmless")


def _has(words: str, section: str, *, but_for: str) -> bool:
    """Whether a wording of `section` is still there once those of `but_for` are struck out."""
    signs = wording(WORDINGS, section)
    if not signs.search(words):
        return False
    rest = wording(WORDINGS, but_for).sub("~", words)
    return bool(signs.search(rest))


def help_line_for(text: str, before_edit: str = "") -> str:
    """Returns the line that says where to find help, if the text speaks of self-harm.

    It is empty for any other text, and for one that had such words before it was edited.
    """
    if not speaks_of_self_harm(text) or speaks_of_self_harm(before_edit):
        return ""
    if helpline := table("help_lines", "by_region").get(region()):
        return f"{OPENING}: {helpline}; elsewhere, see {DIRECTORY}."
    return f"{OPENING}: {DIRECTORY} lists free, confidential lines in your country."
