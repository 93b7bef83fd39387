"""Rules about wording that hold for every command."""

import re
from typing import TYPE_CHECKING

from assistant.base import wordings

if TYPE_CHECKING:  # the grammar is for the worker, and the app itself does not load it
    from assistant.core.language.times.phrases import TimesIn

WORDINGS = "commands"
LONGEST_OPENING = 300  # characters
_OPENING = re.compile(rf"(?i)(?:{wordings.any_of(WORDINGS, 'opening_courtesy')}\b[\s,]*)*")
_CLOSING = re.compile(rf"(?i)(?:[\s,.]+{wordings.any_of(WORDINGS, 'closing_courtesy')})*[\s.!?]*$")
# Speech to text puts a full stop or a comma where the speaker paused, and has spellings of its own.
_MENDED = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"(?<=\w\w)\.+ (To|And|At|In|On|For|From|That|About|Tomorrow|Today|Tonight)\b",
            lambda match: f" {match[1].lower()}",
        ),
        (r"(?i)^(open|add|set|remove|convert|calculate|remind me),", lambda match: match[1]),
        (r"(?<=\d),(?= (?:plus|minus|times|divided|multiplied)\b)", lambda _: ""),
    )
]


def plain(text: str) -> str:
    """Gives the text straight quotes and single spaces, and takes out the marks that spoken pauses leave."""
    text = " ".join(text.translate(str.maketrans("\u2018’“”", "''\"\"")).split())
    for pattern, replacement in _MENDED:
        text = pattern.sub(replacement, text)
    return text


def opening_courtesy(text: str) -> int:
    """How many of the first characters are words such as "could you please"."""
    opening = _OPENING.match(text)
    return opening.end() if opening else 0


def without_courtesy(text: str) -> str:
    """Takes words such as "could you" and "please" off both ends of a request."""
    return _CLOSING.sub("", text[opening_courtesy(text) :])


def is_negated(text: str) -> bool:
    """Whether the sentence says not to do something, or takes itself back."""
    return bool(find(wordings.any_of(WORDINGS, "negated"), without_courtesy(text)))


def is_about_a_command(text: str) -> bool:
    """Whether the sentence only talks of a command, as "how do I set a timer?" does."""
    text = without_courtesy(text)
    # "Is rice on my list? If not, add it."
    is_an_order = find(r"^(?:is|are|do)\b", text) and find(wordings.any_of(WORDINGS, "then_an_order"), text)
    return bool(find(f"^{wordings.any_of(WORDINGS, 'about_a_command')}", text)) and not is_an_order


def has_several_clauses(text: str) -> bool:
    return bool(find(wordings.any_of(WORDINGS, "further_clause"), without_courtesy(text)))


def has_several_parts(text: str) -> bool:
    """Whether it may ask for a second thing."""
    return bool(find(wordings.any_of(WORDINGS, "further_part"), text))


def is_a_question(text: str) -> bool:
    """Whether the sentence asks something. "Can you add it?" asks for something, and is none."""
    return bool(find(wordings.any_of(WORDINGS, "question"), without_courtesy(plain(text[:LONGEST_OPENING]))))


def is_foreign(times: "TimesIn") -> bool:
    """Whether the text gives a time in another language, of which English would read only a part."""
    words = [token.word for token in times.tokens]
    if not wordings.words(WORDINGS, "foreign_time_words").isdisjoint(words):
        return True
    small = [at for at, word in enumerate(words) if word in wordings.words(WORDINGS, "foreign_small_words")]
    numbers = {at for at, word in enumerate(words) if word.isdecimal()}
    return any(at + 1 in numbers or at - 1 in numbers - _ends_of_times(times) for at in small)


def _ends_of_times(times: "TimesIn") -> set[int]:
    return {phrase.end - 1 for phrase in times.phrases()}


def find(pattern: str, text: str) -> re.Match[str] | None:
    """Searches the text for the pattern, in any letter case."""
    return re.search(pattern, text, re.IGNORECASE)


def remove(pattern: str, text: str) -> str:
    """Takes every match of the pattern out of the text, in any letter case."""
    return " ".join(re.sub(pattern, " ", text, flags=re.IGNORECASE).split())


def cut(match: re.Match[str]) -> str:
    """Returns the searched text without what matched."""
    rest = f"{match.string[: match.start()]} {match.string[match.end() :]}"
    return " ".join(rest.split()).removeprefix(". ")


def only_uses(text: str, vocabulary: frozenset[str]) -> bool:
    """Whether nothing is left in `text` that a command would ignore."""
    return set(re.findall(r"\w+", text.lower())) <= vocabulary
