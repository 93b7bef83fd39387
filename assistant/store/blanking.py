"""Taking the words of something that is erased out of a text that says more. SQL calls this."""

import json
import re
from functools import partial

ERASED = "[erased]"
RETOLD_FROM = 0.7  # of its longer words
_SENTENCE = re.compile(r"[^\s.!?][^.!?\n]*")


def without_arguments(text: str | None, calls: str) -> str | None:
    """The text without the words in `calls`, a JSON list of the arguments of tool calls."""
    for arguments in json.loads(calls):
        words = str(arguments.get("text") or arguments.get("about") or "")
        if text and words.strip(".! "):
            text = _without(text, words)
    return text


def _without(text: str, words: str) -> str:
    """Where a model has reworded them, or a list has cut them short, their sentence goes."""
    exactly = r"\s+".join(map(re.escape, words.rstrip(".! ").split()))
    text = re.sub(rf"(?<!\w){exactly}(?!\w)", ERASED, text, flags=re.IGNORECASE)
    return _SENTENCE.sub(partial(_unless_retold, _longer_words(words)), text)


def _unless_retold(telling: set[str], sentence: re.Match[str]) -> str:
    own = _longer_words(sentence[0])
    shared = len(own & telling)
    is_all_of_it = shared > 1 and shared >= RETOLD_FROM * len(telling)
    is_part_of_it = shared > 3 and shared >= RETOLD_FROM * len(own)
    return ERASED if is_all_of_it or is_part_of_it else sentence[0]


def _longer_words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold())) - {"user"}
