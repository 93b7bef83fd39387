"""The present reading, why it is so, and a way to correct it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.base.values import EmotionState
from assistant.core.emotion.camera_watch import CameraChanged
from assistant.core.emotion.settings import CAMERA, RHYTHM
from assistant.core.emotion.store import EmotionChanged
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, show_text

SEEMS = {
    EmotionState.STRESSED: "You seem stressed",
    EmotionState.FOCUSED: "You seem focused",
    EmotionState.NEUTRAL: "Nothing unusual",
}
I_AM = {EmotionState.STRESSED: "Stressed", EmotionState.FOCUSED: "Focused", EmotionState.NEUTRAL: "Neither"}
NO_EVIDENCE = "It needs some minutes of evidence, and first learns what is usual for you."


class EmotionCard(QWidget):
    """Empty while no source is switched on."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._core = core = bridge.core
        self._state, self._sure = label(kind="strong", wrap=False), label(kind="small", wrap=False)
        self._reason, self._problem = label(kind="muted"), label(kind="error")
        self._prompt = label(kind="small", wrap=False)
        self._buttons = {
            state: Button(name, partial(bridge.call, core.emotions.correct, state), "link")
            for state, name in I_AM.items()
        }
        top = row(Icon("pulse", "accent"), self._state, self._sure, STRETCH)
        corrections = row(self._prompt, *self._buttons.values(), STRETCH, gap=2)
        self._card = frame(
            column(top, self._reason, self._problem, corrections, gap=4, margins=(16, 12, 16, 8)), "card"
        )
        self.setLayout(column(self._card))
        bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if event in (EmotionChanged(), CameraChanged(), Changed(Topic.SETTINGS)):
            self._refresh()

    def _refresh(self) -> None:
        core, reading = self._core, self._core.emotions.reading
        self._card.setVisible(any(map(core.settings.get, (RHYTHM, CAMERA))) and not core.privacy.is_on)
        is_guess = reading is not None and reading.confidence < 1
        self._state.setText((SEEMS if is_guess else I_AM)[reading.state] if reading else "No reading")
        self._sure.setText(f"a guess, {reading.confidence:.0%} sure" if reading and is_guess else "")
        self._reason.setText(reading.reason if reading else NO_EVIDENCE)
        self._prompt.setText("Not right? I am:" if is_guess else "I am:")
        show_text(self._problem, core.camera.problem)
        for state, button in self._buttons.items():
            button.setVisible(reading is None or state is not reading.state)
