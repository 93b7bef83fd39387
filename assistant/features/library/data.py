"""How the library is shared and kept."""

from assistant.base.categories import Category

LIBRARY_DATA = Category(
    "LIBRARY",
    "Sources, feeds and wiki",
    shares="Passages that fit a question. To be summed up: meetings, and quotes of wiki pages and briefs.",
    expiry="Days until feed items and briefs are deleted. The rest stays.",
    is_saved_on_purpose=True,
    is_outside_text=True,
)
