"""The nudges of the last hours that got no answer, on the Today page."""

from datetime import timedelta
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text, now
from assistant.base.events import Changed, Topic
from assistant.base.values import NudgeOutcome
from assistant.core.nudges.answers import LABELS, OPTIONS
from assistant.core.nudges.settings import ENABLED
from assistant.core.nudges.table import ProactiveMessage
from assistant.core.nudges.trigger import Words
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import clear, column, frame, label, row

WAITS = timedelta(hours=12)


class MissedNudges(QWidget):
    """Empty while there is none."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._nudges, self._list = bridge, bridge.core.nudges, column(gap=12)
        self._card = frame(
            column(label("You may have missed", "heading"), self._list, gap=12, margins=16), "card"
        )
        self.setLayout(column(self._card))
        bridge.announced.connect(self._on_event)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(self._nudges.log.load(), lambda _: self._refresh())

    def _on_event(self, event: object) -> None:
        if event in (Changed(Topic.NUDGES), Changed(Topic.SETTINGS)):
            self._refresh()

    def _is_waiting(self, logged: ProactiveMessage) -> bool:
        get, showing = self._bridge.core.settings.get, self._nudges.showing
        trigger = self._nudges.trigger_named(logged.trigger)
        is_wanted = trigger is not None and get(trigger.switch) and get(ENABLED)
        is_recent = abs(now() - logged.shown_at) < WAITS and not (showing and showing.id == logged.nudge_id)
        return is_wanted and is_recent and logged.is_unanswered and not logged.is_cleared

    def _refresh(self) -> None:
        latest = {each.trigger: each for each in self._nudges.log.rows}  # a later one replaces an earlier
        waiting = sorted(filter(self._is_waiting, latest.values()), key=lambda each: -each.nudge_id)
        clear(self._list)
        for each in waiting:
            self._list.addWidget(self._row(each))
        self._card.setVisible(bool(waiting))

    def _row(self, logged: ProactiveMessage) -> QWidget:
        nudge, trigger = self._nudges.shown.get(logged.nudge_id), self._nudges.trigger_named(logged.trigger)
        assert trigger
        words = nudge.words if nudge else Words(logged.title, logged.text, logged.why)
        names = {each: LABELS[each] for each in OPTIONS}
        names = names if logged.is_question else {NudgeOutcome.ACCEPTED: logged.offer["label"]}
        buttons = [Button(name, partial(self._answer, logged, it), "choice") for it, name in names.items()]
        buttons.append(Button(f"Clear “{words.title}”", partial(self._clear, logged), "icon", "close"))
        when = moment_text(logged.shown_at)
        lines = (
            label(words.title, "strong"),
            label(words.text),
            label(f"{when[0].upper()}{when[1:]}. {words.why}", "small"),
        )
        for line in lines:
            line.setMinimumWidth(1)
        icon, text = Icon(trigger.icon, "accent", 20), column(*lines, gap=2)
        layout = row(icon, 4, text, 8, *buttons, grow=text)
        layout.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        return frame(layout)

    def _answer(self, logged: ProactiveMessage, outcome: NudgeOutcome) -> None:
        self._bridge.run(self._bridge.core.nudge_answers.answer(logged.nudge_id, outcome))

    def _clear(self, logged: ProactiveMessage) -> None:
        self._bridge.run(self._nudges.log.clear(logged.nudge_id))
