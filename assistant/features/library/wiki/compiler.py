"""Makes a page of its topic's mentions, with no model. The same mentions give the same page."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.features.library.documents import digest_of
from assistant.features.library.tables import StoredDocument, StoredPassage, StoredSource, Weighting
from assistant.features.library.wiki import in_journal
from assistant.features.library.wiki.names import How
from assistant.features.library.wiki.stretches import stretches_around
from assistant.features.library.wiki.tables import Cause, Claim, PageKind, Patch, StoredMention, WikiPage
from assistant.features.library.wiki.words import topic_words

MOST_CLAIMS = 12
MOST_MENTIONS_READ = 300


class _SourcedMention(NamedTuple):
    """A mention, with what is needed of its document and its source."""

    mention: StoredMention
    source_id: int
    dated_at: datetime
    weighting: Weighting


def compile_page(db: Session, key: str, signature: str, journal_people: Container[str] = ()) -> bool:
    """Makes or renews the topic's page. Returns whether it has changed. `journal_people` are keys."""
    evidence = _evidence(db, key)
    page = db.scalar(select(WikiPage).filter_by(key=key))
    if page is None and not evidence:
        return False
    if page is None:
        page = WikiPage(key=key)
    mentions = [sourced.mention for sourced in evidence]
    if mentions and not page.is_edited:
        page.title = _title_from(mentions)
        page.kind = PageKind.PERSON if key in journal_people else _kind_from(mentions)
    db.add(page)
    db.flush()
    newly_quoted = set_claims(db, page, _wanted_claims(db, page, mentions))

    sources_before = Counter(page.sources)
    source_of_document = {sourced.mention.document_id: str(sourced.source_id) for sourced in evidence}
    sources_after = Counter(source_of_document.values())
    page.sources = dict(sources_after)
    page.signature = signature
    page.latest_at = max((sourced.dated_at for sourced in evidence), default=None)
    touched = [sourced.source_id for sourced in evidence if sourced.mention.passage_id in newly_quoted]
    cause, source_id = _cause_of_change(sources_before, sources_after, touched)
    return patch(db, page, cause, source_id)


def compile_journal(db: Session, page_ids: Sequence[int], first_names: dict[str, str]) -> int:
    """Renews what these pages quote of the journal. Returns how many of them have changed."""
    changed = 0
    for page in db.scalars(select(WikiPage).where(WikiPage.id.in_(page_ids))).all():
        in_journal.renew_mentions(db, page, first_names)
        changed += patch(db, page, Cause.JOURNAL)
    return changed


def patch(db: Session, page: WikiPage, cause: Cause, source_id: int | None = None) -> bool:
    """Adds an entry to the page's history if its content has changed. Returns whether it has."""
    claims = [(claim.passage_id, claim.quote) for claim in page.claims(db)]
    page.basis = digest_of([*claims, *(quote.entry_id for quote in page.journal_mentions(db))])
    before = page.content_hash
    after = digest_of([page.title, page.kind, page.notes, page.summary, page.basis])
    if after == before:
        return False
    page.content_hash = after
    db.add(Patch(page_id=page.id, trigger=cause, source_id=source_id, before_hash=before, after_hash=after))
    return True


def set_claims(db: Session, page: WikiPage, wanted: Sequence[tuple[int, str]]) -> list[int]:
    """Gives the page these claims, each a passage's id and a quote. Returns the passages of the new ones."""
    unwanted = {(claim.passage_id, claim.quote): claim for claim in page.claims(db)}
    newly_quoted = []
    for position, (passage_id, quote) in enumerate(wanted):
        claim = unwanted.pop((passage_id, quote), None)
        if claim is None:
            claim = Claim(page_id=page.id, passage_id=passage_id, quote=quote)
            newly_quoted.append(passage_id)
        claim.position = position
        db.add(claim)
    for claim in unwanted.values():
        db.delete(claim)
    db.flush()
    db.refresh(page)  # a trigger drops a summary with any claim that it could cite
    return newly_quoted


def _evidence(db: Session, key: str) -> list[_SourcedMention]:
    """The topic's mentions: its own note first, then by the sources' weighting, then the newest."""
    alias_keys = db.scalars(select(StoredMention.key).filter_by(how=How.ALIAS, name=key))
    query = (
        select(StoredMention, StoredDocument.source_id, StoredDocument.dated_at, StoredSource.weighting)
        .select_from(StoredMention)
        .join(StoredDocument)
        .join(StoredSource)
        .where(StoredMention.key.in_([key, *alias_keys]), StoredMention.how != How.ALIAS)
        .order_by(
            StoredMention.how != How.OWN, StoredDocument.dated_at.desc(), StoredDocument.id, StoredMention.id
        )
        .limit(MOST_MENTIONS_READ)
    )
    return sorted((_SourcedMention(*row) for row in db.execute(query)), key=_own_then_most_trusted)


def _own_then_most_trusted(sourced: _SourcedMention) -> tuple[bool, float]:
    return sourced.mention.how is not How.OWN, -sourced.weighting.factor


def _title_from(mentions: Sequence[StoredMention]) -> str:
    """The most common spelling among the surest mentions."""
    surest = min((mention.how for mention in mentions), key=list(How).index)
    spellings = Counter(mention.name for mention in mentions if mention.how is surest)
    [(title, _)] = spellings.most_common(1)
    return title[:1].upper() + title[1:] if title.islower() else title


def _kind_from(mentions: Sequence[StoredMention]) -> PageKind:
    if any(mention.is_person for mention in mentions):
        return PageKind.PERSON
    if all(mention.how in (How.TAG, How.PHRASE) for mention in mentions):
        return PageKind.THEME
    if any(mention.field in topic_words("theme_properties") for mention in mentions):
        return PageKind.THEME
    return PageKind.CONCEPT


def _wanted_claims(db: Session, page: WikiPage, mentions: Sequence[StoredMention]) -> list[tuple[int, str]]:
    """The first mentions that the user has not struck, and that do not repeat each other."""
    claims: dict[str, tuple[int, str]] = {}
    for mention in mentions:
        if not mention.quote or _is_struck(db, page, mention):
            continue
        sameness = re.sub(
            r"\d+", "", mention.quote
        )  # a sentence that only differs in its numbers says no more
        claim = (mention.passage_id, mention.quote)
        if claim not in claims.values():
            claims.setdefault(sameness, claim)
        if len(claims) == MOST_CLAIMS:
            break
    return list(claims.values())


def _is_struck(db: Session, page: WikiPage, mention: StoredMention) -> bool:
    if not page.struck:
        return False
    position = db.get_one(StoredPassage, mention.passage_id).position
    neighbours = (
        select(StoredPassage.text)
        .filter_by(document_id=mention.document_id)
        .where(StoredPassage.position.between(position - 1, position + 1))
        .order_by(StoredPassage.position)
    )
    stretches = stretches_around(mention.quote, " ".join(db.scalars(neighbours)))
    return any(digest_of(stretch) in page.struck for stretch in stretches)


def _cause_of_change(
    before: Counter[str], after: Counter[str], touched: list[int]
) -> tuple[Cause, int | None]:
    """The cause for the page's history, and the source to name there.

    `before` and `after` count its documents in each source. `touched` are the sources of its new claims.
    """
    if grown := list(after - before):
        return Cause.SOURCE_ADDED, int(grown[0])
    if shrunk := list(before - after):
        return Cause.SOURCE_REMOVED, int(shrunk[0])
    source_ids = touched or [int(source_id) for source_id in after]
    return Cause.SOURCE_CHANGED, source_ids[0] if source_ids else None
