"""What a turn's question leaves open: an argument to give, alternatives to choose from, or both."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from assistant.base import wordings
from assistant.core.tools.step import Alternative

# It is stored with its turn. It may have "command", "args" and "missing", and it may have "alternatives".
Pending = dict[str, Any]
MAX_ALTERNATIVES = 9  # each has a key
_AROUND_A_PLACE = re.compile(r"^(?:the |number |option )|(?: one| of them)?(?:,? please)?$")


def offering(alternatives: Sequence[Alternative]) -> Pending:
    return {"alternatives": msgspec.to_builtins(list(alternatives))}


def alternatives_in(pending: Pending | None) -> list[Alternative]:
    return msgspec.convert((pending or {}).get("alternatives", []), list[Alternative])


def is_declined(text: str) -> bool:
    return _is_all("never_mind", text)


def chosen(pending: Pending, text: str) -> Alternative | None:
    """The alternative that an answer such as "2", "the last one", "the laundry one" or "yes" picks."""
    alternatives = alternatives_in(pending)
    if len(alternatives) == 1 and _is_all("yes", text):
        return alternatives[0]
    word = _AROUND_A_PLACE.sub("", _bare(text))
    place = int(wordings.table("commands", "places").get(word, -1))
    if not alternatives or not 0 <= place <= len(alternatives):
        return _named(alternatives, text)
    picked = alternatives[place - 1]
    return picked if word not in ("all", "both") or picked.label.startswith(("All ", "Both")) else None


def _named(alternatives: Sequence[Alternative], text: str) -> Alternative | None:
    """The only one of several that has all the answer's words."""
    said = _words_of(_bare(text)) - wordings.words("commands", "around_a_choice_words")
    if len(alternatives) < 2 or not said or not all(map(str.isalpha, said)):
        return None
    fitting = [each for each in alternatives if said <= _words_of(each.label)]
    return fitting[0] if len(fitting) == 1 else None


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def is_thanks(text: str) -> bool:
    return _is_all("thanks", text)


def is_a_bare_yes(text: str) -> bool:
    return _is_all("yes", text)


def _is_all(section: str, text: str) -> bool:
    return bool(wordings.wording("commands", section).fullmatch(_bare(text)))


def _bare(text: str) -> str:
    return wordings.plain(text[:100]).rstrip(".!")
