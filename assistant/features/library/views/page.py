"""The Library page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.features.library.service import Library
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import STRETCH, column, label, row, scrolling
from assistant.ui.widgets.tabs import LazyTabs

if TYPE_CHECKING:
    from assistant.features.library.views.wiki import WikiTab


def _scrolled(tab: QWidget) -> QWidget:
    return scrolling(column(tab, margins=(32, 0, 32, 24)))


class LibraryPage(QWidget):
    """Holds the library's tabs. Each is imported and built when it is first chosen."""

    def __init__(self, shell: Shell, library: Library, wake_jobs: Callable[[], None]) -> None:
        super().__init__()
        self._shell = shell
        self._library = library
        self._wake_jobs = wake_jobs
        self._tabs = LazyTabs(
            {
                "Read": self._read_tab,
                "Wiki": self._wiki_tab,
                "Briefs": self._briefs_tab,
                "Sources": self._sources_tab,
                "Feeds": self._feeds_tab,
                "Activity": self._activity_tab,
            }
        )
        top = row(label("Library", "title", wrap=False), 16, self._tabs, STRETCH, margins=(32, 24, 32, 0))
        self.setLayout(column(top, self._tabs.body, gap=16, grow=self._tabs.body))
        self.setFocusProxy(self._tabs)
        self._tabs.turn_with_keys(self)

    def _read_tab(self) -> QWidget:
        from assistant.features.library.views.shelf import ReadTab

        tab = ReadTab(self._shell, self._library)
        tab.found_empty.connect(self._lead_to_sources, Qt.ConnectionType.SingleShotConnection)
        return tab

    def _lead_to_sources(self) -> None:
        """An empty library opens where its first source is added."""
        if self._tabs.chosen == "Read":
            self._tabs.choose("Sources")

    def _sources_tab(self) -> QWidget:
        from assistant.features.library.views.sources import SourcesTab

        return _scrolled(SourcesTab(self._shell, self._library))

    def _feeds_tab(self) -> QWidget:
        from assistant.features.library.views.feeds import FeedsTab

        return _scrolled(FeedsTab(self._shell, self._library))

    def _wiki_tab(self) -> QWidget:
        from assistant.features.library.views.wiki import WikiTab

        return WikiTab(self._shell, self._library)

    def _briefs_tab(self) -> QWidget:
        from assistant.features.library.views.briefs import BriefsTab

        return _scrolled(BriefsTab(self._shell, self._library))

    def _activity_tab(self) -> QWidget:
        from assistant.features.library.views.activity import ActivityTab

        return _scrolled(ActivityTab(self._shell, self._library))

    def showEvent(self, event: QShowEvent) -> None:
        self._shell.bridge.call(self._wake_jobs)  # so that changed files are read now

    def show_item(self, item: str | int) -> None:
        """Shows the tab with this name, or the wiki page with this id."""
        if isinstance(item, str):
            self._tabs.choose(item)
            return
        self._tabs.choose("Wiki")
        cast("WikiTab", self._tabs.built["Wiki"]).open(item)
