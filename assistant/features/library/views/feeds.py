"""The Feeds tab."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.text import count_text
from assistant.core.importing.report import Imported
from assistant.features.library.feeds import health_of
from assistant.features.library.listing import ListedSource
from assistant.features.library.service import Library
from assistant.features.library.tables import StoredSource
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.views.source_row import source_row
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.layout import column, frame, label, row, shortcut

INVITATION = (
    "Each is checked every hour, and its items can be searched. Of all that is new, at most three "
    "things a day reach the Today page, each with its reason."
)


class FeedsTab(LibraryPart[list[ListedSource]]):
    """Lists the feeds with their health, under a box for following another."""

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__(shell, library)
        self._address = QLineEdit(placeholderText="The address of a feed, or of a site that has one")
        self._address.setAccessibleName("Address of a feed")
        self._address.returnPressed.connect(self._follow)
        follow = Button("Follow", self._follow, "primary")
        import_list = Button("Import OPML…", shell.importing.choose, "link", "download")
        self.above.insertLayout(0, row(self._address, follow, import_list, grow=self._address))
        shortcut("Ctrl+N", self, self._address.setFocus)

    async def read(self) -> list[ListedSource]:
        feeds = [listed for listed in await self.library.sources.all() if listed.feed]
        return sorted(feeds, key=_failing_first)

    def parts(self, feeds: list[ListedSource]) -> Iterable[QWidget]:
        if not feeds:
            return [empty_state("feed", "Follow what you care about", label(INVITATION, "muted"))]
        return [frame(column(*self.some("feeds", feeds, self._feed_row)))]

    def _feed_row(self, listed: ListedSource) -> QWidget:
        assert listed.feed
        check = Button(f"Check {listed.source.title} now", partial(self._check, listed), "icon", "retry")
        state = f"{count_text(listed.documents, 'item')} · {health_of(listed.feed)}"
        return source_row(self, listed, state, check, is_amiss=bool(listed.feed.problem))

    def _check(self, listed: ListedSource) -> None:
        self.act(self.library.feeds.poll(listed.source.id), self._tell_checked)

    def _tell_checked(self, report: Imported) -> None:
        if report.skipped:
            _, why = report.skipped[0]
            self.notice.fail(why)
        elif report.added:
            self.notice.confirm(f"{count_text(report.added, 'new item')}.")
        else:
            self.notice.confirm("Nothing is new.")

    def _follow(self) -> None:
        if self._address.text().strip():
            self.notice.inform("Looking for the feed…")
            self.act(self.library.feeds.add(self._address.text()), self._tell_followed)

    def _tell_followed(self, followed: tuple[StoredSource, Imported]) -> None:
        source, report = followed
        self._address.clear()
        self.notice.confirm(f"Following {source.title}. {report.summary if report.added else ''}")


def _failing_first(listed: ListedSource) -> tuple[bool, str]:
    is_failing = bool(listed.feed and listed.feed.problem)
    return not is_failing, listed.source.title.casefold()
