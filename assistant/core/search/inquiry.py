"""Works out what a question asks of the user's data: its subject, and the place that it names."""

import re
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from assistant.base import wordings
from assistant.base.clock import now
from assistant.core.evidence.source import EvidenceSource
from assistant.core.search.words import stop_words, terms_of

WORDINGS = "questions"
LONGEST_QUESTION = 2000  # characters
LONGEST_FOLLOW_UP_WORDS = 12
FOLLOWED_BACK = 3  # turns


class Inquiry(Struct, frozen=True):
    """A question for which a turn looks for evidence."""

    question: str
    subject: str  # what is searched for
    kinds: tuple[str, ...] = ()  # of the sources that it names, if any. Nothing else may then answer it.
    chat_id: int | None = None  # the model reads that chat's own turns anyway

    @property
    def is_about_the_user(self) -> bool:
        return bool(self.kinds) or says("of_the_user", self.subject)


def inquiry_of(
    question: str, earlier: Sequence[str], sources: Iterable[EvidenceSource], chat_id: int | None
) -> Inquiry:
    """`earlier` are the questions that led up to it."""
    question = question[:LONGEST_QUESTION].strip()
    asked = {source.kind: asked_of(question, source.called.split()) for source in sources}
    kinds = tuple(kind for kind, rest in asked.items() if rest)
    subject = asked[kinds[0]] if kinds else _with_its_subject(question, earlier[-FOLLOWED_BACK:])
    return Inquiry(question, subject, kinds, chat_id)


def asked_of(question: str, names: Collection[str]) -> str:
    """The question without its "according to my notes". Empty where it names no place by one of these."""
    for section, place_of_name in (("naming_a_place_first", 0), ("naming_a_place_last", 1)):
        pattern = wordings.any_of(WORDINGS, section)
        if match := re.fullmatch(pattern, question[:LONGEST_QUESTION].strip(), re.IGNORECASE | re.DOTALL):
            said = [group for group in match.groups() if group]
            if said.pop(place_of_name).split()[0].lower() in names:
                return said[0]
    return ""


def says(section: str, text: str) -> bool:
    return wordings.wording(WORDINGS, section).search(wordings.plain(text)) is not None


def specific_terms(question: str) -> list[str]:
    """The terms that say what it is about, unlike "how often" or "what happened"."""
    general = stop_words() | wordings.words(WORDINGS, "general_words")
    return [term for term in terms_of(question) if term not in general]


def _with_its_subject(question: str, earlier: Sequence[str]) -> str:
    """A follow-up gets the telling words of the question before it, and not that question's own wording."""
    if not (earlier and _is_a_follow_up(question)):
        return question
    before = _with_its_subject(earlier[-1][:LONGEST_QUESTION], earlier[:-1])
    with_a_lead = re.sub(r"(?i)^(?:and|what about|how about) (?=\w+\W*$)", "in ", question)  # "and May?"
    if _without_its_days(with_a_lead) != with_a_lead:
        question = with_a_lead
        before = _without_its_days(before)
    own = terms_of(question)
    telling = [term for term in terms_of(before) if term not in stop_words() and term not in own]
    return f"{question} ({' '.join(telling)})" if telling else question


def _without_its_days(question: str) -> str:
    """In "and in December?", the new period takes the old one's place."""
    from assistant.core.search.dates import find_days  # it loads the grammar

    days, rest = find_days(question, now().astimezone())
    return rest if days else question


def _is_a_follow_up(question: str) -> bool:
    """It points back, as "who is his surgeon?" does, or names nothing, as "how much was the total?"."""
    if len(question.split()) > LONGEST_FOLLOW_UP_WORDS:
        return False
    return says("referring_back", question) or not specific_terms(question)
