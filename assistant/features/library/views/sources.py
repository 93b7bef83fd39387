"""The Sources tab."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from assistant.features.library.actions import ActionOffer
from assistant.features.library.events import CONNECTIONS_PAGE
from assistant.features.library.listing import ListedSource
from assistant.features.library.service import Library
from assistant.features.library.views.action_items import action_card
from assistant.features.library.views.connections import sync_button
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.views.source_row import source_row
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.dialogs import ask_for_text, choose_files, choose_folder
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut

INVITATION = (
    "Point it at a folder of notes, or bring PDFs, books, newsletters, transcripts, and exports of Notion, "
    "Readwise or a Kindle. It answers from them with citations, and keeps a wiki of who and what recurs. "
    "Your files are never changed."
)
SourcesAndOffers = tuple[list[ListedSource], list[ActionOffer]]


class SourcesTab(LibraryPart[SourcesAndOffers]):
    """Lists the watched folders and the imports, with the action items that were found in them."""

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__(shell, library)
        shortcut("Ctrl+N", self, self._choose_folder)
        shortcut("Ctrl+I", self, self._choose_files)

    async def read(self) -> SourcesAndOffers:
        sources = [listed for listed in await self.library.sources.all() if listed.feed is None]
        sources.sort(key=_by_kind_then_newest)
        return sources, await self.library.actions.waiting()

    def parts(self, found: SourcesAndOffers) -> Iterable[QWidget]:
        sources, offers = found
        adding = (
            Button("Watch a folder…", self._choose_folder, "" if sources else "primary", "folder", "Ctrl+N"),
            Button("Add files…", self._choose_files, "", "file", "Ctrl+I"),
            Button("Save an article…", self._ask_address, "", "globe"),
            Button("Connect…", partial(self.shell.open_settings, CONNECTIONS_PAGE), "", "plug"),
        )
        if not sources:
            yield empty_state("library", "What you read and write", label(INVITATION, "muted"), *adding)
        else:
            yield frame(row(*adding, STRETCH))
            yield frame(column(*self.some("sources", sources, self._source_row)))
        if offers:
            yield action_card(self, offers)

    def _source_row(self, listed: ListedSource) -> QWidget:
        buttons = [sync_button(self, listed.connection)] if listed.connection else []
        return source_row(self, listed, listed.state, *buttons, is_amiss=bool(listed.problem))

    def _take(self, paths: list[Path]) -> None:
        """What is chosen here is a source, even if it looks like a journal."""
        self.shell.importing.take(paths, [self.library.importer(is_chosen=True)])

    def _choose_folder(self) -> None:
        choose_folder(self.window(), "Watch a folder", lambda folder: self._take([folder]))

    def _choose_files(self) -> None:
        choose_files(self.window(), "Add files", self._take)

    def _ask_address(self) -> None:
        def save(address: str) -> None:
            self.shell.importing.keep(address, "article", partial(self.library.save_article, address))

        ask_for_text(self.window(), "Save an article", "Its address. The page is fetched once.", "Save", save)


def _by_kind_then_newest(listed: ListedSource) -> tuple[str, int]:
    return listed.source.kind, -listed.source.id
