"""What the user has said that rules training out: a ban, an injury or an illness. English only."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time

from dateutil import parser
from dateutil.relativedelta import relativedelta
from msgspec import Struct
from sqlalchemy.orm import Session

from assistant.base.clock import date_text
from assistant.base.wordings import plain, wording
from assistant.features.memory.facts import people_in, stems_of
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory, Source

WORDINGS = "training_limits"
_ANOTHER = re.compile(
    r"(?:[A-Z]\w+(?:'s \w+)? (?:has|is|had|broke|hurt|sprained|can't|cannot|must)|He|She)\b"
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_LENGTH = re.compile(
    rf"\b(?:for|next|another) (?:(?:the next|another|about|\w+ (?:to|or)) |\d+ ?[-–] ?)*"
    rf"(?P<count>\d{{1,3}}|an?|{'|'.join(_NUMBERS)}) (?:more )?(?P<unit>day|week|month|year)s?\b"
)
_UNTIL = re.compile(r"\b(?:until|till|through) (?P<words>[\w ,/-]{3,40})")


class Constraint(Struct, frozen=True):
    """A memory that keeps the plan from setting a training target."""

    text: str
    last_day: date | None  # with none, it holds until it is forgotten

    @property
    def in_words(self) -> str:
        if self.last_day:
            end = f"That holds until {date_text(self.last_day, with_year=False)}."
        else:
            end = "That holds until you ask me to forget it."
        return f"There is no training target, because you told me: “{self.text}”. {end}"


def constraint_on(db: Session, day: date) -> Constraint | None:
    """The one that lasts longest."""
    memories = db.scalars(CURRENT.filter_by(done_at=None).order_by(Memory.memory_id)).all()
    found = [
        Constraint(memory.text, last_day_of(memory.text, _day_told(memory)))
        for index, memory in enumerate(memories)
        if rules_out_training(memory.text) and not _is_lifted(memory.text, memories[index + 1 :])
    ]
    holding = [each for each in found if (each.last_day or date.max) >= day]
    return max(holding, key=lambda each: each.last_day or date.max, default=None)


def _day_told(memory: Memory) -> date:
    return (memory.updated_at if memory.source is Source.WRITTEN else memory.created_at).astimezone().date()


def _says(section: str, text: str) -> bool:
    return bool(wording(WORDINGS, section).search(plain(text)))


def _clauses(text: str) -> list[str]:
    return re.split(r"[;.!] |,? (?:but|so) |,? and (?!a half)", plain(text))


def rules_out_training(text: str) -> bool:
    is_of_another = people_in(text) or (_ANOTHER.match(text) and not _says("subject", text.split()[0]))
    if is_of_another and not _says("user", text):
        return False
    words = wording(WORDINGS, "denied").sub("~", plain(text))
    if _says("ban", words):
        return True
    is_past = _says("over", words) or _says("history", words)
    return _says("complaint", words) and (not is_past or _says("doubt", words))


def _is_lifted(text: str, later: Sequence[Memory]) -> bool:
    """Only by a memory that says nothing else than leave to train, or that this very complaint is over."""
    for news in (plain(each.text).rstrip(".!") for each in later):
        if wording(WORDINGS, "cleared").fullmatch(news):
            return True
        if _says("ban", text) or not wording(WORDINGS, "healed").fullmatch(news):
            continue
        if _parts_named(news) == _parts_named(text):
            return True
    return False


def _parts_named(text: str) -> set[str]:
    """Of the body, with their sides. An illness names none."""
    words = plain(text)
    return stems_of(" ".join(wording(WORDINGS, "body").findall(words))) | {*re.findall("left|right", words)}


def last_day_of(text: str, told_on: date) -> date | None:
    """None unless each of its bans has an end that can be read: it then holds, which is the safe side."""
    ends = [_end_of(clause, told_on) for clause in _clauses(text) if _says("ban", clause)]
    return max(filter(None, ends)) if ends and all(ends) else None


def _count_of(word: str) -> int:
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    return int(word) if word.isdigit() else 1  # as in "a week"


def _end_of(words: str, told_on: date) -> date | None:
    if re.search(
        r"\b(?:after|from (?:\d|next|the)|starting|beginning|following|once|half|at least)\b", words
    ):
        return None  # it does not count from the day that it was told
    if length := _LENGTH.search(words):
        count = _count_of(length["count"])
        span = relativedelta(**{f"{length['unit']}s": count})  # type: ignore[arg-type]
        return told_on + span
    if re.search(r"\bthis week\b", words):
        return told_on + relativedelta(weekday=6)
    if until := _UNTIL.search(words):
        return _day_named(until["words"], told_on)
    return None


def _day_named(words: str, told_on: date) -> date | None:
    """The next such day. A month alone means its end."""
    if re.search(r"\d/\d", words):  # the day and the month could be either
        return None
    words = re.sub(r"\b(?:the|end|of)\b", " ", words)
    try:
        day = parser.parse(words, default=datetime.combine(told_on, time())).date()
    except (ValueError, OverflowError):
        return None
    if not re.search(r"\d|day\b", words):
        day += relativedelta(day=31)
    if day >= told_on or re.search(r"\d{4}", words):
        return day
    has_month = re.search("[a-z]{3}", words)
    return day + (relativedelta(years=1) if has_month else relativedelta(months=1))
