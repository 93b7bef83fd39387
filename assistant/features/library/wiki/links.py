"""Links the pages. Links that a writer made are kept, and suggested ones wait for the user's review."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base import wordings
from assistant.core.search.index import sql
from assistant.features.library.wiki.names import How
from assistant.features.library.wiki.planning import MENTIONS
from assistant.features.library.wiki.tables import Edge, LinkSuggestion, Relation

MOST_SUGGESTED = 50
MOST_TOPICS_PAIRED = 15  # of one document
LEAST_SHARED_DOCUMENTS = 2
LEAST_OVERLAP = 0.4  # the cosine of two topics' sets of documents
_MENTIONED_PAGES = f"""
    SELECT document_id, page.id, how, field FROM {MENTIONS} AS mention
    JOIN wiki_entries AS page ON page.key = mention.key AND NOT is_hidden ORDER BY mention.id
"""
PagePair = tuple[int, int]
DocumentTopics = dict[
    int, tuple[str, str]
]  # by a page's id: how it is first mentioned, and in which property


def relink(db: Session) -> None:
    """Brings the compiled links and the suggestions up to date. What the user decided stays."""
    documents = _topics_of_documents(db)
    suggestions = {(row.from_id, row.to_id): row for row in db.scalars(select(LinkSuggestion))}
    rejected = {pair for pair, suggestion in suggestions.items() if suggestion.is_rejected}
    linked = _renew_edges(db, _written_links(documents), rejected)
    decided = rejected | {_lower_first(pair) for pair in linked}
    undecided = [(pair, shared) for pair, shared in _likely_links(documents) if pair not in decided]
    for pair, shared in undecided[:MOST_SUGGESTED]:
        suggestion = suggestions.pop(pair, None) or LinkSuggestion(from_id=pair[0], to_id=pair[1])
        suggestion.shared = shared
        db.add(suggestion)
    for outdated in suggestions.values():
        if not outdated.is_rejected:
            db.delete(outdated)


def _lower_first(pair: PagePair) -> PagePair:
    return min(pair), max(pair)


def _topics_of_documents(db: Session) -> list[DocumentTopics]:
    by_document = defaultdict[int, DocumentTopics](dict)
    for document_id, page_id, how, field in sql(db, _MENTIONED_PAGES):
        by_document[document_id].setdefault(page_id, (how, field))
    return list(by_document.values())


def _written_links(documents: Iterable[DocumentTopics]) -> dict[PagePair, Relation]:
    """The links from each topic's own note."""
    links = {}
    for topics in documents:
        own_ids = [page_id for page_id, (how, _) in topics.items() if how == How.OWN]
        linked = {page_id: field for page_id, (how, field) in topics.items() if how == How.LINK}
        for own_id in own_ids:
            for page_id, field in linked.items():
                links[own_id, page_id] = _relation_of(field)
    return links


@cache
def _relation_of(field: str) -> Relation:
    for relation, fields in wordings.table("library_topics", "relations").items():
        if field in fields.split():
            return Relation(relation)
    return Relation.MENTIONS


def _likely_links(documents: Iterable[DocumentTopics]) -> list[tuple[PagePair, int]]:
    """The pairs that often meet in a document, each with how often. The most frequent come first."""
    document_counts = Counter[int]()
    meetings = Counter[PagePair]()
    for topics in documents:
        page_ids = list(topics)
        document_counts.update(page_ids)
        meetings.update(combinations(sorted(page_ids[:MOST_TOPICS_PAIRED]), 2))
    likely = []
    for (one, other), shared in meetings.most_common():
        # Two common topics also meet by chance.
        is_more_than_chance = shared**2 >= LEAST_OVERLAP**2 * document_counts[one] * document_counts[other]
        if shared >= LEAST_SHARED_DOCUMENTS and is_more_than_chance:
            likely.append(((one, other), shared))
    return likely


def _renew_edges(db: Session, written: dict[PagePair, Relation], rejected: set[PagePair]) -> set[PagePair]:
    """Makes the compiled links those that are written. Returns all the pairs that are linked then."""
    edges = {}
    for edge in db.scalars(select(Edge)).all():
        pair = (edge.from_id, edge.to_id)
        if edge.is_compiled and pair not in written:
            db.delete(edge)
        else:
            edges[pair] = edge
    for pair, relation in written.items():
        if _lower_first(pair) in rejected:
            continue
        if pair not in edges:
            edges[pair] = Edge(from_id=pair[0], to_id=pair[1], relation=relation, is_compiled=True)
            db.add(edges[pair])
        elif edges[pair].is_compiled:
            edges[pair].relation = relation
    return set(edges)
