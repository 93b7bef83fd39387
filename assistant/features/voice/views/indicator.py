"""The small window at the foot of the screen that shows a recording."""

import re
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout

from assistant.base.text import size_text
from assistant.core.control.actions import DICTATE
from assistant.core.models.helpers import HelperModels, HelperProgress
from assistant.core.tools.step import Step
from assistant.core.turns.orchestrator import Orchestrator
from assistant.features.voice.events import Phase, TalkEnded, Talking
from assistant.features.voice.talk import Talk
from assistant.features.voice.views.meter import Meter
from assistant.inference.speech.models import WHISPER_MODELS
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.floating import FloatingWindow
from assistant.ui.widgets.layout import clear, column, frame, label, row, shortcut, show_text
from assistant.ui.wording import REMEDY_LABELS

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

WIDTH = 480
LEAST_HEIGHT = 64
BOTTOM_MARGIN = 32
TEXT_WIDTH = 248
METER_BARS = 14
BRIEF_MS = 2000
READING_MS = 7000
CLOCK_FROM_SECONDS = 20
OUTCOME_TINTS = {"alert": "danger", "info": "muted"}  # by icon; any other has the accent


class _Look(NamedTuple):
    """All that the indicator draws, but its buttons."""

    icon: str
    tint: str
    title: str
    detail: str
    has_meter: bool


class Indicator(FloatingWindow):
    """Shows that the microphone is open, the words so far, and then the outcome. It never takes the focus."""

    def __init__(
        self, shell: "Shell", talk: Talk, helper_models: HelperModels, orchestrator: Orchestrator
    ) -> None:
        super().__init__("Assistant voice")
        self.never_take_focus()
        self._shell = shell
        self._talk = talk
        self._helper_models = helper_models
        self._orchestrator = orchestrator
        self._status: Talking | None = None  # None once the recording is over
        self._look: _Look | None = None
        self._is_aside = False
        self.last_key = 0  # the last one that came up in this window
        self._build()
        # On GNOME and KDE it gets the focus all the same, and no hotkey catches Escape.
        shortcut("Escape", self, self._close)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._fade)
        shell.bridge.announced.connect(self._on_event)

    def _build(self) -> None:
        self._icon = Icon("microphone", "muted", 24)
        self._meter = Meter(METER_BARS)
        self._title = label(kind="strong")
        self._detail = label(kind="small")
        self._buttons = row()
        words = column(self._title, self._detail, gap=2)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for line in (self._title, self._detail):
            line.setMinimumWidth(1)
        self._done = Button("Done", lambda: self._shell.bridge.call(self._talk.end), "icon", "check")
        close = Button("Close", self._close, "icon", "close")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        body = row(
            self._icon,
            4,
            words,
            self._meter,
            self._buttons,
            self._done,
            close,
            margins=(16, 12, 12, 12),
            grow=words,
        )
        layout = column(frame(body, "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def show_status(self, status: Talking) -> None:
        before = self._status
        self._status = status
        if before is None or status.seconds < before.seconds:  # it is another recording
            self._fading.stop()
            self._meter.reset()
            clear(self._buttons)
        elif status.seconds > before.seconds:
            self._meter.add(status.peak)
        is_recording = status.phase is not Phase.WORKING
        self._done.setVisible(is_recording and not status.is_held)
        tint = "danger" if status.phase is Phase.LISTENING else "muted"
        title, detail = self._words_for(status)
        self._draw(_Look("microphone", tint, title, detail, has_meter=is_recording))

    def _words_for(self, status: Talking) -> tuple[str, str]:
        """The title, and the line below it."""
        if status.phase is Phase.OPENING:
            return "Opening the microphone…", "One moment"
        if status.phase is Phase.LISTENING:
            return _listening_title(status), self._last_words(status) or status.note or _how_to_end(status)
        if status.note:
            return "Recording stopped", status.note
        progress = self._helper_models.progress
        for model in WHISPER_MODELS.values():
            if model in progress:
                detail = f"{size_text(model.download_size)}, only this once. Your words are kept until then."
                return f"Getting the speech model, {progress[model]}%", detail
        return "Writing it down…", self._last_words(status) or "Esc cancels"

    def _last_words(self, status: Talking) -> str:
        shown = self._detail.fontMetrics().elidedText(status.text, Qt.TextElideMode.ElideLeft, TEXT_WIDTH)
        return re.sub(r"^…\S* ", "… ", shown)  # no half of a word

    def show_outcome(self, outcome: TalkEnded) -> None:
        self._status = None
        if not outcome.title:
            self.hide()
            return
        self._offer_buttons(outcome)
        self._look = None
        self._done.hide()
        tint = OUTCOME_TINTS.get(outcome.icon, "accent")
        self._draw(_Look(outcome.icon, tint, outcome.title, outcome.text, has_meter=False))
        self._fading.start(READING_MS if outcome.text else BRIEF_MS)

    def _offer_buttons(self, outcome: TalkEnded) -> None:
        clear(self._buttons)
        if outcome.undo:
            self._buttons.addWidget(Button("Undo", partial(self._undo, outcome.undo), "link", "undo"))
        if remedy := outcome.remedy:
            fix = Button(REMEDY_LABELS[remedy], partial(self._shell.apply_remedy, remedy), "link")
            fix.clicked.connect(self.hide)
            self._buttons.addWidget(fix)

    def _undo(self, step: Step) -> None:
        def undone(_: object) -> None:
            self._show_unless_recording(TalkEnded("Undone", icon="undo"))

        def failed(why: str) -> None:
            self._show_unless_recording(TalkEnded("Not undone", why, "alert"))

        self._shell.bridge.run(self._orchestrator.undo(step), undone, failed)

    def _show_unless_recording(self, outcome: TalkEnded) -> None:
        if self._status is None:
            self.show_outcome(outcome)

    def _draw(self, look: _Look) -> None:
        if look == self._look and self.isVisible():
            return
        self._look = look
        self._icon.change(look.icon, look.tint)
        self._title.setText(look.title)
        show_text(self._detail, look.detail)
        self._meter.setVisible(look.has_meter)
        self.setAccessibleDescription(f"{look.title} {look.detail}")
        self._place()
        self.setVisible(not self._is_aside)

    def step_aside(self) -> None:
        """Hides until `step_back`. Where it has the focus, this hands that back."""
        self._is_aside = True
        self.hide()

    def step_back(self) -> None:
        """Lets it show again, which it does when there is more to tell."""
        self._is_aside = False

    def _place(self) -> None:
        room = self.screen_to_show_on().availableGeometry()
        self.ensurePolished()
        height = max(self.heightForWidth(WIDTH), LEAST_HEIGHT)
        left = room.center().x() - WIDTH // 2
        top = room.bottom() - BOTTOM_MARGIN - height
        self.put_at(QRect(left, top, WIDTH, height))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.last_key = event.key()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._place()
        return super().event(event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, HelperProgress) and self._status:
            self.show_status(self._status)

    def _close(self) -> None:
        self._shell.bridge.call(self._talk.cancel)
        if self._status is None:
            self.hide()

    def _fade(self) -> None:
        if self.underMouse():
            self._fading.start(BRIEF_MS)
        else:
            self.hide()


def _listening_title(status: Talking) -> str:
    if status.seconds < CLOCK_FROM_SECONDS:
        return "Listening"
    minutes, seconds = divmod(int(status.seconds), 60)
    return f"Listening  {minutes}:{seconds:02}"


def _how_to_end(status: Talking) -> str:
    gesture = "Let go" if status.is_held else "Press the hotkey"
    effect = "insert" if status.action == DICTATE else "send"
    return f"{gesture} to {effect} · Esc cancels"
