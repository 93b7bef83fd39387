"""Puts a brief and its card in words. Only its synthesis and its angles are a model's."""

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import moment_text
from assistant.base.text import as_markdown_text, listed, one_line
from assistant.features.library.briefs.tables import Brief, BriefItem, Card
from assistant.features.library.quotes import Quote, quotes_of
from assistant.features.library.tables import FeedItem, Origin, StoredSource
from assistant.features.library.wiki.tables import WikiPage
from assistant.features.memory.tables import Memory

LINES_SHOWN = 5
VOICES_NAMED = 4


class BriefView(Struct, frozen=True):
    """All that is shown of a brief."""

    brief: Brief
    lines: list[Quote]  # one for each item, the most central first
    anchors: list[WikiPage]
    voices: list[str]
    title: str
    synthesis: str  # empty without a model, as the angles are
    angles: list[str]
    warnings: tuple[str, ...] = ()  # of guardrails

    @property
    def who(self) -> str:
        names = self.voices[:VOICES_NAMED]
        if len(self.voices) > VOICES_NAMED:
            names.append(f"{len(self.voices) - VOICES_NAMED} more")
        return listed(names)

    @property
    def why_now(self) -> str:
        latest = moment_text(max(line.document.dated_at for line in self.lines))
        if len(self.voices) > 1:
            return f"{len(self.voices)} voices took it up within days, the latest {latest}."
        if len(self.lines) > 1:
            return f"{len(self.lines)} items on it, the latest {latest}."
        return f"It came out {latest}."


class CardView(Struct, frozen=True):
    """All that is shown of a card: its brief, and why it was picked."""

    card: Card
    brief: BriefView
    why_you: str

    @property
    def parts(self) -> dict[str, str]:
        """The card's texts by their labels."""
        parts = {
            "In short": self.brief.synthesis,
            "Why now": self.brief.why_now,
            "Why you": self.why_you,
            "Who is talking": self.brief.who,
            "Angles": "\n".join(self.brief.angles),
        }
        return {label: text for label, text in parts.items() if text}

    @property
    def indented_parts(self) -> list[str]:
        """A line for each part, to stand under the card's title in plain text."""
        return [f"  {label}: {' '.join(text.splitlines())}" for label, text in self.parts.items()]


def voice_of(quote: Quote) -> str:
    """Who says it: the author, the feed, or both."""
    author = quote.document.author
    outlet = quote.source.title
    if author and outlet and author != outlet and quote.source.kind is Origin.FEED:
        return one_line(f"{author} in {outlet}", 80)
    return one_line(author or outlet, 80)


def brief_view(db: Session, brief: Brief) -> BriefView | None:
    """Reads what the brief points at. It is None once its documents are gone."""
    query = select(BriefItem).filter_by(brief_id=brief.id).order_by(BriefItem.position, BriefItem.id)
    items = db.scalars(query).all()
    lines = quotes_of(db, [(item.passage_id, item.quote) for item in items])
    if not lines:
        return None
    other_feeds = (
        select(StoredSource.title)
        .join(FeedItem)
        .where(
            FeedItem.document_id.in_(item.document_id for item in items),
            StoredSource.kind == Origin.FEED,
            StoredSource.id.not_in(line.source.id for line in lines),
        )
    )
    pages = [db.get(WikiPage, page_id) for page_id in brief.anchor_wiki_ids]
    anchors = [page for page in pages if page]
    voices = list(dict.fromkeys([*map(voice_of, lines), *db.scalars(other_feeds)]))
    return BriefView(
        brief, lines, anchors, voices, lines[0].document.title, brief.synthesis or "", brief.angles
    )


def card_view(db: Session, card: Card, view: BriefView) -> CardView:
    """Words the card from its reason, which is a memory or a page."""
    if card.memory_id:
        memory = db.get_one(Memory, card.memory_id)
        return CardView(card, view, f"You told me: “{one_line(memory.text, 160)}”")
    page = db.get_one(WikiPage, card.page_id)
    return CardView(card, view, f"Your own sources keep coming back to “{page.title}”.")


def outline_of(view: BriefView) -> str:
    """The Markdown with which a draft about the brief begins."""
    blocks = []
    if view.angles:
        blocks.append("## Angles")
        blocks.append("\n".join(f"- {as_markdown_text(angle)}" for angle in view.angles))
    blocks.append("## What was said")
    blocks += [_block_quote(line) for line in view.lines[:LINES_SHOWN]]
    blocks.append("## My take")
    return "\n\n".join(blocks) + "\n\n"


def _block_quote(line: Quote) -> str:
    credit = as_markdown_text(f"— {voice_of(line)}, {line.document.title}")
    link = f" <{line.document.url}>" if line.document.url.startswith("http") else ""
    return f"> {as_markdown_text(line.text)}\n> {credit}{link}"
