from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Topic
from assistant.core.extension.knobs import TUNING, Knob
from assistant.features.tuning.service import Change, Tuner
from assistant.ui.live import Live, card
from assistant.ui.settings.fields import SettingRow, heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import column, frame, label, row

ABOUT = (
    "A change is made only where it does clearly better on history that was not used to propose it. Privacy, "
    "the tool policy and whatever you have set are never touched."
)
Found = tuple[list[tuple[Knob, str]], list[Change]]


class TuningPage(Live[Found]):
    topics = (Topic.SETTINGS,)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tuner = Tuner(shell.core)
        self.above.insertWidget(0, SettingRow(shell, TUNING))

    async def read(self) -> Found:
        return await self._tuner.states(), await self._tuner.changes()

    def parts(self, found: Found) -> Iterable[QWidget]:
        states, changes = found
        yield heading("What it may tune", ABOUT)
        for knob, state in states:
            yield frame(column(label(knob.title), label(state, "small"), gap=2))
        yield heading("What has changed", "The newest first." if changes else "Nothing yet.")
        yield from self.some("changes", changes, self._change)

    def _change(self, change: Change) -> QWidget:
        version = change.version
        time = moment_text(version.created_at)
        when = label(time[0].upper() + time[1:], "small")
        words = column(when, label(change.what, "strong"), label(version.why, "muted"), gap=4)
        undo = (
            Button("Roll back", lambda: self.act(self._tuner.roll_back(version.id)), icon="undo")
            if change.can_roll_back
            else 0
        )
        return card(row(words, undo, gap=16, grow=words))
