"""A source or a feed in its list."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text
from assistant.base.text import count_text, one_line
from assistant.features.library.sources import Listed
from assistant.features.library.tables import Origin, Weighting
from assistant.features.library.views.live import LibraryPart
from assistant.ui.live import words
from assistant.ui.settings.fields import ComboBox
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.dialogs import ask_before, show_text_of
from assistant.ui.widgets.layout import STRETCH, column, frame, row

ICONS = {Origin.FOLDER: "folder", Origin.IMPORT: "file", Origin.FEED: "feed"}
WARNING = "This erases {} from the index, the wiki and the backups. Your own files are not touched."


def _details(listed: Listed) -> str:
    trail = [
        f"{moment_text(it.created_at)}: from “{it.before.label}” to “{it.after.label}”" for it in listed.trail
    ]
    skipped = [f"{where}: {why}" for where, why in listed.skipped[:500]]
    parts = {"Not read": skipped, "Changes of its weighting": trail or ["None."]}
    return "\n\n".join(
        [listed.source.location, *("\n".join([name, *own]) for name, own in parts.items() if own)]
    )


def source_row(tab: LibraryPart[Any], listed: Listed, state: str, is_amiss: bool, *more: Button) -> QWidget:
    source, sources, choice = listed.source, tab.library.sources, ComboBox()
    name = one_line(source.title, 80)
    choice.addItems([each.label for each in Weighting])
    choice.setCurrentIndex(list(Weighting).index(source.weighting))
    choice.setAccessibleName(f"Weighting of {name}")
    choice.setFixedWidth(168)
    choice.activated.connect(lambda at: tab.act(sources.weigh(source.id, list(Weighting)[at])))
    remove = partial(
        ask_before,
        tab.window(),
        f"Remove {name}?",
        WARNING.format(count_text(listed.documents, "document")),
        "Remove",
        lambda: tab.act(sources.remove(source.id)),
    )
    text = column(
        STRETCH, words(name, "strong"), words(state, "error" if is_amiss else "small"), STRETCH, gap=2
    )
    buttons = (
        *more,
        Button(
            f"Details of {name}", lambda: show_text_of(tab.window(), name, _details(listed)), "icon", "info"
        ),
        Button(f"Remove {name}", remove, "icon", "trash"),
    )
    picture = Icon("alert" if is_amiss else ICONS[source.kind], "danger" if is_amiss else "accent", 20)
    return frame(row(picture, 4, text, choice, *buttons, margins=(16, 10, 12, 10), grow=text), "card")
