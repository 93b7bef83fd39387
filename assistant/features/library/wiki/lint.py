"""Finds what in the wiki may mislead, and puts it in words. Contradictions are the model's to find."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.clock import local_time, now
from assistant.features.library.tables import StoredSource, Weighting
from assistant.features.library.wiki.tables import Claim, Flaw, LintFinding, PageKind, WikiPage
from assistant.features.memory.tables import Candidate, Memory

DECAYED_AFTER = timedelta(days=30)
MOST_FINDINGS = 10
GRAVEST_FIRST = (Flaw.CONTRADICTION, Flaw.DECAYED_PREFERENCE, Flaw.WEAK_PROVENANCE)


class _FoundFlaw(NamedTuple):
    """The columns that tell one finding from another."""

    kind: Flaw
    page_id: int | None = None
    memory_id: int | None = None


class WikiFinding(Struct, frozen=True):
    """A finding, with the words that are shown for it."""

    row: LintFinding
    subject: str
    text: str


def lint(db: Session) -> int:
    """Renews the findings, and returns their number. One that was dismissed stays so while it lasts."""
    db.execute(delete(LintFinding).where(LintFinding.kind.not_in(GRAVEST_FIRST)))
    rows = db.scalars(select(LintFinding).where(LintFinding.kind != Flaw.CONTRADICTION))
    outdated = {_FoundFlaw(row.kind, row.page_id, row.memory_id): row for row in rows}
    flaws = [*_doubtful_pages(db), *_decayed_preferences(db)]
    for flaw in flaws:
        if flaw in outdated:
            del outdated[flaw]
        else:
            db.add(LintFinding(**flaw._asdict()))
    for row in outdated.values():
        db.delete(row)
    return len(flaws)


def _doubtful_pages(db: Session) -> Iterator[_FoundFlaw]:
    doubted_ids = db.scalars(select(StoredSource.id).filter_by(weighting=Weighting.CAUTION))
    doubted = {str(source_id) for source_id in doubted_ids}
    for page in db.scalars(select(WikiPage).where(~WikiPage.is_hidden, WikiPage.kind != PageKind.BRIEF)):
        if page.sources and page.sources.keys() <= doubted:
            yield _FoundFlaw(Flaw.WEAK_PROVENANCE, page.id)


def _decayed_preferences(db: Session) -> Iterator[_FoundFlaw]:
    oldest_fresh_day = str(local_time(now() - DECAYED_AFTER).date())
    for memory_id, days in db.execute(select(Memory.memory_id, Candidate.days).join(Candidate)):
        if max(days, default="") < oldest_fresh_day:
            yield _FoundFlaw(Flaw.DECAYED_PREFERENCE, memory_id=memory_id)


def findings(db: Session) -> list[WikiFinding]:
    """The gravest findings that have not been dismissed, grouped by their kind."""
    waiting = select(LintFinding).filter_by(is_dismissed=False).where(LintFinding.kind.in_(GRAVEST_FIRST))
    rows = db.scalars(waiting.order_by(LintFinding.id)).all()
    gravest = sorted(rows, key=lambda row: GRAVEST_FIRST.index(row.kind))[:MOST_FINDINGS]
    return [_in_words(db, row) for row in gravest]


def _in_words(db: Session, row: LintFinding) -> WikiFinding:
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
    return WikiFinding(row, page.title, "All its sources are to be used with caution.")
