from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from assistant.base.text import count_text
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.writing.events import STYLE_TOPIC
from assistant.features.writing.portrait import Portrait, Trait
from assistant.features.writing.service import Writing
from assistant.features.writing.views.calibration import SampleBox
from assistant.ui.live import Live, words
from assistant.ui.settings.fields import heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

STEPS = 100


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change it


class StyleTab(Live[Portrait]):
    topics = (STYLE_TOPIC, LIBRARY_TOPIC)

    def __init__(self, shell: Shell, writing: Writing) -> None:
        super().__init__(shell)
        self._portraits = writing.portraits
        self.above.insertWidget(0, SampleBox(shell, writing))

    async def read(self) -> Portrait:
        return await self._portraits.current()

    def parts(self, found: Portrait) -> Iterable[QWidget]:
        basis = (
            f"Measured on {count_text(found.words, 'word')} of yours"
            if found.words
            else "Nothing is measured yet"
        )
        edits = f", and moved by {count_text(found.edits, 'edit')} of the assistant's text" * bool(
            found.edits
        )
        yield heading("Your portrait", f"{basis}{edits}. It shapes In my voice, Reply and your own actions.")
        yield from map(self._trait, found.traits)
        buttons = []
        if found.edits:
            about = "Your portrait goes back to what was measured or set by hand."
            buttons.append(self._asking("Forget my edits", "Forget", about, self._portraits.forget_edits))
        if found.samples:
            about = "The texts that you pasted go from the backups too."
            buttons.append(self._asking("Delete my samples", "Delete", about, self._portraits.forget_samples))
        yield frame(row(*buttons, STRETCH))

    def _asking(
        self, name: str, verb: str, about: str, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> Button:
        title, text = f"{name.replace(' my ', ' your ')}?", f"{about} This cannot be undone."
        return Button(name, lambda: ask_before(self.window(), title, text, verb, lambda: self.act(work())))

    def _trait(self, trait: Trait) -> QWidget:
        def set_to(value: float | None) -> None:
            self.act(self._portraits.set_by_hand(dimension.key, value))

        dimension, slider = trait.dimension, _Slider(Qt.Orientation.Horizontal)
        low, high = dimension.ends
        slider.setMaximum(STEPS)
        slider.setTracking(False)
        slider.setAccessibleName(dimension.title)
        slider.setValue(
            STEPS // 2 if trait.value is None else round(STEPS * (trait.value - low) / (high - low))
        )
        slider.setSingleStep(4)
        slider.setFixedWidth(248)
        slider.valueChanged.connect(lambda step: set_to(round(low + (high - low) * step / STEPS, 2)))
        about = column(label(dimension.title), label(trait.in_words, "small"), gap=2)
        ends = (label(each.removeprefix("more "), "small", wrap=False) for each in dimension.levels)
        reset = (
            0
            if trait.by_hand is None
            else Button(f"Reset {dimension.title}", lambda: set_to(None), "icon", "undo")
        )
        top = row(about, reset, column(slider, row(next(ends), STRETCH, next(ends)), gap=0), grow=about)
        return frame(column(top, *([words(f"“{trait.exemplar}”", "muted")] if trait.exemplar else []), gap=4))
