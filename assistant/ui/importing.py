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
from assistant.core.importing.service import Imports
from assistant.core.tools.step import Call
from assistant.core.turns.orchestrator import Orchestrator
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_before, choose_files, reading_box
from assistant.ui.widgets.layout import column, frame

if TYPE_CHECKING:
    from assistant.core.importing.run import ImportRun

LISTED_OF_A_CAUSE = 500
SUMMARIES_SHOWN = 5
NAMES_SHOWN = 3
MAX_NAME = 80
ImportStep = Callable[["ImportRun"], Awaitable[object]]


@dataclass
class _Outcome:
    """What came of one import."""

    reports: list[tuple[str, Imported]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    import_id: int | None = None

    @property
    def went_wrong(self) -> bool:
        return bool(self.refusals) or any(report.stopped for _, report in self.reports)

    def summaries(self) -> list[str]:
        """Return one line for each file."""
        lines = [refusal.partition("\n")[0] for refusal in self.refusals]
        lines += [f"{name} ({report.kind}): {report.summary}" for name, report in self.reports]
        return lines

    def details(self) -> list[str]:
        """Return what was left out, and why."""
        lines: list[str] = []
        for refusal in self.refusals:
            lines += [line.strip() for line in refusal.split("\n")[1:]]
        for _, report in self.reports:
            lines += report.details(LISTED_OF_A_CAUSE)
        return lines


class ImportBar(QFrame):
    """Runs one import at a time, and shows its progress and its report."""

    def __init__(self, bridge: Bridge, imports: Imports, orchestrator: Orchestrator) -> None:
        super().__init__()
        self._bridge = bridge
        self._imports = imports
        self._orchestrator = orchestrator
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
        """Ask for files, and import them."""
        choose_files(self.window(), "Import files; a folder can be dropped on the window", self.take)

    def take(self, paths: list[Path], importers: Sequence[Importer] = ()) -> None:
        """Import files and folders, with the given importers or else with all."""

        def step_for(path: Path) -> ImportStep:
            return lambda run: run.take(path, importers or self._imports.importers)

        names = ", ".join(path.name for path in paths[:NAMES_SHOWN])
        self._bridge.run(
            self._imports.in_order([str(path) for path in paths]),
            lambda ordered: self._start(names, [step_for(Path(path)) for path in ordered]),
        )

    def keep(self, name: str, kind: str, store: Callable[[Saving], Awaitable[None]]) -> None:
        """Import something that is no file, such as a web page."""
        name = one_line(name, MAX_NAME)
        self._start(name, [lambda run: run.keep(name, kind, store)])

    def _start(self, name: str, steps: list[ImportStep]) -> None:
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

    async def _import(self, steps: list[ImportStep]) -> _Outcome:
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

        async with self._imports.running(self._advance, self._confirm) as run:
            task = asyncio.create_task(take_each(run))
            self._task = task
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
        confirmed = await asyncio.shield(asyncio.wrap_future(answer))
        if confirmed is None:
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
        summaries = outcome.summaries()
        details = [*summaries[SUMMARIES_SHOWN:], *outcome.details()]
        self._details.setPlainText("\n".join(details))
        self._details.setVisible(bool(details))
        buttons = []
        if outcome.import_id:
            buttons.append(Button("Undo the import", partial(self._undo, outcome.import_id)))
        text = "\n".join(summaries[:SUMMARIES_SHOWN]) or "Nothing was saved."
        self._end(text, *buttons, failed=outcome.went_wrong)

    def _undo(self, import_id: int) -> None:
        self._begin("Undoing the import…")
        undoing = self._orchestrator.act(Call("undo_import", {"id": import_id}))
        self._bridge.run(undoing, lambda step: self._end(step.text), partial(self._end, failed=True))

    def _end(self, text: str, *buttons: Button, failed: bool = False) -> None:
        self._is_busy = False
        self._progress.hide()
        say = self._notice.fail if failed else self._notice.inform
        say(text, *buttons, Button("Close", self.hide))
