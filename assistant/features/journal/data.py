"""How the journal is shared and kept."""

from assistant.base.categories import Category

JOURNAL_DATA = Category(
    "JOURNAL",
    "Journal",
    shares="Entries and reviews that a search finds, new entries, to be read, and what wiki pages quote.",
    expiry="Days until entries are deleted, with their reviews.",
    is_saved_on_purpose=True,
)
