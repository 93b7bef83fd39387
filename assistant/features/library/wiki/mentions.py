"""The topics that one document speaks of, each with the sentence that does. For use in a worker."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import msgspec

from assistant.core.files.dates import DATE
from assistant.core.search.words import STOP_WORDS
from assistant.features.library.documents import LINKS, PROPERTIES, Facts, Genre
from assistant.features.library.wiki.actions import actions_in
from assistant.features.library.wiki.names import How, Mention, key_of, pattern_for, sentences_in
from assistant.features.library.wiki.words import FIRST_NAMES, NO_PERSON, PLAIN, VAGUE

MOST_NAMES, MOST_PHRASES, OWN_SENTENCES, LONGEST_NAME = 25, 6, 3, 80
# These properties file a note away, and say nothing of what it is about.
FILING = frozenset(
    "categories category type status tags cssclasses cover last template stage priority".split()
)
ROLES = frozenset(
    "author authors people person attendees participants guest guests host hosts artist director cast".split()
)
_WORD = re.compile(r"[^\W\d_](?:[\w'’-]*[^\W_])?|[^\s]")
_CAPITALS = re.compile(
    r"(?<![\w'’@/#.-])(?:[A-Z]\. )*"
    r"[A-ZÀ-ÖØ-Þ][\w-]*\w(?: (?:(?:of|van|von|de) )?[A-ZÀ-ÖØ-Þ][\w-]*\w)*"
)
_SPEAKS = re.compile(r",? (?:said|says|wrote|writes|told|argues|thinks|asked|explained)\b")


class Studied(msgspec.Struct, array_like=True):
    genre: Genre
    title: str
    author: str
    facts: Facts
    passages: list[tuple[int, str, str, str]]  # the id, the text, the place and the speaker


Sentence = tuple[int, str]  # with its passage


def _names_something(name: str) -> bool:
    words = key_of(name).split()
    is_dated = re.search(DATE, name) or not re.search(r"[^\W\d]", name)
    is_vague = all(
        it in PLAIN or it in VAGUE or f"{it}s" in PLAIN or it.isdigit() or len(it) < 2 for it in words
    )
    return len(name) <= LONGEST_NAME and not is_dated and not is_vague and "{{" not in name


def _is_a_persons(name: str) -> bool:
    words = name.split()
    return (
        1 < len(words) < 5
        and name[0].isupper()
        and not NO_PERSON & {*name.lower().split()}
        and not re.search(r"[\d@]", name)
    )


def _quote(name: str, sentences: Sequence[Sentence]) -> Sentence | None:
    """The first full sentence that has it, or else the longest."""
    pattern, start = pattern_for(name), name[:3].lower()
    holding = [each for each in sentences if start in each[1].lower() and pattern.search(each[1])]
    return next((it for it in holding if len(it[1].split()) >= 7), None) or max(
        holding, key=lambda it: len(it[1]), default=None
    )


def _marked(document: Studied, prose: list[Sentence], properties: list[Sentence]) -> Iterator[Mention]:
    """What the writer has marked: the title, links, tags, and who wrote or spoke."""
    facts, title = document.facts, document.title
    if document.genre in (Genre.NOTE, Genre.HIGHLIGHTS) and _names_something(title):
        filed = " ".join(
            [*facts.tags, *(text for _, text in properties if text.lower().startswith(("categor", "type")))]
        )
        is_person = bool(re.search(r"(?i)\b(?:people|person)\b(?!/types)", filed))
        telling = [
            it
            for it in properties
            if any(shown in it[1] for _, shown, field in facts.links if field not in ("", *FILING))
        ]
        own = [*[it for it in prose if len(it[1].split()) >= 4][:OWN_SENTENCES], *telling[:OWN_SENTENCES]]
        for passage_id, text in own or [(document.passages[0][0], "")]:
            yield Mention(key_of(title), title, How.OWN, passage_id, text, is_person)
        for alias in facts.aliases:
            yield Mention(key_of(alias), key_of(title), How.ALIAS, document.passages[0][0], "")
    for target, shown, field in facts.links:
        lines = [it for it in properties if it[1].lower().startswith(f"{field}:")] if field else prose
        if field not in FILING and _names_something(target) and (quote := _quote(shown or target, lines)):
            yield Mention(key_of(target), target, How.LINK, *quote, field in ROLES, field)
    for tag in (each.rpartition("/")[2].replace("-", " ").replace("_", " ") for each in facts.tags):
        if _names_something(tag) and (quote := _quote(tag, prose)):
            at = prose.index(quote)  # tags that stand alone speak of the sentence beside them
            beside = (
                it for it in (quote, *prose[at - 1 : at], *prose[at + 1 :]) if not it[1].startswith("#")
            )
            yield Mention(key_of(tag), tag, How.TAG, *next(beside, quote))
    voices = {name: list[Sentence]() for name in re.split(r"[,;] | and | & ", document.author) if name} | {
        speaker: [
            (it[0], text) for it in document.passages if it[3] == speaker for text in sentences_in(it[1])
        ]
        for speaker in dict.fromkeys(it[3] for it in document.passages if it[3])
    }
    for name, said in voices.items():
        if (said or _is_a_persons(name)) and _names_something(name) and (said or prose):
            fullest = max((said or prose[:3]), key=lambda it: len({*key_of(it[1]).split()} - PLAIN))
            yield Mention(key_of(name), name, How.VOICE, *fullest, True)


def _names(prose: list[Sentence]) -> Iterator[Mention]:
    """By their capitals. A sentence's first word counts only where the sentence tells of it."""
    counts, people = Counter[str](), set[str]()
    lower = {word for _, text in prose for word in re.findall(r"\b[a-z]\w+", text)}
    for _, text in prose:
        words = text.split()
        if sum(it[0].isupper() for it in words) * 3 > len(words) * 2:  # a headline
            continue
        for found in _CAPITALS.finditer(text):
            parts, is_first = found[0].split(), not re.search(r"[\w,] $", text[: found.start()][-2:])
            while parts and (parts[0].lower() in PLAIN or (is_first and parts[0].lower() in lower)):
                parts, is_first = parts[1:], False
            while parts and parts[-1].lower() in PLAIN:
                parts.pop()
            name, speaks = " ".join(parts), bool(_SPEAKS.match(text, found.end()))
            is_subject = speaks or re.match(r" (?:is|was|has)\b", text[found.end() :])
            is_name = len(parts) > 1 or (name.lower() not in lower and (not is_first or is_subject))
            if name and is_name and _names_something(name):
                counts[name] += 1
                is_named = parts[0].lower() in FIRST_NAMES and len(parts) < 4
                people |= {name} if is_named or (speaks and _is_a_persons(name)) else set()
    for name, _ in counts.most_common(MOST_NAMES):
        if quote := _quote(name, prose):
            yield Mention(key_of(name), name, How.NAME, *quote, name in people)


def _phrases_in(text: str) -> Iterator[str]:
    for is_kept, run in groupby(
        _WORD.findall(text.lower()),
        lambda it: len(it) > 2 and it not in PLAIN and "'" not in it and "’" not in it,
    ):
        words = list(run) if is_kept else []
        yield from (f"{one} {other}" for one, other in pairwise(words) if not other.endswith(("ed", "ly")))


def _phrases(document: Studied, prose: list[Sentence]) -> Iterator[Mention]:
    """Only those that the document dwells on: said twice, or also in its title or a heading."""
    counts = Counter(each for text in {text for _, text in prose} for each in _phrases_in(text))
    tops = {document.title, *(place for _, _, place, _ in document.passages)}
    counts.update({each for top in tops for each in _phrases_in(top) if each in counts})
    for phrase, count in counts.most_common(MOST_PHRASES):
        is_vague = any(each in VAGUE for each in key_of(phrase).split())
        if (
            count > 1
            and not (is_vague and count < 3)
            and _names_something(phrase)
            and (quote := _quote(phrase, prose))
        ):
            yield Mention(key_of(phrase), phrase, How.PHRASE, *quote)


def mentions_in(document: Studied) -> list[Mention]:
    if document.facts.is_template or not document.passages:
        return []
    prose, properties = list[Sentence](), list[Sentence]()
    for passage_id, text, place, _ in document.passages:
        if place == PROPERTIES:
            properties += [(passage_id, each[:400]) for each in text.splitlines()]
        elif place != LINKS:
            prose += [(passage_id, each) for each in sentences_in(text)]
    words = [word for _, text in prose[:200] for word in text.lower().split()]
    is_english = sum(each in STOP_WORDS for each in words) * 6 > len(words)  # German has capitals everywhere
    full = [each for each in prose if each[1].count(" ") >= 3]
    noticed = [*_names(full), *_phrases(document, full)] if is_english else []
    marked, kept, seen = list(_marked(document, prose, properties)), list[Mention](), {""}
    linked = "|".join(f" {each.key} " for each in marked if each.how is How.LINK)
    noticed = [each for each in noticed if f" {each.key} " not in linked]  # "Tidal" in [[Tidal power]]
    for each in (*marked, *noticed):  # the surest way comes first
        kept += [each] * (each.how is How.OWN or each.key not in seen)
        seen.add(each.key)
    return kept


def study(documents: object) -> object:
    """For each, its mentions and its action items."""
    found = msgspec.convert(documents, list[Studied])
    return msgspec.to_builtins(
        [(mentions_in(it), [] if it.facts.is_template else actions_in(it.genre, it.passages)) for it in found]
    )
