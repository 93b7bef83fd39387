"""Ranks the items for a query by keywords and meaning, with a share for their neighbours and dates."""

import importlib.util
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.orm import Session

from assistant.core.search.filters import Scope
from assistant.core.search.index import Embedding, marks, sql
from assistant.core.search.words import as_phrase, with_other_forms

Days = tuple[date, date]  # both are included
CANDIDATES = 150  # items by meaning, and twice as many by keywords
BY_SIGNS = 600  # passages that are picked by their signs, before their vectors are compared
WITH_NEIGHBOURS = 60  # the best items, which pass a share of their score on
POSTINGS = 12_000  # scoring takes microseconds for each, so the commonest terms give way
UNRELATED = 0.1  # a cosine up to this counts for nothing
RELATED = 0.25  # from this cosine on, an item is found with no keyword
LEAST_TOP_COSINE = 0.5  # so that the best of a poor lot does not score in full
NEIGHBOURS_WITHIN = 1800  # seconds
SHARES_OF_NEIGHBOURS = (0.4, 0.25)  # of the nearest on each side, and of the next
DATE_BONUS = 1.0
TOLD_LATER = timedelta(days=7)  # what happened on one day is often told of some days later
Scores = dict[int, float]  # by the items' ids


@dataclass(frozen=True)
class Query:
    """What is searched for: its terms, and its meaning and days where those are known."""

    terms: list[str]
    model: str = ""
    embedding: Embedding | None = None
    days: Days | None = None  # that its words name. Their items rank higher.
    scope: Scope = field(default_factory=Scope)
    weights: Mapping[str, float] = field(default_factory=dict)  # by kind


class _Neighbour(NamedTuple):
    """An item that stands near another in its thread, and the share of that one's score that it gets."""

    item_id: int
    of: int
    share: float


def _load_vector_functions(db: Session) -> None:
    connection = db.connection().connection
    if not connection.info.get("has_vectors"):
        # Found and not imported: its module would import numpy.
        package = importlib.util.find_spec("sqlite_vec")
        assert package and package.origin and connection.dbapi_connection
        connection.dbapi_connection.enable_load_extension(True)
        connection.dbapi_connection.load_extension(str(Path(package.origin).with_name("vec0")))
        connection.dbapi_connection.enable_load_extension(False)
        connection.info["has_vectors"] = True


def _scope(query: Query, *, dated: bool) -> Scope:
    if not (dated and query.days):
        return query.scope
    first, last = query.days
    return query.scope.on_days(first, last + TOLD_LATER)


def _passes(query: Query) -> tuple[bool, ...]:
    """Says for each search to make whether it is dated. One over all days is always made."""
    return (False, True) if query.days else (False,)


def _match(db: Session, terms: list[str]) -> tuple[str, int]:
    """Returns an FTS5 expression of the rarest terms that can be afforded, and the first row to look at."""
    matching = "FROM search_text WHERE search_text MATCH ?"
    counts = {}
    for phrase in map(as_phrase, terms):
        [(count,)] = sql(db, f"SELECT count(*) FROM (SELECT 1 {matching} LIMIT ?)", phrase, POSTINGS + 1)
        if count:
            counts[phrase] = count
    rarest_first = sorted(counts, key=lambda phrase: counts[phrase])
    if rarest_first and counts[rarest_first[0]] > POSTINGS:  # only the newest of its rows can be afforded
        rarest = rarest_first[0]
        [(first_row,)] = sql(
            db, f"SELECT rowid {matching} ORDER BY rowid DESC LIMIT 1 OFFSET ?", rarest, POSTINGS
        )
        return rarest, first_row
    kept = []
    spent = 0
    for phrase in rarest_first:
        spent += counts[phrase]
        if spent <= POSTINGS:
            kept.append(phrase)
    return " OR ".join(kept), 0


def keyword_scores(db: Session, query: Query) -> Scores:
    """Returns the BM25 scores of the items that fit the query's terms best."""
    match, first_row = _match(db, with_other_forms(query.terms))
    if not match:
        return {}
    scores: Scores = {}
    for dated in _passes(query):
        scope = _scope(query, dated=dated)
        source = "search_text"
        if scope.conditions:
            source += f" CROSS JOIN search_items ON item_id = search_text.rowid AND {scope.text}"
        statement = (
            f"SELECT search_text.rowid, -rank FROM {source} WHERE search_text MATCH ? "
            "AND search_text.rowid >= ? ORDER BY bm25(search_text) LIMIT ?"
        )
        from_row = 0 if dated or _is_narrow(db, scope) else first_row
        scores.update(sql(db, statement, *scope.values, match, from_row, CANDIDATES * 2))
    return scores


def with_all_terms(db: Session, terms: list[str], kinds: Sequence[str], limit: int) -> list[int]:
    """Returns the best of the newest items that have every term, the last one perhaps as a word's start."""
    *whole, last = map(as_phrase, terms)
    match = " AND ".join([*whole, f"({last} OR {last}*)"])
    newest = (
        "SELECT item_id, rank FROM search_text CROSS JOIN search_items ON item_id = search_text.rowid "
        f"WHERE search_text MATCH ? AND +kind IN ({marks(kinds)}) ORDER BY search_text.rowid DESC LIMIT ?"
    )
    best = f"SELECT item_id FROM ({newest}) ORDER BY rank LIMIT ?"
    return [item_id for (item_id,) in sql(db, best, match, *kinds, CANDIDATES, limit)]


def _cosines(db: Session, query: Query, where: str, *values: object) -> Scores:
    """Returns the cosine of each item's nearest passage among those `where` picks, the best first."""
    assert query.embedding
    cosine = "max(1 - vec_distance_cosine(vec_int8(vector), vec_int8(?))) AS cosine"
    statement = (
        f"SELECT item_id, {cosine} FROM search_embeddings WHERE +model = ? AND {where} GROUP BY item_id"
    )
    return dict(sql(db, f"{statement} ORDER BY cosine DESC", query.embedding.vector, query.model, *values))


def cosines_of(db: Session, query: Query, item_ids: set[int]) -> Scores:
    """Returns how near in meaning these items are to the query. Call `nearest` first."""
    if query.embedding is None or not item_ids:
        return {}
    return _cosines(db, query, f"item_id IN ({marks(item_ids)})", *item_ids)


def cosines_of_passages(db: Session, query: Query, item_ids: Sequence[int]) -> dict[int, list[float]]:
    """Returns the cosine of each passage of these items, in their order. Call `nearest` first."""
    cosines: dict[int, list[float]] = defaultdict(list)
    if query.embedding:
        statement = (
            "SELECT item_id, 1 - vec_distance_cosine(vec_int8(vector), vec_int8(?)) FROM search_embeddings "
            f"WHERE +model = ? AND item_id IN ({marks(item_ids)}) ORDER BY +embedding_id"
        )
        for item_id, cosine in sql(db, statement, query.embedding.vector, query.model, *item_ids):
            cosines[item_id].append(cosine)
    return cosines


def nearest(db: Session, query: Query) -> Scores:
    """Returns the cosines of the items that are nearest in meaning to the query."""
    if query.embedding is None:
        return {}
    _load_vector_functions(db)
    cosines: Scores = {}
    for dated in _passes(query):
        source, values = _embeddings_to_scan(db, query, dated=dated)
        distance = "vec_distance_hamming(vec_bit(signs), vec_bit(?))"
        near = f"embedding_id IN (SELECT embedding_id FROM {source} ORDER BY {distance} LIMIT ?)"
        best_first = _cosines(db, query, near, *values, query.embedding.signs, BY_SIGNS)
        cosines.update(list(best_first.items())[:CANDIDATES])
    return cosines


def _embeddings_to_scan(db: Session, query: Query, *, dated: bool) -> tuple[str, list[object]]:
    """Returns what follows FROM in a scan of the query's embeddings, and the values for it."""
    scope = _scope(query, dated=dated)
    if not (dated or _is_narrow(db, scope)):
        return "search_embeddings WHERE model = ?", [query.model]
    chosen = f"(SELECT item_id FROM search_items WHERE {scope.text} LIMIT {POSTINGS})"
    source = f"{chosen} CROSS JOIN search_embeddings USING (item_id) WHERE +model = ?"
    return source, [*scope.values, query.model]


def _is_narrow(db: Session, scope: Scope) -> bool:
    """A scope with very many items is most of the index, so going through all of that is quicker."""
    beyond = f"SELECT 1 FROM search_items WHERE {scope.text} LIMIT 1 OFFSET {POSTINGS}"
    return bool(scope.conditions) and not sql(db, beyond, *scope.values)


def _neighbours(db: Session, item_ids: list[int]) -> list[_Neighbour]:
    """Finds the items that stand just before and after these in their threads."""
    columns = []
    shares = []
    for between, share in enumerate(SHARES_OF_NEIGHBOURS):
        for is_earlier in (True, False):
            columns.append(_neighbour_column(between, is_earlier=is_earlier))
            shares.append(share)
    statement = (
        f"SELECT item_id, {', '.join(columns)} FROM search_items AS own WHERE item_id IN ({marks(item_ids)})"
    )
    neighbours = []
    for item_id, *others in sql(db, statement, *item_ids):
        for other, share in zip(others, shares, strict=True):
            if other:
                neighbours.append(_Neighbour(other, item_id, share))
    return neighbours


def _neighbour_column(between: int, *, is_earlier: bool) -> str:
    """Returns a subquery for the neighbour on one side of the item `own`, with so many between the two."""
    if is_earlier:
        window = f"own.at - {NEIGHBOURS_WITHIN} AND own.at"
        side = "<"
        order = "DESC"
    else:
        window = f"own.at AND own.at + {NEIGHBOURS_WITHIN}"
        side = ">"
        order = "ASC"
    return (
        "(SELECT other.item_id FROM search_items AS other "
        "WHERE other.kind = own.kind AND other.thread = own.thread "
        f"AND other.at BETWEEN {window} AND (other.at, other.item_id) {side} (own.at, own.item_id) "
        f"ORDER BY other.at {order}, other.item_id {order} LIMIT 1 OFFSET {between})"
    )


def _best(scores: Scores, count: int) -> list[int]:
    """Returns the ids with the highest scores. Of two with the same, the newer comes first."""
    return sorted(scores, key=lambda item_id: (-scores[item_id], -item_id))[:count]


def rank(db: Session, query: Query, limit: int) -> list[int]:
    """Returns the ids of the items that fit the query, the best first."""
    if query.days and not query.terms:
        return in_order(db, query.scope.on_days(*query.days), limit)
    keywords = keyword_scores(db, query)
    cosines = nearest(db, query)
    top_keywords = max(keywords.values(), default=1)
    top_cosine = max([*cosines.values(), LEAST_TOP_COSINE])

    def fused(item_ids: set[int]) -> Scores:
        """Adds each item's two scores, each as a share of the best one's."""
        cosines.update(cosines_of(db, query, item_ids - cosines.keys()))
        scores = {}
        for item_id in item_ids:
            meaning = max(cosines.get(item_id, 0) - UNRELATED, 0) / (top_cosine - UNRELATED)
            scores[item_id] = keywords.get(item_id, 0) / top_keywords + meaning
        return scores

    related = {item_id for item_id, cosine in cosines.items() if cosine >= RELATED}
    matches = fused(keywords.keys() | related)
    scores = _adjusted(db, query, matches)
    neighbours = _neighbours(db, _best(scores, WITH_NEIGHBOURS))
    only_neighbours = {neighbour.item_id for neighbour in neighbours} - matches.keys()
    scores |= _adjusted(db, query, fused(only_neighbours))
    shares: Scores = defaultdict(float)
    for neighbour in neighbours:
        shares[neighbour.item_id] = max(shares[neighbour.item_id], neighbour.share * matches[neighbour.of])
    return _best({item_id: score + shares[item_id] for item_id, score in scores.items()}, limit)


def in_order(db: Session, scope: Scope, limit: int, *, newest_first: bool = False) -> list[int]:
    """Returns the ids of all items of the scope, by their time."""
    order = "day DESC, at DESC" if newest_first else "day, at"
    statement = (
        "SELECT item_id FROM search_items INDEXED BY ix_search_items_day "
        f"WHERE day > 0 AND {scope.text} ORDER BY {order} LIMIT ?"
    )
    return [item_id for (item_id,) in sql(db, statement, *scope.values, limit)]


def _adjusted(db: Session, query: Query, scores: Scores) -> Scores:
    """Weighs each score by its item's kind, and adds the bonus for its day. Drops what is out of scope."""
    statement = (
        "SELECT item_id, kind, day FROM search_items NOT INDEXED "
        f"WHERE item_id IN ({marks(scores)}) AND {query.scope.text}"
    )
    rows = sql(db, statement, *scores, *query.scope.values)
    adjusted = {}
    for item_id, kind, day in rows:
        if day:  # one with none has changed, and is not indexed yet
            adjusted[item_id] = scores[item_id] * query.weights.get(kind, 1) + _date_bonus(day, query.days)
    return adjusted


def _date_bonus(day: int, days: Days | None) -> float:
    if days is None:
        return 0
    first = days[0].toordinal()
    last = days[1].toordinal()
    if first <= day <= last:
        return DATE_BONUS
    if last < day <= last + TOLD_LATER.days:
        return DATE_BONUS / 2
    return 0
