"""What the window of actions is summoned with."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from assistant.base.categories import Category
from assistant.features.writing.actions import TextAction
from assistant.features.writing.views.action_menu import MenuRow


class ActionTarget(Struct, frozen=True):
    """The text that the window works on, and how a result gets into its place."""

    text: str = ""
    category: Category = Category.SCREEN
    put: Callable[[str, TextAction], object] | None = None  # None where the text cannot be replaced
    extra_rows: Sequence[MenuRow] = ()
    why_copied: str = "A terminal's text cannot be replaced"  # is shown where there is no `put`
