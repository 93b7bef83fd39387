"""The box that finds a setting by its name or its explanation."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate

from assistant.core.launcher.matching import BY_WORDS, fit_of, words_of
from assistant.core.launcher.own_rows import ON_THEIR_PAGES
from assistant.store.settings import SettingsManager
from assistant.ui.theme import icon, scaled
from assistant.ui.widgets.layout import styled

MOST = 10
BY_ITS_EXPLANATION = 0.5
POPUP_WIDTH = 400
NOTHING = "No setting is called that"
# These pages lay their rows out themselves, so their settings name no section.
_PAGES_BY_PREFIX = {
    "voice": "Voice",
    "health": "Health",
    "writing": "Writing",
    "tuning": "Self-tuning",
    "tools": "Tools",
    "share": "Privacy",
    "retention": "Your data",
    "backups": "Your data",
}


class SettingsSearch(QLineEdit):
    """Lists what fits below itself. Enter or a click goes there."""

    def __init__(
        self, settings: SettingsManager, sections: Sequence[str], turn_to: Callable[[str, str], object]
    ) -> None:
        super().__init__(placeholderText="Search", maxLength=100)
        styled(self, "search")
        self.setAccessibleName("Search the settings")
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._settings = settings
        self._sections = sections
        self._turn_to = turn_to
        self._found: list[tuple[str, str]] = []  # each section and label
        self._lines = QStringListModel(self)
        self._completer = QCompleter(self._lines, self)
        self._completer.setWidget(self)
        self._completer.setMaxVisibleItems(MOST)
        self._rows = QStyledItemDelegate(self)  # the completer's own heeds no style sheet
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated[QModelIndex].connect(self._go)  # type: ignore[index]
        self.textEdited.connect(self._search)

    def _search(self, text: str) -> None:
        self._found = self._fitting(text)
        lines = [f"{label} · {section}" if label else section for section, label in self._found]
        self._lines.setStringList(lines or [NOTHING])
        popup = styled(self._completer.popup(), "popup")  # type: ignore[type-var]
        assert popup
        if not text.strip():
            popup.hide()
            return
        popup.setItemDelegate(self._rows)
        popup.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._completer.complete(self.rect().adjusted(0, 0, scaled(POPUP_WIDTH) - self.width(), 4))
        if self._found:
            popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _fitting(self, text: str) -> list[tuple[str, str]]:
        typed = words_of(text)
        fits = {(section, ""): fit_of(typed, words_of(section)) for section in self._sections}
        for section, labels in ON_THEIR_PAGES.items():
            fits |= {(section, label): fit_of(typed, words_of(label)) for label in labels}
        for setting in list(self._settings.declared.values()):
            if section := setting.section or _PAGES_BY_PREFIX.get(setting.key.partition(".")[0], ""):
                by_name = max(fit_of(typed, words_of(name)) for name in (setting.label, *setting.also_called))
                is_explained = fit_of(typed, words_of(setting.help)) >= BY_WORDS
                fits[section, setting.label] = max(by_name, BY_ITS_EXPLANATION * is_explained)
        return sorted((place for place in fits if fits[place]), key=lambda place: -fits[place])[:MOST]

    def _go(self, index: QModelIndex) -> None:
        if index.row() < len(self._found):
            self.clear()
            self._turn_to(*self._found[index.row()])
