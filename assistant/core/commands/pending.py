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
    """The alternative that an answer such as "2", "the last one" or "yes" picks."""
    alternatives = alternatives_in(pending)
    if len(alternatives) == 1 and _is_all("yes", text):
        return alternatives[0]
    word = _AROUND_A_PLACE.sub("", _bare(text))
    place = int(wordings.table("commands", "places").get(word, -1))
    if not alternatives or not 0 <= place <= len(alternatives):
        return None
    picked = alternatives[place - 1]
    return picked if word not in ("all", "both") or picked.label.startswith("All ") else None


def is_a_bare_yes(text: str) -> bool:
    return _is_all("yes", text)


def _is_all(section: str, text: str) -> bool:
    return bool(wordings.wording("commands", section).fullmatch(_bare(text)))


def _bare(text: str) -> str:
    return wordings.plain(text[:100]).rstrip(".!")
