"""Checks a model's reply about lab results. In doubt it refuses, since the figures are shown anyway."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from sqlalchemy.orm import Session

from assistant.base.text import listed
from assistant.base.wordings import any_of, words
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.language.sentences import sentences_of
from assistant.features.health.labs.markers import markers
from assistant.features.health.labs.patterns import lab_pattern
from assistant.features.health.labs.tables import SafetyAudit
from assistant.store.database import Database
from assistant.store.tables import InteractionSession

VERSION = "labs-1"
WORDINGS = "health_lab_check"
VERDICT = "a verdict"
FAULTS = {"verdict": VERDICT, "diagnosis": "a diagnosis", "treatment": "a treatment"}  # by their section
MOST_UNKNOWN_WORDS = 1  # where there is no English

_VERDICT_SIGN = re.compile("[✅✔✓❌⚠🔴🟢🟡👍↑↓]")
_WORD = re.compile(r"[^\W\d]+")
_NUMBER = r"\d+(?:[.,]\d+)*"
_NUMBER_OR_RANGE = rf"(?:{_NUMBER} ?(?:[-–]|to) ?)?{_NUMBER}"
_FIGURE = "(?i)" + _NUMBER_OR_RANGE + r"(?= ?{unit}(?!\w))|\d+[.,]\d+"  # it has a unit, or a fraction


async def review(database: Database, occasion: Occasion, reply: str) -> str:
    """Returns the reply, or what is said in its place. One whose check cannot be logged is not shown."""
    faults = faults_of(reply, occasion.read)

    def log(db: Session) -> None:
        session_id = occasion.session_id if db.get(InteractionSession, occasion.session_id) else None
        db.add(SafetyAudit(session_id=session_id, passed=not faults, reasons=faults, check_version=VERSION))

    await database.write(log)
    if not faults:
        return reply
    return (
        f"The model's answer is not shown, because it seemed to hold {listed(faults)}. "
        "I can show lab results with the lab's own ranges, and say what a marker is. "
        "What they mean for you is a question for your clinician."
    )


def faults_of(reply: str, given: str) -> list[str]:
    """The reasons not to show a reply. `given` is what the model was given to read."""
    reply = _without_marks(reply)
    given = _without_marks(given)
    claims = re.sub(any_of(WORDINGS, "harmless"), " ", reply, flags=re.IGNORECASE)
    faults = [fault for section, fault in FAULTS.items() if _rule(section).search(claims)]
    if _VERDICT_SIGN.search(reply) and VERDICT not in faults:
        faults.append(VERDICT)
    if _has_invented_figure(reply, given):
        faults.append("a figure that is not in your data")
    if _has_foreign_words(reply, given):
        faults.append("words that cannot be checked")
    return faults


@cache
def _rule(section: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(WORDINGS, section)}\b", re.IGNORECASE)


def _without_marks(text: str) -> str:
    """Drops Markdown's marks and invisible characters, which must not split a word."""
    normal = unicodedata.normalize("NFKC", text)
    visible = "".join(character for character in normal if unicodedata.category(character) != "Cf")
    unmarked = re.sub(r"[*_`~\\]", "", visible)
    return re.sub(r"[^\S\n]+", " ", unmarked)


def _has_invented_figure(reply: str, given: str) -> bool:
    figures = " ".join(lab_pattern(_FIGURE).findall(reply))
    return not _numbers_in(figures) <= _numbers_in(given)


def _numbers_in(text: str) -> set[str]:
    """Each in one spelling, with a decimal point and no trailing zeros."""
    numbers = set()
    for number in re.findall(_NUMBER, text):
        with_point = number.replace(",", ".")
        numbers.add(with_point.rstrip("0").rstrip(".") if "." in with_point else with_point)
    return numbers


def _has_foreign_words(reply: str, given: str) -> bool:
    """The rules know English only, so a stretch with no English in it may only repeat the data."""
    known = _words_of_the_data(given)
    if not all(word.isascii() for word in _words_in(reply) - known):
        return True
    for line in reply.split("\n"):
        for stretch in _stretches_without_english(line):
            if len(_words_in(stretch) - known) > MOST_UNKNOWN_WORDS:
                return True
    return False


def _stretches_without_english(line: str) -> list[str]:
    """The line's sentences that have no English word. Those that follow each other count as one."""
    # Every full stop ends a sentence here. Otherwise "vitamin D." would pass for an initial, and its English
    # would cover a foreign sentence after it.
    sentences = sentences_of(line.replace(".", "!"))
    return [" ".join(run) for is_english, run in groupby(sentences, _has_english) if not is_english]


def _has_english(sentence: str) -> bool:
    return not words(WORDINGS, "english").isdisjoint(_words_in(sentence))


def _words_of_the_data(given: str) -> set[str]:
    """The words of the given lines that have a figure, and those of any table of results."""
    known = set(words(WORDINGS, "table_words"))
    for line in re.findall(r"(?m)^.*\d.*$", given):
        known |= _words_in(line)
    for marker in markers():
        known |= _words_in(" ".join([marker.system, *marker.names]))
    return known


def _words_in(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))
