"""A sidebar in which the pages of features that are not in use wait under More."""

from collections.abc import Mapping

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from sqlalchemy.orm import Session

from assistant.base.events import Changed
from assistant.store.database import Database
from assistant.store.presence import has_rows
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.sidebar import SidebarPages


class FeaturePages(SidebarPages):
    """Keeps a page's link under More until one of the `tables` that it names has a row."""

    def __init__(
        self, bridge: Bridge, database: Database, tables: Mapping[str, tuple[str, ...]], *footer: QWidget
    ) -> None:
        super().__init__(*footer)
        self._bridge = bridge
        self._database = database
        self._unused = {page_id: names for page_id, names in tables.items() if names}
        bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self.put_under_more(self._unused)
        self._look_for_rows()

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed) and self.isVisible():
            self._look_for_rows()

    def _look_for_rows(self) -> None:
        unused = self._unused

        def in_use(db: Session) -> list[str]:
            return [page_id for page_id, tables in unused.items() if has_rows(tables, db)]

        if unused:  # a failure is dropped, since a page that fails to read says so itself
            self._bridge.run(self._database.read(in_use), self._bring_out, lambda _: None)

    def _bring_out(self, page_ids: list[str]) -> None:
        if page_ids:
            self._unused = {key: tables for key, tables in self._unused.items() if key not in page_ids}
            self.put_under_more(self._unused)
