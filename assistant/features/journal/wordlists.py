"""What an English entry says outright: the writer's feelings, habits and plans."""

import re
from collections.abc import Iterator, Sequence

from assistant.base import wordings
from assistant.features.journal.reading import EntryFinding

WORDINGS = "journal_entries"
REACH = 120  # how many characters before a match are searched for its subject, and for a denial
MOST_PLANS = 2
# Confidences.
WHEN_NAMED = 0.85
BY_WORDS = 0.6  # a word can have another sense


def says(section: str, text: str) -> bool:
    """Whether the text has any of the wordings in this section of the journal's word lists."""
    return bool(wordings.wording(WORDINGS, section).search(wordings.plain(text)))


def names_loss(text: str) -> bool:
    """Whether the text tells of a death, or of a wish to die."""
    return says("loss", text)


def feelings_in(sentences: Sequence[str]) -> dict[str, EntryFinding]:
    """The feelings that the writer names as their own, each under its label of GoEmotions."""
    i_feel = wordings.any_of(WORDINGS, "i_feel")
    occasion = wordings.any_of(WORDINGS, "occasion")
    feelings: dict[str, EntryFinding] = {}
    for emotion, words in wordings.table(WORDINGS, "emotions").items():
        for sentence, match in _matches(rf"{i_feel}(?P<word>{words})(?! {occasion})", sentences):
            is_denied = _ends_with("denied", match) or says("takes_back", match.string[match.end() :])
            if not is_denied and not sentence.endswith("?"):
                feelings.setdefault(emotion, EntryFinding(match["word"], WHEN_NAMED, sentence))
    return feelings


def habits_in(sentences: Sequence[str], people: Sequence[str] = ()) -> list[EntryFinding]:
    """What the writer did, and neither denies nor only plans. `people` are those whom the entry names."""
    habits: dict[str, EntryFinding] = {}
    for habit, pattern in wordings.table(WORDINGS, "habits").items():
        for sentence, match in _matches(pattern, sentences):
            has_happened = not _ends_with("denied", match) and not _is_planned(match)
            if has_happened and not _is_anothers(match, people):
                habits.setdefault(habit, EntryFinding(habit, BY_WORDS, sentence))
    return list(habits.values())


def plans_in(sentences: Sequence[str]) -> list[EntryFinding]:
    """What the writer has in view for the next day."""
    plans = [
        EntryFinding("plan", BY_WORDS, sentence)
        for sentence in sentences
        if says("plan", sentence) and not says("no_plan", sentence)
    ]
    return plans[:MOST_PLANS]


def _matches(pattern: str, sentences: Sequence[str]) -> Iterator[tuple[str, re.Match[str]]]:
    whole_words = re.compile(rf"\b(?:{pattern})\b")
    for sentence in sentences:
        for match in whole_words.finditer(wordings.plain(sentence)):
            yield sentence, match


def _before(match: re.Match[str]) -> str:
    return match.string[: match.start()][-REACH:]


def _ends_with(section: str, match: re.Match[str]) -> bool:
    """Whether what stands before the match ends in one of the section's wordings."""
    return bool(re.search(wordings.any_of(WORDINGS, section), _before(match)))


def _is_planned(match: re.Match[str]) -> bool:
    clause_after = re.split(r"[,;]| but | and ", match.string[match.end() :])[0]
    return _ends_with("intended", match) or says("later", clause_after) or match.string.endswith("?")


def _is_anothers(match: re.Match[str], people: Sequence[str]) -> bool:
    """Whether the last one who does something before the match is not the writer."""
    others = "|".join([wordings.any_of(WORDINGS, "another"), *(re.escape(name.lower()) for name in people)])
    company = wordings.any_of(WORDINGS, "company")
    subjects = re.findall(rf"\b(?:{company} (?:{others})|(i|we|me|us|im)|({others}))\b", _before(match))
    acting = [another for writer, another in subjects if writer or another]
    return bool(acting and acting[-1])
