"""The topics that a document's writer has marked: its title, links and tags, and who wrote or spoke."""

import re
from collections.abc import Iterator

from assistant.features.library.documents import Facts, Genre
from assistant.features.library.wiki.names import How, Mention, key_of
from assistant.features.library.wiki.prose import (
    PlacedSentence,
    Studied,
    looks_like_a_person,
    names_something,
    says_something,
    sentence_with,
    sentences_in,
)
from assistant.features.library.wiki.words import plain_words, topic_words

OWN_SENTENCES = 2  # of a topic's own note, which the page is not to repeat
OPENING_SENTENCES = 3  # one of which stands for the document's author
_FILED_AS_PERSON = re.compile(r"(?i)\b(?:people|person)\b(?!/types)")
_BETWEEN_AUTHORS = re.compile(r"[,;] | and | & ")


def marked_mentions(document: Studied, prose: list[PlacedSentence]) -> Iterator[Mention]:
    """The surest way of mentioning comes first."""
    properties = document.properties()
    if document.genre in (Genre.NOTE, Genre.HIGHLIGHTS) and names_something(document.title):
        yield from _own_topic(document, prose, properties)
    yield from _links(document.facts, prose, properties)
    yield from _tags(document.facts, prose)
    yield from _voices(document, prose)


def _own_topic(
    document: Studied, prose: list[PlacedSentence], properties: list[PlacedSentence]
) -> Iterator[Mention]:
    """A note is about its title, which its aliases stand for."""
    key = key_of(document.title)
    first_passage_id = document.passages[0].id
    quoted = [sentence for sentence in prose if says_something(sentence.text)][:OWN_SENTENCES]
    is_person = _is_filed_as_person(document.facts, properties)
    for sentence in quoted or [PlacedSentence(first_passage_id, "")]:
        yield Mention(key, document.title, How.OWN, sentence.passage_id, sentence.text, is_person)
    for alias in document.facts.aliases:
        yield Mention(key_of(alias), key, How.ALIAS, first_passage_id, "")


def _is_filed_as_person(facts: Facts, properties: list[PlacedSentence]) -> bool:
    filing = [line.text for line in properties if line.text.lower().startswith(("categor", "type"))]
    return bool(_FILED_AS_PERSON.search(" ".join([*facts.tags, *filing])))


def _links(facts: Facts, prose: list[PlacedSentence], properties: list[PlacedSentence]) -> Iterator[Mention]:
    for target, shown, field in sorted(facts.links, key=lambda link: bool(link.field)):  # the prose says more
        if field in topic_words("filing_properties") or not names_something(target):
            continue
        candidates = prose
        if field:
            candidates = [line for line in properties if line.text.lower().startswith(f"{field}:")]
        if sentence := sentence_with(shown or target, candidates):
            its_fields = {link.field for link in facts.links if link.target == target}
            is_person = not topic_words("person_properties").isdisjoint(its_fields)
            yield Mention(
                key_of(target), target, How.LINK, sentence.passage_id, sentence.text, is_person, field
            )


def _tags(facts: Facts, prose: list[PlacedSentence]) -> Iterator[Mention]:
    for tag in facts.tags:
        _, _, innermost = tag.rpartition("/")
        name = innermost.replace("-", " ").replace("_", " ")
        if not names_something(name):
            continue
        if tagged := sentence_with(name, prose):
            sentence = _spoken_of(tagged, prose)
            yield Mention(key_of(name), name, How.TAG, sentence.passage_id, sentence.text)


def _spoken_of(tagged: PlacedSentence, prose: list[PlacedSentence]) -> PlacedSentence:
    """Tags that stand alone speak of the sentence before them, or else of the next one."""
    index = prose.index(tagged)
    for sentence in (tagged, *prose[index - 1 : index], *prose[index + 1 :]):
        if not sentence.text.startswith("#"):
            return sentence
    return tagged


def _voices(document: Studied, prose: list[PlacedSentence]) -> Iterator[Mention]:
    for name, said in _said_by_each_voice(document).items():
        candidates = said or prose[:OPENING_SENTENCES]
        is_person = bool(said) or looks_like_a_person(name)
        if candidates and is_person and names_something(name):
            fullest = max(candidates, key=_telling_word_count)
            yield Mention(key_of(name), name, How.VOICE, fullest.passage_id, fullest.text, is_person=True)


def _said_by_each_voice(document: Studied) -> dict[str, list[PlacedSentence]]:
    """The authors, who have no sentences of their own, and the speakers with theirs."""
    authors = _BETWEEN_AUTHORS.split(document.author)
    said: dict[str, list[PlacedSentence]] = {author: [] for author in authors if author}
    for passage in document.passages:
        if passage.speaker:
            said.setdefault(passage.speaker, []).extend(sentences_in(passage))
    return said


def _telling_word_count(sentence: PlacedSentence) -> int:
    return len(set(key_of(sentence.text).split()) - plain_words())
