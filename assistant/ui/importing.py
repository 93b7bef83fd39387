"""Importing what is dropped on the main window, or chosen in a dialog. It shows as a bar below the page."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFrame, QProgressBar

from assistant.base.errors import InvalidInput
from assistant.core.importing import Declined, Imported, Importer, Preview, import_path
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import (
    ask_before,
    choose_files,
    reading_box,
)
from assistant.ui.widgets.layout import column, frame

SKIPPED_LISTED = 500


class ImportBar(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._notice, self._skipped = bridge, Notice(), reading_box("What was skipped", 96)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Importing")
        self._running: Future[list[tuple[Path, Imported | str]]] | None = None
        self.setLayout(
            column(
                frame(kind="rule"),
                column(self._notice, self._progress, self._skipped, margins=(16, 0, 16, 8)),
            )
        )
        self.hide()

    def choose(self) -> None:
        choose_files(self.window(), "Import files; a folder can be dropped on the window", self.take)

    def take(self, paths: list[Path], importers: Sequence[Importer] = ()) -> None:
        if self._running and not self._running.done():
            self._notice.inform(
                "The last import still runs. Drop these again after it.", Button("Stop", self._stop)
            )
            return
        self._begin()
        self._progress.show()
        self._notice.inform(
            f"Importing {', '.join(each.name for each in paths[:3])}…", Button("Stop", self._stop)
        )
        self._running = self._bridge.run(
            self._import(paths, importers or self._bridge.core.importers),
            self._ended,
            lambda message: self._end(message, failed=True),
        )

    def _begin(self) -> None:
        self._progress.setRange(0, 0)
        self._skipped.hide()
        self.show()

    async def _import(
        self, paths: list[Path], importers: Sequence[Importer]
    ) -> list[tuple[Path, Imported | str]]:
        results: list[tuple[Path, Imported | str]] = []
        retention = self._bridge.core.data.retention
        for path in paths:
            try:
                done = await import_path(importers, path, retention, self._advance, self._confirm)
                results.append((path, done))
            except Declined:
                results.append((path, Imported("")))
            except InvalidInput as error:
                results.append((path, str(error)))
        return results

    async def _confirm(self, preview: Preview, found: Any) -> Any:
        answer: Future[Any] = Future()
        self._bridge.post(lambda: self._ask(preview, found, answer.set_result))
        if (confirmed := await asyncio.shield(asyncio.wrap_future(answer))) is None:
            raise Declined("")
        return confirmed

    def _ask(self, preview: Preview, found: Any, answer: Callable[[Any], object]) -> None:
        if preview.dialog:
            preview.dialog(self.window(), found, answer)
            return
        dialog = ask_before(
            self.window(), "Import this?", preview.text(found), "Import", lambda: answer(found)
        )
        dialog.rejected.connect(lambda: answer(None))

    def _advance(self, done: int, total: int) -> None:
        def show() -> None:
            self._progress.setMaximum(total)
            self._progress.setValue(done)

        self._bridge.post(show)

    def _stop(self) -> None:
        if self._running and self._running.cancel():
            self._end("Stopped. What is in stays, and importing again adds the rest.", failed=False)

    def _ended(self, results: list[tuple[Path, Imported | str]]) -> None:
        lines = [it if isinstance(it, str) else f"{path.name}: {it.summary}" for path, it in results]
        skipped = [each for _, it in results if isinstance(it, Imported) for each in it.skipped]
        self._skipped.setPlainText("\n".join(f"{where}: {why}" for where, why in skipped[:SKIPPED_LISTED]))
        self._skipped.setVisible(bool(skipped))
        more = [f"And {len(lines) - 5:,} more."] * (len(lines) > 5)
        self._end("\n".join([*lines[:5], *more]), failed=any(isinstance(it, str) for _, it in results))

    def _end(self, text: str, *, failed: bool) -> None:
        self._progress.hide()
        (self._notice.fail if failed else self._notice.inform)(text, Button("Close", self.hide))
