"""Shows the difference between two texts."""

from html import escape

from PySide6.QtGui import QColor

from assistant.features.writing.diff import DiffPart, parts_of
from assistant.ui.chat.text_views import TextView
from assistant.ui.theme import color

CONTEXT = 120  # characters that stay on each side of a change, where a long text is folded
FOLDED_ABOVE = 3 * CONTEXT
SHADE_ALPHA = 56
THIN_SPACE = "\u2009"


class DiffView(TextView):
    """Shows one text, with what went struck out in red, and what came underlined in green."""

    def __init__(self) -> None:
        super().__init__("Difference")

    def display(self, before: str, after: str, *, folded: bool = False) -> None:
        """Where it is `folded`, the middle of each long unchanged stretch is left out."""
        html = "".join(_html_of(part, folded=folded) for part in parts_of(before, after))
        self.show_html(f'<p style="white-space: pre-wrap">{html}</p>')


def _html_of(part: DiffPart, *, folded: bool) -> str:
    if part.is_changed:
        return _changed(part.old, part.new)
    if folded and len(part.old) > FOLDED_ABOVE:
        return escape(f"{part.old[:CONTEXT]}\n…\n{part.old[-CONTEXT:]}")
    return escape(part.old)


def _changed(old: str, new: str) -> str:
    """The space with which both begin stays unmarked."""
    space = old.removesuffix(old.lstrip())
    if not new.startswith(space):
        space = ""
    went = _marked(old.removeprefix(space), "red", "line-through")
    came = _marked(new.removeprefix(space), "green", "underline")
    gap = THIN_SPACE if went and came else ""
    return f"{space}{went}{gap}{came}"


def _marked(text: str, tint: str, line: str) -> str:
    """A line marks it too, for those who cannot tell the colours apart."""
    if not text:
        return ""
    shade = color(tint)
    shade.setAlpha(SHADE_ALPHA)
    style = f"background-color: {shade.name(QColor.NameFormat.HexArgb)}; text-decoration: {line}"
    words = escape(text).replace("\n", "¶\n")
    return f'<span style="{style}">{words}</span>'
