"""The row of a source or a feed in its list."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text
from assistant.base.text import count_text, one_line
from assistant.features.library.listing import ListedSource
from assistant.features.library.tables import Origin, StoredSource, Weighting
from assistant.features.library.views.live import LibraryPart
from assistant.ui.live import words
from assistant.ui.settings.fields import ComboBox
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.dialogs import ask_before, show_text_of
from assistant.ui.widgets.layout import STRETCH, column, frame, row

ICONS = {
    Origin.FOLDER: "folder",
    Origin.IMPORT: "file",
    Origin.FEED: "feed",
    Origin.CONNECTION: "plug",
    Origin.MEETINGS: "microphone",
}
WARNING = "This erases {} from the index, the wiki and the backups. Your own files are not touched."
MOST_SKIPPED_SHOWN = 500
PROBLEMS_IN_A_ROW = 3


def source_row(
    tab: LibraryPart[Any], listed: ListedSource, state: str, *more_buttons: Button, is_amiss: bool
) -> QWidget:
    """The source's name above its `state`, with its weighting and its buttons."""
    source = listed.source
    name = one_line(source.title, 80)

    def show_details() -> None:
        show_text_of(tab.window(), name, _details(listed))

    icon = Icon("alert", "danger", 20) if is_amiss else Icon(ICONS[source.kind], "accent", 20)
    state_line = words(state, "error" if is_amiss else "small")
    text = column(STRETCH, words(name, "strong"), state_line, *_problem_lines(listed), STRETCH, gap=2)
    weighting = _weighting_box(tab, source, name)
    buttons = (
        *more_buttons,
        Button(f"Details of {name}", show_details, "icon", "info"),
        Button(f"Remove {name}", partial(_ask_to_remove, tab, listed, name), "icon", "trash"),
    )
    return frame(row(icon, 4, text, weighting, *buttons, margins=(16, 10, 12, 10), grow=text), "card")


def _problem_lines(listed: ListedSource) -> list[QWidget]:
    """A connection's newest. The details have all of them."""
    shown = listed.skipped[:PROBLEMS_IN_A_ROW] if listed.connection else []
    return [words(f"“{one_line(title, 60)}”: {why}", "small") for title, why in shown]


def _weighting_box(tab: LibraryPart[Any], source: StoredSource, name: str) -> QWidget:
    weightings = list(Weighting)

    def weigh(index: int) -> None:
        tab.act(tab.library.sources.weigh(source.id, weightings[index]))

    box = ComboBox()
    box.addItems([weighting.label for weighting in weightings])
    box.setCurrentIndex(weightings.index(source.weighting))
    box.setAccessibleName(f"Weighting of {name}")
    box.setFixedWidth(168)
    box.activated.connect(weigh)
    return box


def _ask_to_remove(tab: LibraryPart[Any], listed: ListedSource, name: str) -> None:
    def remove() -> None:
        tab.act(tab.library.remove_source(listed.source.id))

    warning = WARNING.format(count_text(listed.documents, "document"))
    ask_before(tab.window(), f"Remove {name}?", warning, "Remove", remove)


def _details(listed: ListedSource) -> str:
    lines = [listed.source.shown_as]
    if listed.skipped:
        lines += ["", "Not read"]
        lines += [f"{where}: {why}" for where, why in listed.skipped[:MOST_SKIPPED_SHOWN]]
    lines += ["", "Changes of its weighting"]
    for change in listed.trail:
        lines.append(
            f"{moment_text(change.created_at)}: from “{change.before.label}” to “{change.after.label}”"
        )
    if not listed.trail:
        lines.append("None.")
    return "\n".join(lines)
