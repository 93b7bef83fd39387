"""Finds what the user has said that rules training out: a ban, an injury or an illness. English only."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time

from dateutil import parser
from dateutil.relativedelta import relativedelta
from msgspec import Struct
from sqlalchemy.orm import Session

from assistant.base.clock import date_text, local_time
from assistant.base.wordings import plain, wording
from assistant.core.language.stems import stem
from assistant.features.memory.facts import people_in
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory

WORDINGS = "training_limits"
_OPENS_WITH_A_PERSON = re.compile(
    r"(?:[A-Z]\w+(?:'s \w+)? (?:has|is|had|broke|hurt|sprained|can't|cannot|must)|He|She)\b"
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_LENGTH = re.compile(
    rf"\b(?:for|next|another) (?:(?:the next|another|about|\w+ (?:to|or)) |\d+ ?[-–] ?)*"
    rf"(?P<count>\d{{1,3}}|an?|{'|'.join(_NUMBERS)}) (?:more )?(?P<unit>day|week|month|year)s?\b"
)
_UNTIL = re.compile(r"\b(?:until|till|through) (?P<words>[\w ,/-]{3,40})")
# With one of these, a length does not count from the day on which it was told.
_UNCLEAR_START = re.compile(
    r"\b(?:after|from (?:\d|next|the)|starting|beginning|following|once|half|at least)\b"
)
_BETWEEN_CLAUSES = re.compile(r"[;.!] |,? (?:but|so) |,? and (?!a half)")
SUNDAY = 6  # as `relativedelta` counts


class Constraint(Struct, frozen=True):
    """A memory that keeps the plan from setting a training target."""

    text: str
    last_day: date | None  # with none, it holds until it is forgotten

    @property
    def in_words(self) -> str:
        """The note that stands in the plan in place of the target."""
        if self.last_day:
            end = f"That holds until {date_text(self.last_day, with_year=False)}."
        else:
            end = "That holds until you ask me to forget it."
        return f"There is no training target, because you told me: “{self.text}”. {end}"


def constraint_on(db: Session, day: date) -> Constraint | None:
    """Of the constraints that hold on this day, the one that lasts longest."""
    memories = db.scalars(CURRENT.filter_by(done_at=None).order_by(Memory.memory_id)).all()
    holding = []
    for index, memory in enumerate(memories):
        if not rules_out_training(memory.text) or _is_lifted(memory.text, memories[index + 1 :]):
            continue
        last_day = last_day_of(memory.text, local_time(memory.told_at).date())
        if last_day is None or last_day >= day:
            holding.append(Constraint(memory.text, last_day))
    return max(holding, key=lambda constraint: constraint.last_day or date.max, default=None)


def rules_out_training(text: str) -> bool:
    """Whether a memory tells of a ban on the user's exercise, or of a complaint that is not over."""
    if _is_about_another_person(text):
        return False
    words = wording(WORDINGS, "denied").sub("~", plain(text))
    if _says("ban", words):
        return True
    is_past = _says("over", words) or _says("history", words)
    is_surely_past = is_past and not _says("doubt", words)
    return _says("complaint", words) and not is_surely_past


def last_day_of(text: str, told_on: date) -> date | None:
    """The day on which a memory's last ban ends. If any end cannot be read it is None, the safe side."""
    ends = []
    for clause in _BETWEEN_CLAUSES.split(plain(text)):
        if _says("ban", clause):
            end = _end_of(clause, told_on)
            if end is None:
                return None
            ends.append(end)
    return max(ends, default=None)


def _says(section: str, text: str) -> bool:
    return bool(wording(WORDINGS, section).search(plain(text)))


def _is_about_another_person(text: str) -> bool:
    if _says("user", text):
        return False
    if people_in(text):
        return True
    if not _OPENS_WITH_A_PERSON.match(text):
        return False
    return not _says("subject", text.split()[0])  # "Swimming is off" opens with no name


def _is_lifted(text: str, later: Sequence[Memory]) -> bool:
    """Whether a later memory says nothing else than leave to train, or that this very complaint is over."""
    for memory in later:
        news = plain(memory.text).rstrip(".!")
        if wording(WORDINGS, "cleared").fullmatch(news):
            return True
        is_healed = wording(WORDINGS, "healed").fullmatch(news) and _body_parts(news) == _body_parts(text)
        if is_healed and not _says("ban", text):
            return True
    return False


def _body_parts(text: str) -> set[str]:
    """The parts of the body that the text names, and their sides. An illness names none."""
    words = plain(text)
    parts = {stem(part) for part in wording(WORDINGS, "body").findall(words)}
    return parts | set(re.findall("left|right", words))


def _end_of(clause: str, told_on: date) -> date | None:
    if _UNCLEAR_START.search(clause):
        return None
    if length := _LENGTH.search(clause):
        count = _count_of(length["count"])
        span = relativedelta(**{f"{length['unit']}s": count})  # type: ignore[arg-type]
        return told_on + span
    if re.search(r"\bthis week\b", clause):
        return told_on + relativedelta(weekday=SUNDAY)
    if until := _UNTIL.search(clause):
        return _day_named(until["words"], told_on)
    return None


def _count_of(word: str) -> int:
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    return int(word) if word.isdigit() else 1  # as in "a week"


def _day_named(words: str, told_on: date) -> date | None:
    """The next day that fits the words. A month alone means its end."""
    if re.search(r"\d/\d", words):  # the day and the month could be either
        return None
    words = re.sub(r"\b(?:the|end|of)\b", " ", words)
    try:
        day = parser.parse(words, default=datetime.combine(told_on, time())).date()
    except (ValueError, OverflowError):
        return None
    is_month_alone = not re.search(r"\d|day\b", words)
    if is_month_alone:
        day += relativedelta(day=31)
    has_year = re.search(r"\d{4}", words)
    if day >= told_on or has_year:
        return day
    has_month = re.search("[a-z]{3}", words)
    return day + (relativedelta(years=1) if has_month else relativedelta(months=1))
