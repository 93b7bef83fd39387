"""Decides which topics get a page, which pages are behind their mentions, and which pages go."""

import json

from msgspec import Struct
from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from assistant.core.search.index import sql
from assistant.features.library.wiki import in_journal
from assistant.features.library.wiki.tables import Edge, PageKind, WikiPage

MOST_PAGES = 500
# A subquery for the mentions, each under the key that its alias stands for.
MENTIONS = """(
    SELECT coalesce(alias.name, own.key) AS key, own.id, document_id, how, field, own.name, is_person, quote
    FROM wiki_mentions AS own
    LEFT JOIN (SELECT key, min(name) AS name FROM wiki_mentions WHERE how = 'ALIAS' GROUP BY key) AS alias
        USING (key)
    WHERE how != 'ALIAS'
)"""
# A page must add to what one note says: it needs two documents beside the topic's own note, or that note and
# a claim of another. A link is the writer's own word that something is a topic. What was only noticed must
# recur on several days in different words, and where only feeds have it, in more than one.
_TOPICS = f"""
    SELECT mention.key, count(*) || ' ' || sum(mention.id), count(DISTINCT digest) AS documents,
        (count(DISTINCT iif(how = 'OWN', NULL, digest)) >= 2 OR max(how != 'OWN' AND quote != ''))
        AND CASE WHEN max(how = 'LINK') THEN count(DISTINCT digest) >= 2
        ELSE max(how != 'OWN') AND count(DISTINCT date(dated_at, 'localtime')) >= 2
            AND count(DISTINCT nullif(quote, '')) >= 2
            AND count(DISTINCT digest) >= CASE
                WHEN min(genre = 'FEED_ITEM') THEN 3
                WHEN max(how IN ('OWN', 'TAG', 'VOICE') OR how = 'NAME' AND mention.key LIKE '% %') THEN 2
                ELSE 3 END
            AND (NOT min(genre = 'FEED_ITEM') OR count(DISTINCT source_id) >= 2)
        END AS recurs,
        max(genre != 'FEED_ITEM' AND how != 'PHRASE')
            AND mention.key IN (SELECT value FROM json_each(?)) AS recurs_with_the_journal
    FROM {MENTIONS} AS mention JOIN source_documents AS document ON document.id = document_id
    GROUP BY mention.key
    HAVING recurs OR recurs_with_the_journal OR mention.key IN (SELECT key FROM wiki_entries)
    ORDER BY recurs_with_the_journal DESC, max(how = 'LINK') DESC, min(genre = 'FEED_ITEM'), documents DESC,
        mention.key
"""
# A page that the user has edited, struck a claim of, or linked. It stays when its topic no longer recurs.
IS_THE_USERS = (
    WikiPage.is_edited
    | (func.json_array_length(WikiPage.struck) > 0)
    | exists().where(~Edge.is_compiled, (Edge.from_id == WikiPage.id) | (Edge.to_id == WikiPage.id))
)


class CompilePlan(Struct, frozen=True):
    """What a compile has to do."""

    signatures: dict[str, str]  # by key, of the pages that are new or behind
    dropped: list[int]  # the ids of the pages that go


def plan_compile(db: Session) -> CompilePlan:
    pages = {page.key: page for page in db.scalars(select(WikiPage).where(WikiPage.kind != PageKind.BRIEF))}
    hidden_keys = {key for key, page in pages.items() if page.is_hidden}
    signatures, recurring_keys = _topics(db)
    wanted_keys = [key for key in recurring_keys if key not in hidden_keys][:MOST_PAGES]
    users_keys = set(db.scalars(select(WikiPage.key).where(IS_THE_USERS, ~WikiPage.is_hidden)))
    kept_keys = [*wanted_keys, *(key for key in pages if key in users_keys)]

    behind = {}
    for key in kept_keys:
        signature = signatures.get(key, "none")
        if key not in pages or pages[key].signature != signature:
            behind[key] = signature
    # A deleted page's row stays while its topic is mentioned, so that the page is not made again.
    staying_keys = set(kept_keys) | (hidden_keys & signatures.keys())
    return CompilePlan(behind, [page.id for key, page in pages.items() if key not in staying_keys])


def _topics(db: Session) -> tuple[dict[str, str], list[str]]:
    """Each topic's signature by its key, and the keys of those that recur, the surest first.

    A signature changes with the topic's mentions, and with any source's weighting.
    """
    [(last_weighting_id,)] = sql(db, "SELECT max(id) FROM source_weightings")
    signatures = {}
    recurring_keys = []
    of_the_journal = json.dumps(sorted(in_journal.recurring_keys(db)))
    for key, of_mentions, _documents, recurs, recurs_with_the_journal in sql(db, _TOPICS, of_the_journal):
        signatures[key] = f"{of_mentions} {last_weighting_id}"
        if recurs or recurs_with_the_journal:
            recurring_keys.append(key)
    return signatures, recurring_keys
