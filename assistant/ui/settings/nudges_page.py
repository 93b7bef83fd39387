"""The Nudges page: each trigger with how it has fared, the limits, and a preview."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import clock_text, moment_text, now
from assistant.base.events import Changed, Topic
from assistant.base.setting import Setting
from assistant.base.text import listed
from assistant.core.nudges.learning import PARTS_OF_DAY, Escalation, escalation, part_of_day, rest_ends
from assistant.core.nudges.preview import Preview
from assistant.core.nudges.settings import DO_NOT_DISTURB, ENABLED
from assistant.core.nudges.table import ProactiveMessage
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.ui.settings.fields import SettingRow, heading
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, show_text

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

NOT_KNOWN = (
    "Nothing is known of yesterday: samples are held in memory only while Assistant runs with nudges on. "
    "To have a preview after a restart too, switch on the timeline, under Senses."
)


def _learnt(shown: Sequence[ProactiveMessage]) -> str:
    """Why it holds back, if it does."""
    time = now().astimezone()
    stage = escalation(shown, shown[-1].fingerprint, time) if shown else None
    if stage is Escalation.QUIET:
        return "Quiet, since you let it pass."
    parts = [part for part in PARTS_OF_DAY if rest_ends(shown, time, part)]
    if len(parts) == len(PARTS_OF_DAY) and (until := rest_ends(shown, time, part_of_day(time))):
        return f"Resting until {moment_text(until)}."
    if parts:
        return f"Resting in the {listed(parts)}."
    return "Resting, since you let it pass." if stage is Escalation.WAIT else ""


class TriggerRow(QWidget):
    def __init__(self, shell: "Shell", trigger: NudgeTrigger) -> None:
        super().__init__()
        self._log, self._name, self._record = shell.bridge.core.nudges.log, trigger.name, label(wrap=False)
        self._learnt = label(kind="small", wrap=False)
        self._afresh = Button(
            "Start afresh", lambda: shell.bridge.run(self._log.forgive(trigger.name)), "link"
        )
        self._afresh.setAccessibleDescription(trigger.title)
        self.setLayout(
            column(
                SettingRow(shell, trigger.switch),
                row(self._record, self._learnt, self._afresh, STRETCH),
                gap=2,
            )
        )
        shell.bridge.announced.connect(self._on_event)
        self._on_event(Changed(Topic.NUDGES))

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.NUDGES):
            shown = [each for each in self._log.rows if each.trigger == self._name]
            offers, learnt = [each for each in shown if not each.is_question], _learnt(shown)
            taken = f"Taken up {sum(it.is_taken_up for it in offers)} of {len(offers)}"
            show_text(self._record, *((taken, "badge") if offers else ("Not shown yet", "small")))
            show_text(self._learnt, learnt)
            self._afresh.setVisible(bool(learnt))


class _Refreshing(QWidget):
    """Whenever it comes into sight, and with each change while it is."""

    def __init__(self, shell: "Shell", refresh: Callable[[], None]) -> None:
        super().__init__()
        self._bridge, self._refresh = shell.bridge, refresh
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in (Changed(Topic.SETTINGS), Changed(Topic.NUDGES)):
            self._refresh()


class Status(_Refreshing):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, self._ask)
        self._text, self._asked = label("Right now: …", "small"), 0
        line = row(Icon("info"), self._text, margins=(12, 8, 12, 8), grow=self._text)
        self.setLayout(column(frame(line, "surface")))

    def _ask(self) -> None:
        self._asked += 1
        self._bridge.run(
            self._bridge.core.nudges.why_silent(), partial(self._show, self._asked), self._text.setText
        )

    def _show(self, asked: int, why: str) -> None:
        if asked == self._asked:
            self._text.setText(
                f"Silent right now: {why}." if why else "Ready: it waits for a reason and a pause."
            )


class Yesterday(_Refreshing):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, self._load)
        self._list, self._note = column(), label(kind="muted")
        self.setLayout(column(frame(column(self._list, self._note, margins=(16, 12, 16, 12)), "card")))

    def _load(self) -> None:
        day = now().astimezone().date() - timedelta(days=1)
        self._bridge.run(self._bridge.core.nudges.preview(day), self._show)

    def _show(self, found: Preview) -> None:
        clear(self._list)
        for each in found.nudges:
            time, why = label(clock_text(each.time), "muted", wrap=False), label(each.words.why, "small")
            time.setMinimumWidth(64)
            why.setMinimumWidth(1)
            words = column(label(each.words.title, "strong"), why, gap=0)
            self._list.addWidget(frame(row(time, Icon(each.trigger.icon, "accent"), 4, words, grow=words)))
        notes = [
            f"None, in what was seen from {clock_text(found.since)} on."
            if found.since and not found.nudges
            else "",
            "From the timeline, which knows no pauses, so the times are rough."
            if found.is_from_timeline
            else "",
        ]
        show_text(self._note, " ".join(filter(None, notes)) if found.since else NOT_KNOWN)


def nudge_rows(shell: "Shell", settings: Sequence[Setting[Any]]) -> list[QWidget]:
    triggers = shell.bridge.core.nudges.triggers
    placed = [ENABLED, DO_NOT_DISTURB, *(each.switch for each in triggers)]
    return [
        SettingRow(shell, ENABLED),
        SettingRow(shell, DO_NOT_DISTURB),
        Status(shell),
        heading(
            "What it offers", "One that you turn down comes more rarely. “Never this” switches it off here."
        ),
        *(TriggerRow(shell, each) for each in triggers),
        heading("When", "Never while you type, are away, in full screen or in a call."),
        *(SettingRow(shell, each, width=144) for each in settings if each not in placed),
        heading("Yesterday", "What would have shown, with these settings and before any learning."),
        Yesterday(shell),
    ]
