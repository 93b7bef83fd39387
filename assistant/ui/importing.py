"""Importing what is dropped on the main window, or chosen in a dialog. It shows as a bar below the page."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFrame, QProgressBar

from assistant.base.errors import AssistantError
from assistant.base.text import one_line
from assistant.core.importing.importer import Declined, Importer, Preview, Saving
from assistant.core.importing.report import Imported
from assistant.core.tools.step import Call
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_before, choose_files, reading_box
from assistant.ui.widgets.layout import column, frame

if TYPE_CHECKING:
    from assistant.core.importing.run import ImportRun

LISTED_OF_A_CAUSE = 500
SUMMARIES_SHOWN = 5
Step = Callable[["ImportRun"], Awaitable[object]]


@dataclass
class _Outcome:
    reports: list[tuple[str, Imported]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    import_id: int | None = None


class ImportBar(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._notice = Notice()
        self._details = reading_box("What was left out", 112)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Importing")
        self._is_busy = False
        self._task: asyncio.Task[Any] | None = None  # only the core's thread touches it
        content = column(self._notice, self._progress, self._details, margins=(16, 0, 16, 8))
        self.setLayout(column(frame(kind="rule"), content))
        self.hide()

    def choose(self) -> None:
        choose_files(self.window(), "Import files; a folder can be dropped on the window", self.take)

    def take(self, paths: list[Path], importers: Sequence[Importer] = ()) -> None:
        def step_for(path: Path) -> Step:
            return lambda run: run.take(path, importers or self._bridge.core.imports.importers)

        self._start(", ".join(each.name for each in paths[:3]), list(map(step_for, paths)))

    def keep(self, name: str, kind: str, store: Callable[[Saving], Awaitable[None]]) -> None:
        """For what is no file."""
        name = one_line(name, 80)
        self._start(name, [lambda run: run.keep(name, kind, store)])

    def _start(self, name: str, steps: list[Step]) -> None:
        stop = Button("Stop", partial(self._bridge.call, self._stop))
        if self._is_busy:
            self._notice.inform("The last import still runs. Drop these again after it.", stop)
            return
        self._begin(f"Importing {name}…", stop)
        self._bridge.run(self._import(steps), self._ended, partial(self._end, failed=True))

    def _begin(self, text: str, *buttons: Button) -> None:
        self._is_busy = True
        self._notice.inform(text, *buttons)
        self._progress.setRange(0, 0)
        self._progress.show()
        self._details.hide()
        self.show()

    async def _import(self, steps: list[Step]) -> _Outcome:
        """The steps are a task of their own, so that stopping them still leaves a report."""
        outcome = _Outcome()

        async def take_each(run: "ImportRun") -> None:
            for step in steps:
                try:
                    await step(run)
                except Declined:
                    continue
                except AssistantError as error:
                    outcome.refusals.append(str(error))

        async with self._bridge.core.imports.running(self._advance, self._confirm) as run:
            self._task = task = asyncio.create_task(take_each(run))
            try:
                await asyncio.wait([task])
            finally:
                task.cancel()
            if not task.cancelled():
                task.result()
        outcome.reports = run.reports
        outcome.import_id = run.id
        return outcome

    def _stop(self) -> None:
        if self._task and not self._task.cancelling():
            self._task.cancel()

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

    def _ended(self, outcome: _Outcome) -> None:
        summaries = [each.partition("\n")[0] for each in outcome.refusals]
        summaries += [f"{name} ({report.kind}): {report.summary}" for name, report in outcome.reports]
        details = summaries[SUMMARIES_SHOWN:]
        details += [line.strip() for each in outcome.refusals for line in each.split("\n")[1:]]
        details += [line for _, report in outcome.reports for line in report.details(LISTED_OF_A_CAUSE)]
        self._details.setPlainText("\n".join(details))
        self._details.setVisible(bool(details))
        undo = (
            [Button("Undo the import", partial(self._undo, outcome.import_id))] if outcome.import_id else []
        )
        failed = bool(outcome.refusals) or any(report.stopped for _, report in outcome.reports)
        self._end("\n".join(summaries[:SUMMARIES_SHOWN]) or "Nothing was saved.", *undo, failed=failed)

    def _undo(self, import_id: int) -> None:
        self._begin("Undoing the import…")
        undoing = self._bridge.core.orchestrator.act(Call("undo_import", {"id": import_id}))
        self._bridge.run(undoing, lambda step: self._end(step.text), partial(self._end, failed=True))

    def _end(self, text: str, *buttons: Button, failed: bool = False) -> None:
        self._is_busy = False
        self._progress.hide()
        say = self._notice.fail if failed else self._notice.inform
        say(text, *buttons, Button("Close", self.hide))
