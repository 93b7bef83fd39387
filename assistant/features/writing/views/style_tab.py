"""The tab of Settings for the user's style."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from assistant.base.text import count_text
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.writing.dimensions import Dimension
from assistant.features.writing.events import STYLE_TOPIC
from assistant.features.writing.portrait import Portrait, Trait
from assistant.features.writing.portraits import Portraits
from assistant.features.writing.views.calibration import SampleBox
from assistant.ui.live import Live, words
from assistant.ui.settings.fields import heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

STEPS = 100  # of a slider
STEPS_FOR_A_KEY = 4


class _Slider(QSlider):
    """A slider that scrolling the page does not move."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class StyleTab(Live[Portrait]):
    """Shows the portrait with a slider for each dimension, and lets the user teach it or have it forget."""

    topics = (STYLE_TOPIC, LIBRARY_TOPIC)

    def __init__(self, shell: Shell, portraits: Portraits) -> None:
        super().__init__(shell)
        self._portraits = portraits
        self.above.insertWidget(0, SampleBox(shell.bridge, portraits))

    async def read(self) -> Portrait:
        return await self._portraits.current()

    def parts(self, portrait: Portrait) -> Iterable[QWidget]:
        about = f"{_basis_of(portrait)}. It shapes In my voice, Reply and your own actions."
        yield heading("Your portrait", about)
        yield from map(self._trait_row, portrait.traits)
        buttons = []
        if portrait.edits:
            buttons.append(Button("Forget my edits", self._ask_to_forget_edits))
        if portrait.samples:
            buttons.append(Button("Delete my samples", self._ask_to_delete_samples))
        yield frame(row(*buttons, STRETCH))

    def _ask_to_forget_edits(self) -> None:
        def forget() -> None:
            self.act(self._portraits.forget_edits())

        text = "Your portrait goes back to what was measured or set by hand. This cannot be undone."
        ask_before(self.window(), "Forget your edits?", text, "Forget", forget)

    def _ask_to_delete_samples(self) -> None:
        def delete() -> None:
            self.act(self._portraits.forget_samples())

        text = "The texts that you pasted go from the backups too. This cannot be undone."
        ask_before(self.window(), "Delete your samples?", text, "Delete", delete)

    def _trait_row(self, trait: Trait) -> QWidget:
        dimension = trait.dimension
        about = column(label(dimension.title), label(trait.in_words, "small"), gap=2)
        top = row(about, grow=about)
        if trait.by_hand is not None:
            reset = partial(self._set_by_hand, dimension, None)
            top.addWidget(Button(f"Reset {dimension.title}", reset, "icon", "undo"))
        ends = row(_end_label(dimension.lower), STRETCH, _end_label(dimension.higher))
        top.addLayout(column(self._slider(trait), ends, gap=0))
        layout = column(top, gap=4)
        if trait.exemplar:
            layout.addWidget(words(f"“{trait.exemplar}”", "muted"))
        return frame(layout)

    def _slider(self, trait: Trait) -> QSlider:
        def moved(step: int) -> None:
            value = dimension.low + (dimension.high - dimension.low) * step / STEPS
            self._set_by_hand(dimension, round(value, 2))

        dimension = trait.dimension
        slider = _Slider(Qt.Orientation.Horizontal)
        slider.setMaximum(STEPS)
        slider.setTracking(False)
        slider.setAccessibleName(dimension.title)
        slider.setValue(STEPS // 2 if trait.value is None else round(STEPS * dimension.share_of(trait.value)))
        slider.setSingleStep(STEPS_FOR_A_KEY)
        slider.setFixedWidth(248)
        slider.valueChanged.connect(moved)
        return slider

    def _set_by_hand(self, dimension: Dimension, value: float | None) -> None:
        self.act(self._portraits.set_by_hand(dimension.key, value))


def _basis_of(portrait: Portrait) -> str:
    basis = "Nothing is measured yet"
    if portrait.words:
        basis = f"Measured on {count_text(portrait.words, 'word')} of yours"
    if portrait.edits:
        basis += f", and moved by {count_text(portrait.edits, 'edit')} of the assistant's text"
    return basis


def _end_label(comparative: str) -> QWidget:
    return label(comparative.removeprefix("more "), "small", wrap=False)
