"""Teaching the portrait: by a sample, or by choosing between two ways to say a thing."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QButtonGroup, QPlainTextEdit, QWidget

from assistant.features.writing.portraits import Portraits
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import column, label, row

# For each of these dimensions, two sentences, with the value that choosing one sets.
PAIRS = {
    "formality": {"Hey, I can't make it.": 0.0, "I regret that I cannot attend.": 15.0},
    "hedging": {"This plan will fail.": 0.4, "I think this plan might not work.": 2.6},
    "emphasis": {"Good work.": 0.4, "This is really wonderful!": 3.2},
}


class SampleBox(QWidget):
    """Takes a pasted sample of the user's writing, at its button or when it goes out of sight."""

    def __init__(self, bridge: Bridge, portraits: Portraits) -> None:
        super().__init__()
        self._bridge = bridge
        self._portraits = portraits
        self._notice = Notice()
        self._box = QPlainTextEdit(
            placeholderText="Paste a few paragraphs that you wrote", tabChangesFocus=True
        )
        self._box.setAccessibleName("A sample of your writing")
        self._box.setFixedHeight(88)
        about = label("Or mark a source as “My own writing”, on the Library page.", "small")
        learn = Button("Learn from it", self._learn)
        self.setLayout(column(self._box, row(about, learn, grow=about), self._notice))

    def _learn(self) -> None:
        sample = self._box.toPlainText()
        if sample.strip():
            self._bridge.run(self._portraits.add_sample(sample), self._learnt, self._notice.fail)

    def _learnt(self, _: None) -> None:
        self._box.clear()
        self._notice.confirm("Your style is measured.")

    def hideEvent(self, event: QHideEvent) -> None:
        self._learn()


class Calibration(QWidget):
    """The step of the first run in which the user teaches their style."""

    def __init__(self, bridge: Bridge, portraits: Portraits) -> None:
        super().__init__()
        self._bridge = bridge
        self._portraits = portraits
        layout = column(SampleBox(bridge, portraits), 8, label("Which would you rather write?", "strong"))
        for key, pair in PAIRS.items():
            group = QButtonGroup(self)
            for sentence, value in pair.items():
                button = Button(sentence, partial(self._choose, key, value))
                button.setCheckable(True)
                group.addButton(button)
            layout.addLayout(row(*group.buttons()))
        self.setLayout(layout)

    def _choose(self, key: str, value: float) -> None:
        self._bridge.run(self._portraits.set_by_hand(key, value))
