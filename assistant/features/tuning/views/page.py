"""The settings page that shows what self-tuning may change, and what it has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Topic
from assistant.core.extension.knobs import TUNING, Knob
from assistant.features.tuning.service import Tuner
from assistant.features.tuning.versions import TuningChange
from assistant.ui.live import Live, card
from assistant.ui.settings.fields import SettingRow, heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import column, frame, label, row

ABOUT = (
    "A change is made only where it does clearly better on history that was not used to propose it. Privacy, "
    "the tool policy and whatever you have set are never touched."
)


class TuningOverview(NamedTuple):
    """All that the page shows."""

    states: list[tuple[Knob, str]]
    changes: list[TuningChange]


class TuningPage(Live[TuningOverview]):
    """Lists the knobs and the changes, with a button on each change that can be rolled back."""

    topics = (Topic.SETTINGS,)

    def __init__(self, shell: Shell, tuner: Tuner) -> None:
        super().__init__(shell)
        self._tuner = tuner
        self.above.insertWidget(0, SettingRow(shell, TUNING))

    async def read(self) -> TuningOverview:
        return TuningOverview(await self._tuner.states(), await self._tuner.changes())

    def parts(self, overview: TuningOverview) -> Iterable[QWidget]:
        yield heading("What it may tune", ABOUT)
        for knob, state in overview.states:
            yield frame(column(label(knob.title), label(state, "small"), gap=2))
        yield heading("What has changed", "The newest first." if overview.changes else "Nothing yet.")
        yield from self.some("changes", overview.changes, self._change_card)

    def _change_card(self, change: TuningChange) -> QWidget:
        version = change.version

        def roll_back() -> None:
            self.act(self._tuner.roll_back(version.id))

        time = moment_text(version.created_at)
        when = label(time[0].upper() + time[1:], "small")
        words = column(when, label(change.what, "strong"), label(version.why, "muted"), gap=4)
        line = row(words, gap=16, grow=words)
        if change.can_roll_back:
            line.addWidget(Button("Roll back", roll_back, icon="undo"))
        return card(line)
