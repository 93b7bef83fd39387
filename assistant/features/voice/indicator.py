"""The small window at the foot of the screen. It never takes the focus."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout

from assistant.base.text import size_text
from assistant.core.control.actions import DICTATE
from assistant.core.models.helpers import HelperProgress
from assistant.core.tools.step import Step
from assistant.features.voice.meter import Meter
from assistant.features.voice.status import Phase, TalkEnded, Talking
from assistant.features.voice.talk import Talk
from assistant.inference.speech.models import WHISPER_MODELS
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.floating import FloatingWindow
from assistant.ui.widgets.layout import clear, column, frame, label, row, shortcut, show_text
from assistant.ui.wording import REMEDY_LABELS

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

WIDTH, HEIGHT, MARGIN = 480, 64, 32
TEXT_WIDTH = 248
BRIEF_MS, READING_MS = 2000, 7000
CLOCK_FROM_SECONDS = 20


class Indicator(FloatingWindow):
    def __init__(self, shell: "Shell", talk: Talk) -> None:
        super().__init__("Assistant voice")
        self.never_take_focus()
        self._shell, self._talk = shell, talk
        self._status: Talking | None = None
        self._look: object = None
        self._is_aside = False
        self.last_key = 0
        self._icon, self._meter = Icon("microphone", "muted", 24), Meter(14)
        self._title, self._detail, self._buttons = label(kind="strong"), label(kind="small"), row()
        words = column(self._title, self._detail, gap=2)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for line in (self._title, self._detail):
            line.setMinimumWidth(1)
        self._done = Button("Done", lambda: shell.bridge.call(talk.end), "icon", "check")
        close = Button("Close", self._close, "icon", "close")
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
        # On GNOME and KDE it gets the focus all the same, and no hotkey catches Escape.
        shortcut("Escape", self, self._close)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._fade)
        shell.bridge.announced.connect(self._on_event)

    def show_status(self, status: Talking) -> None:
        before, self._status = self._status, status
        if before is None or status.seconds < before.seconds:
            self._fading.stop()
            self._meter.reset()
            clear(self._buttons)
        elif status.seconds > before.seconds:
            self._meter.add(status.peak)
        title, detail = self._words_for(status)
        self._done.setVisible(status.phase is not Phase.WORKING and not status.is_held)
        tint = "danger" if status.phase is Phase.LISTENING else "muted"
        self._draw("microphone", tint, title, detail, has_meter=status.phase is not Phase.WORKING)

    def _words_for(self, status: Talking) -> tuple[str, str]:
        progress = self._shell.core.helper_models.progress
        model = next((each for each in WHISPER_MODELS.values() if each in progress), None)
        if status.phase is Phase.OPENING:
            return "Opening the microphone…", "One moment"
        if status.phase is Phase.WORKING and status.note:
            return "Recording stopped", status.note
        if status.phase is Phase.WORKING and model:
            title = f"Getting the speech model, {progress[model]}%"
            return title, f"{size_text(model.download_size)}, only this once. Your words are kept until then."
        so_far = self._detail.fontMetrics().elidedText(status.text, Qt.TextElideMode.ElideLeft, TEXT_WIDTH)
        if status.phase is Phase.WORKING:
            return "Writing it down…", so_far or "Esc cancels"
        minutes, seconds = divmod(int(status.seconds), 60)
        title = f"Listening  {minutes}:{seconds:02}" if status.seconds >= CLOCK_FROM_SECONDS else "Listening"
        how, what = (
            "Let go" if status.is_held else "Press again",
            "insert" if status.action == DICTATE else "send",
        )
        return title, so_far or status.note or f"{how} to {what} · Esc cancels"

    def show_outcome(self, outcome: TalkEnded) -> None:
        self._status = None
        if not outcome.title:
            self.hide()
            return
        clear(self._buttons)
        if outcome.undo:
            self._buttons.addWidget(Button("Undo", partial(self._undo, outcome.undo), "link", "undo"))
        if remedy := outcome.remedy:
            fix = Button(REMEDY_LABELS[remedy], partial(self._shell.apply_remedy, remedy), "link")
            fix.clicked.connect(self.hide)
            self._buttons.addWidget(fix)
        self._look = None
        self._done.hide()
        tint = {"alert": "danger", "info": "muted"}.get(outcome.icon, "accent")
        self._draw(outcome.icon, tint, outcome.title, outcome.text, has_meter=False)
        self._fading.start(READING_MS if outcome.text else BRIEF_MS)

    def _undo(self, step: Step) -> None:
        def show(title: str, text: str = "", icon: str = "undo") -> None:
            if self._status is None:
                self.show_outcome(TalkEnded(title, text, icon))

        undoing = self._shell.core.orchestrator.undo(step)
        self._shell.bridge.run(
            undoing, lambda _: show("Undone"), lambda why: show("Not undone", why, "alert")
        )

    def _draw(self, icon: str, tint: str, title: str, detail: str, *, has_meter: bool) -> None:
        if self._look == (look := (icon, tint, title, detail, has_meter)) and self.isVisible():
            return
        self._look = look
        self._icon.change(icon, tint)
        self._title.setText(title)
        show_text(self._detail, detail)
        self._meter.setVisible(has_meter)
        self.setAccessibleDescription(f"{title} {detail}")
        self._place()
        self.setVisible(not self._is_aside)

    def step_aside(self) -> None:
        """Where it has the focus, this hands it back."""
        self._is_aside = True
        self.hide()

    def step_back(self) -> None:
        """It shows again when there is more to tell."""
        self._is_aside = False

    def _place(self) -> None:
        room = self.screen_to_show_on().availableGeometry()
        self.ensurePolished()
        height = max(self.heightForWidth(WIDTH), HEIGHT)
        self.put_at(QRect(room.center().x() - WIDTH // 2, room.bottom() - MARGIN - height, WIDTH, height))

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
        self._fading.start(BRIEF_MS) if self.underMouse() else self.hide()
