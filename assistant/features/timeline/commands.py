"""Questions about what the user was doing."""

import re
from datetime import datetime

from assistant.base import wordings
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy
from assistant.core.language.times.periods import past_in, period_of
from assistant.core.language.times.values import When

LONGEST_NAME = 3  # in words, of an application
_DOING = wordings.any_of("timeline", "what_was_i_doing")
_HOW_LONG = wordings.any_of("timeline", "how_long")
_FILLERS = wordings.words("timeline", "filler_words")


def _reading(when: When | None, now: datetime, **more: str) -> Reading:
    """With no time named, it is about today."""
    start, end = (moment.isoformat(timespec="seconds") for moment in period_of(when or When(), now))
    return Reading("show_activity", {"start": start, "end": end, **more}, sure=True)


def _read_how_long(asked: str, now: datetime) -> Reading | None:
    """Needs a time and a short name: "how long was I in hospital?" is for the model."""
    when, rest = past_in(asked, now)
    name = [word for word in rest.split() if word.lower() not in _FILLERS]
    if when is None or not 1 <= len(name) <= LONGEST_NAME:
        return None
    return _reading(when, now, only=" ".join(name))


def _read(sentence: Sentence) -> Reading | None:
    text = without_courtesy(sentence.text)
    if how_long := find(_HOW_LONG, text):
        return _read_how_long(cut(how_long), sentence.now)
    opening = find(_DOING, text)
    if opening is None:
        return None
    asked = re.sub(r"(?i)^(?:most of )?my\b", "the", cut(opening))
    when, rest = past_in(asked, sentence.now)
    # "What did I do wrong?" is no question for the timeline, nor is a bare "what did I do?"
    is_bare = not asked and find(r"\b(?:do|done)$", opening[0])
    return _reading(when, sentence.now) if only_uses(rest, _FILLERS) and not is_bare else None


COMMANDS = (Command("show_activity", ("show_activity",), _read, (), opening=f"{_DOING}|{_HOW_LONG}"),)
