"""Finds the topics that a document speaks of, each with the sentence that does. It runs in a worker."""

import msgspec

from assistant.features.library.wiki.actions import FoundAction, actions_in
from assistant.features.library.wiki.marked import marked_mentions
from assistant.features.library.wiki.names import How, Mention
from assistant.features.library.wiki.noticed import noticed_mentions
from assistant.features.library.wiki.prose import Studied, says_something


def mentions_in(document: Studied) -> list[Mention]:
    """Each topic once, in the surest way that it is mentioned. Only the note's own topic has several."""
    if document.facts.is_template or not document.passages:
        return []
    prose = document.prose()
    marked = list(marked_mentions(document, prose))
    linked_keys = [mention.key for mention in marked if mention.how is How.LINK]
    noticed = [
        mention for mention in noticed_mentions(document, prose) if not _is_part_of(mention.key, linked_keys)
    ]
    mentions = []
    seen_keys = {""}
    for mention in (*marked, *noticed):
        if mention.how is How.OWN or mention.key not in seen_keys:
            mentions.append(mention)
        seen_keys.add(mention.key)
        if mention.field or not says_something(mention.quote):
            mention.quote = ""  # it counts for the topic, and is no claim
    return mentions


def _is_part_of(key: str, linked_keys: list[str]) -> bool:
    """As "Tidal" is of [[Tidal power]]."""
    return any(f" {key} " in f" {linked} " for linked in linked_keys)


def study(documents: object) -> object:
    """The worker's entry. Gives each document's mentions and action items."""
    results: list[tuple[list[Mention], list[FoundAction]]] = []
    for document in msgspec.convert(documents, list[Studied]):
        actions = [] if document.facts.is_template else actions_in(document)
        results.append((mentions_in(document), actions))
    return msgspec.to_builtins(results)
