"""Finds what is amiss in the wiki, and puts it in words. Contradictions are the model's to find."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import date_text, now
from assistant.core.search.index import sql
from assistant.features.library.tables import StoredSource, Weighting
from assistant.features.library.wiki.planning import MENTIONS
from assistant.features.library.wiki.tables import (
    Claim,
    Edge,
    Flaw,
    LintFinding,
    PageKind,
    StoredMention,
    WikiPage,
)
from assistant.features.memory.tables import Candidate, Memory

STALE_AFTER = timedelta(days=365)
DECAYED_AFTER = timedelta(days=30)
LEAST_DOCUMENTS = 2
WELL_SOURCED = 5  # documents
MOST_MISSING = 50
# For each topic that is linked, but has no note and no page, its first mention.
_MISSING_PAGES = f"""
    SELECT min(id) FROM {MENTIONS} WHERE how IN ('LINK', 'OWN') AND key NOT IN (SELECT key FROM wiki_entries)
    GROUP BY key HAVING min(how = 'LINK') ORDER BY count(*) DESC, min(field != ''), key LIMIT ?
"""


class _FoundFlaw(NamedTuple):
    """The columns that tell one finding from another."""

    kind: Flaw
    page_id: int | None = None
    mention_id: int | None = None
    memory_id: int | None = None


class WikiFinding(Struct, frozen=True):
    """A finding, with the words that are shown for it."""

    row: LintFinding
    subject: str
    text: str


def lint(db: Session) -> int:
    """Renews the findings, and returns their number. One that was dismissed stays so while it lasts."""
    rows = db.scalars(select(LintFinding).where(LintFinding.kind != Flaw.CONTRADICTION))
    outdated = {_FoundFlaw(row.kind, row.page_id, row.mention_id, row.memory_id): row for row in rows}
    flaws = [*_flaws_of_pages(db), *_missing_pages(db), *_decayed_preferences(db)]
    for flaw in flaws:
        if flaw in outdated:
            del outdated[flaw]
        else:
            db.add(LintFinding(**flaw._asdict()))
    for row in outdated.values():
        db.delete(row)
    return len(flaws)


def _flaws_of_pages(db: Session) -> Iterator[_FoundFlaw]:
    link_counts = Counter[int]()
    for edge in db.scalars(select(Edge)):
        link_counts.update((edge.from_id, edge.to_id))
    doubted_ids = db.scalars(select(StoredSource.id).filter_by(weighting=Weighting.CAUTION))
    doubted = {str(source_id) for source_id in doubted_ids}
    for page in db.scalars(select(WikiPage).where(~WikiPage.is_hidden, WikiPage.kind != PageKind.BRIEF)):
        if page.documents < LEAST_DOCUMENTS or page.sources.keys() <= doubted:
            yield _FoundFlaw(Flaw.WEAK_PROVENANCE, page.id)
        if link_counts[page.id] == 0:
            yield _FoundFlaw(Flaw.ORPHAN, page.id)
        if link_counts[page.id] == 1 and page.documents >= WELL_SOURCED:
            yield _FoundFlaw(Flaw.LOW_LINKAGE, page.id)
        if page.latest_at and page.latest_at < now() - STALE_AFTER:
            yield _FoundFlaw(Flaw.STALE, page.id)


def _missing_pages(db: Session) -> Iterator[_FoundFlaw]:
    for (mention_id,) in sql(db, _MISSING_PAGES, MOST_MISSING):
        yield _FoundFlaw(Flaw.MISSING_PAGE, mention_id=mention_id)


def _decayed_preferences(db: Session) -> Iterator[_FoundFlaw]:
    oldest_fresh_day = str((now() - DECAYED_AFTER).astimezone().date())
    for memory_id, days in db.execute(select(Memory.memory_id, Candidate.days).join(Candidate)):
        if max(days, default="") < oldest_fresh_day:
            yield _FoundFlaw(Flaw.DECAYED_PREFERENCE, memory_id=memory_id)


def findings(db: Session) -> list[WikiFinding]:
    """The findings that have not been dismissed, grouped by their kind."""
    rows = db.scalars(select(LintFinding).filter_by(is_dismissed=False).order_by(LintFinding.id)).all()
    order = list(Flaw)
    return [_in_words(db, row) for row in sorted(rows, key=lambda row: order.index(row.kind))]


def _in_words(db: Session, row: LintFinding) -> WikiFinding:
    if row.mention_id:
        mention = db.get_one(StoredMention, row.mention_id)
        return WikiFinding(row, mention.name, "It is linked, but has no note and no page.")
    if row.memory_id:
        memory = db.get_one(Memory, row.memory_id)
        return WikiFinding(row, memory.text, "It has not shown for a month, and lapses after two.")
    page = db.get_one(WikiPage, row.page_id)
    if row.kind is Flaw.CONTRADICTION:
        one = db.get_one(Claim, row.claim_id)
        other = db.get_one(Claim, row.other_claim_id)
        return WikiFinding(
            row, page.title, f"The model finds these at odds: “{one.quote}” and “{other.quote}”"
        )
    return WikiFinding(row, page.title, _flaw_text(row.kind, page))


def _flaw_text(flaw: Flaw, page: WikiPage) -> str:
    match flaw:
        case Flaw.WEAK_PROVENANCE if page.documents < LEAST_DOCUMENTS:
            return "It rests on fewer than two documents."
        case Flaw.WEAK_PROVENANCE:
            return "All its sources are to be used with caution."
        case Flaw.ORPHAN:
            return "It is linked with no other page."
        case Flaw.LOW_LINKAGE:
            return f"It has {page.documents} documents, but one link."
        case _:
            latest = date_text(page.latest_at.astimezone().date()) if page.latest_at else ""
            return f"Its newest document is from {latest}."
