from collections.abc import Iterable

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.text import count_text
from assistant.core.importing.report import Imported
from assistant.features.library.feeds import health_of
from assistant.features.library.service import Library
from assistant.features.library.sources import Listed
from assistant.features.library.tables import Source
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.views.source_row import source_row
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.layout import column, frame, label, row, shortcut

INVITATION = (
    "Each is checked every hour, and its items can be searched. Of all that is new, at most three "
    "things a day "
    "reach the Today page, each with its reason."
)


class FeedsTab(LibraryPart[list[Listed]]):
    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__(shell, library)
        self._box = QLineEdit(placeholderText="The address of a feed, or of a site that has one")
        self._box.setAccessibleName("Address of a feed")
        self._box.returnPressed.connect(self._add)
        listed = Button("Import OPML…", shell.importing.choose, "link", "download")
        self.above.insertLayout(
            0, row(self._box, Button("Follow", self._add, "primary"), listed, grow=self._box)
        )
        shortcut("Ctrl+N", self, self._box.setFocus)

    async def read(self) -> list[Listed]:
        feeds = [each for each in await self.library.sources.all() if each.feed]
        return sorted(feeds, key=lambda it: (not (it.feed and it.feed.problem), it.source.title.casefold()))

    def parts(self, found: list[Listed]) -> Iterable[QWidget]:
        if not found:
            return [empty_state("feed", "Follow what you care about", label(INVITATION, "muted"))]
        return [frame(column(*self.some("feeds", found, self._row)))]

    def _row(self, listed: Listed) -> QWidget:
        assert listed.feed

        def checked(result: Imported) -> None:
            news = f"{count_text(result.added, 'new item')}." if result.added else "Nothing is new."
            self.notice.fail(result.skipped[0][1]) if result.skipped else self.notice.confirm(news)

        check = Button(
            f"Check {listed.source.title} now",
            lambda: self.act(self.library.feeds.poll(listed.source.id), checked),
            "icon",
            "retry",
        )
        state = f"{count_text(listed.documents, 'item')} · {health_of(listed.feed)}"
        return source_row(self, listed, state, bool(listed.feed.problem), check)

    def _add(self) -> None:
        def added(found: tuple[Source, Imported]) -> None:
            self._box.clear()
            self.notice.confirm(f"Following {found[0].title}. {found[1].summary if found[1].added else ''}")

        if self._box.text().strip():
            self.notice.inform("Looking for the feed…")
            self.act(self.library.feeds.add(self._box.text()), added)
