"""The present reading, why it is so, and a way to correct it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.base.values import EmotionState
from assistant.core.senses.emotion.camera_watch import CameraChanged, CameraWatch
from assistant.core.senses.emotion.settings import CAMERA, RHYTHM
from assistant.core.senses.emotion.store import EmotionChanged, EmotionSignalStore
from assistant.ui.shell import Shell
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
    """Shows how the user seems, and lets them say otherwise. It is empty while no source is switched on."""

    def __init__(self, shell: Shell, emotions: EmotionSignalStore, camera: CameraWatch) -> None:
        super().__init__()
        self._shell = shell
        self._emotions = emotions
        self._camera = camera
        self._state = label(kind="strong", wrap=False)
        self._sure = label(kind="small", wrap=False)
        self._reason = label(kind="muted")
        self._problem = label(kind="error")
        self._prompt = label(kind="small", wrap=False)
        self._buttons = {
            state: Button(name, partial(shell.bridge.call, emotions.correct, state), "link")
            for state, name in I_AM.items()
        }
        top = row(Icon("pulse", "accent"), self._state, self._sure, STRETCH)
        corrections = row(self._prompt, *self._buttons.values(), STRETCH, gap=2)
        content = column(top, self._reason, self._problem, corrections, gap=4, margins=(16, 12, 16, 8))
        self._card = frame(content, "card")
        self.setLayout(column(self._card))
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if event in (EmotionChanged(), CameraChanged(), Changed(Topic.SETTINGS)):
            self._refresh()

    def _refresh(self) -> None:
        settings = self._shell.settings
        has_source = settings.get(RHYTHM) or settings.get(CAMERA)
        self._card.setVisible(has_source and not self._shell.is_private)
        reading = self._emotions.reading
        if reading is None:
            self._describe("No reading", NO_EVIDENCE)
        elif reading.confidence < 1:
            self._describe(SEEMS[reading.state], reading.reason, f"a guess, {reading.confidence:.0%} sure")
        else:
            self._describe(I_AM[reading.state], reading.reason)
        show_text(self._problem, self._camera.problem)
        for state, button in self._buttons.items():
            button.setVisible(reading is None or state is not reading.state)

    def _describe(self, state: str, reason: str, doubt: str = "") -> None:
        self._state.setText(state)
        self._sure.setText(doubt)
        self._reason.setText(reason)
        self._prompt.setText("Not right? I am:" if doubt else "I am:")
