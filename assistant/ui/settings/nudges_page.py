"""The Nudges page: each trigger with how it has fared, the limits, and a preview."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.clock import clock_text, moment_text, now
from assistant.base.events import Changed, Topic
from assistant.base.setting import Setting
from assistant.base.text import listed
from assistant.core.nudges.learning import PARTS_OF_DAY, Escalation, escalation, part_of_day, rest_ends
from assistant.core.nudges.live import Nudges
from assistant.core.nudges.preview import DayPreview
from assistant.core.nudges.settings import DO_NOT_DISTURB, ENABLED
from assistant.core.nudges.tables import ProactiveMessage
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import SettingRow, heading
from assistant.ui.settings.refreshing import Refreshing
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, show_text, shrinkable

NOT_KNOWN = (
    "Nothing is known of yesterday: samples are held in memory only while Assistant runs with nudges on. "
    "To have a preview after a restart too, switch on the timeline, under Senses."
)


def _why_held_back(shown: Sequence[ProactiveMessage]) -> str:
    """Say why a trigger with this history holds back, or nothing if it does not."""
    time = now().astimezone()
    stage = escalation(shown, shown[-1].fingerprint, time) if shown else None
    if stage is Escalation.QUIET:
        return "Quiet, since you let it pass."
    resting_in = [part for part in PARTS_OF_DAY if rest_ends(shown, time, part)]
    until = rest_ends(shown, time, part_of_day(time))
    if until and len(resting_in) == len(PARTS_OF_DAY):
        return f"Resting until {moment_text(until)}."
    if resting_in:
        return f"Resting in the {listed(resting_in)}."
    return "Resting, since you let it pass." if stage is Escalation.WAIT else ""


class TriggerRow(QWidget):
    """A trigger's switch, how often it was taken up, and what it has learnt from that."""

    def __init__(self, shell: Shell, nudges: Nudges, trigger: NudgeTrigger) -> None:
        super().__init__()
        self._log = nudges.log
        self._name = trigger.name
        self._record = label(wrap=False)
        self._learnt = label(kind="small", wrap=False)
        self._afresh = Button(
            "Start afresh", lambda: shell.bridge.run(self._log.forgive(trigger.name)), "link"
        )
        self._afresh.setAccessibleDescription(trigger.title)
        history = row(self._record, self._learnt, self._afresh, STRETCH)
        self.setLayout(column(SettingRow(shell, trigger.switch), history, gap=2))
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.NUDGES):
            self._refresh()

    def _refresh(self) -> None:
        shown = [logged for logged in self._log.rows if logged.trigger == self._name]
        offers = [logged for logged in shown if not logged.is_question]
        taken = [offer for offer in offers if offer.is_taken_up]
        if offers:
            show_text(self._record, f"Taken up {len(taken)} of {len(offers)}", "badge")
        else:
            show_text(self._record, "Not shown yet", "small")
        learnt = _why_held_back(shown)
        show_text(self._learnt, learnt)
        self._afresh.setVisible(bool(learnt))


class WhySilent(Refreshing):
    """Says why no nudge would come at this moment, or that one could."""

    topics = (Topic.SETTINGS, Topic.NUDGES)

    def __init__(self, bridge: Bridge, nudges: Nudges) -> None:
        super().__init__(bridge)
        self._nudges = nudges
        self._text = label("Right now: …", "small")
        line = row(Icon("info"), self._text, margins=(12, 8, 12, 8), grow=self._text)
        self.setLayout(column(frame(line, "surface")))

    def refresh(self) -> None:
        self._reading.run(self._nudges.why_silent(), self._show, self._text.setText)

    def _show(self, why: str) -> None:
        self._text.setText(
            f"Silent right now: {why}." if why else "Ready: it waits for a reason and a pause."
        )


class Yesterday(Refreshing):
    """Lists the nudges that would have shown yesterday, with the present settings."""

    topics = (Topic.SETTINGS, Topic.NUDGES)

    def __init__(self, bridge: Bridge, nudges: Nudges) -> None:
        super().__init__(bridge)
        self._nudges = nudges
        self._list = column()
        self._note = label(kind="muted")
        self.setLayout(column(frame(column(self._list, self._note, margins=(16, 12, 16, 12)), "card")))

    def refresh(self) -> None:
        day = now().astimezone().date() - timedelta(days=1)
        self._reading.run(self._nudges.preview(day), self._show)

    def _show(self, preview: DayPreview) -> None:
        clear(self._list)
        for nudge in preview.nudges:
            time = label(clock_text(nudge.time), "muted", wrap=False)
            time.setMinimumWidth(64)
            why = shrinkable(label(nudge.words.why, "small"))
            words = column(label(nudge.words.title, "strong"), why, gap=0)
            self._list.addWidget(frame(row(time, Icon(nudge.trigger.icon, "accent"), 4, words, grow=words)))
        show_text(self._note, _note_on(preview))


def _note_on(preview: DayPreview) -> str:
    if not preview.since:
        return NOT_KNOWN
    notes = []
    if not preview.nudges:
        notes.append(f"None, in what was seen from {clock_text(preview.since)} on.")
    if preview.is_from_timeline:
        notes.append("From the timeline, which knows no pauses, so the times are rough.")
    return " ".join(notes)


def nudge_rows(shell: Shell, nudges: Nudges, settings: Sequence[Setting[Any]]) -> list[QWidget]:
    """Build the Nudges page."""
    placed = [ENABLED, DO_NOT_DISTURB, *(trigger.switch for trigger in nudges.triggers)]
    limits = [setting for setting in settings if setting not in placed]
    return [
        SettingRow(shell, ENABLED),
        SettingRow(shell, DO_NOT_DISTURB),
        WhySilent(shell.bridge, nudges),
        heading(
            "What it offers", "One that you turn down comes more rarely. “Never this” switches it off here."
        ),
        *(TriggerRow(shell, nudges, trigger) for trigger in nudges.triggers),
        heading("When", "Never while you type, are away, in full screen or in a call."),
        *(SettingRow(shell, limit, width=144) for limit in limits),
        heading("Yesterday", "What would have shown, with these settings and before any learning."),
        Yesterday(shell.bridge, nudges),
    ]
