"""The nudges of the last hours that got no answer, on the Today page."""

from datetime import timedelta
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text, now
from assistant.base.events import Changed, Topic
from assistant.base.values import NudgeOutcome
from assistant.core.nudges.answers import LABELS, OPTIONS, Answers
from assistant.core.nudges.live import Nudges
from assistant.core.nudges.settings import ENABLED
from assistant.core.nudges.tables import ProactiveMessage
from assistant.core.nudges.trigger import NudgeTrigger, Words
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import clear, column, frame, label, row, shrinkable

WAITS = timedelta(hours=12)


class MissedNudges(QWidget):
    """Lists the nudges that faded unanswered, with their answers. It is empty while there is none."""

    def __init__(self, shell: Shell, nudges: Nudges, answers: Answers) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._settings = shell.settings
        self._nudges = nudges
        self._answers = answers
        self._list = column(gap=12)
        self._card = frame(column(label("You may have missed", "heading"), self._list, gap=12))
        self.setLayout(column(self._card))
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(self._nudges.log.load(), lambda _: self._refresh())

    def _on_event(self, event: object) -> None:
        if event in (Changed(Topic.NUDGES), Changed(Topic.SETTINGS)):
            self._refresh()

    def _is_waiting(self, logged: ProactiveMessage, trigger: NudgeTrigger) -> bool:
        showing = self._nudges.showing
        if showing and showing.id == logged.nudge_id:
            return False
        is_wanted = self._settings.get(trigger.switch) and self._settings.get(ENABLED)
        is_recent = abs(now() - logged.shown_at) < WAITS
        return is_wanted and is_recent and logged.is_unanswered and not logged.is_cleared

    def _refresh(self) -> None:
        latest = {
            logged.trigger: logged for logged in self._nudges.log.rows
        }  # a later one replaces an earlier
        clear(self._list)
        for logged in sorted(latest.values(), key=lambda logged: logged.nudge_id, reverse=True):
            trigger = self._nudges.trigger_named(logged.trigger)
            if trigger and self._is_waiting(logged, trigger):
                self._list.addWidget(self._row(logged, trigger))
        self._card.setVisible(self._list.count() > 0)

    def _row(self, logged: ProactiveMessage, trigger: NudgeTrigger) -> QWidget:
        nudge = self._nudges.shown.get(logged.nudge_id)
        words = nudge.words if nudge else Words(logged.title, logged.text, logged.why)
        when = moment_text(logged.shown_at)
        text = column(
            shrinkable(label(words.title, "strong")),
            shrinkable(label(words.text)),
            shrinkable(label(f"{when[0].upper()}{when[1:]}. {words.why}", "small")),
            gap=2,
        )
        icon = Icon(trigger.icon, "accent", 20)
        remove = Button(f"Clear “{words.title}”", partial(self._clear, logged), "icon", "close")
        layout = row(icon, 4, text, 8, *self._answer_buttons(logged), remove, grow=text)
        layout.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        return frame(layout)

    def _answer_buttons(self, logged: ProactiveMessage) -> list[Button]:
        if logged.is_question:
            names = {outcome: LABELS[outcome] for outcome in OPTIONS}
        else:
            names = {NudgeOutcome.ACCEPTED: logged.offer["label"]}
        return [
            Button(name, partial(self._answer, logged, outcome), "choice") for outcome, name in names.items()
        ]

    def _answer(self, logged: ProactiveMessage, outcome: NudgeOutcome) -> None:
        self._bridge.run(self._answers.answer(logged.nudge_id, outcome))

    def _clear(self, logged: ProactiveMessage) -> None:
        self._bridge.run(self._nudges.log.clear(logged.nudge_id))
