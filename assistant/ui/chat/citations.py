"""What a turn drew on: rows where finding them was the point, and otherwise chips. A click opens one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.core.evidence.citation import Citation
from assistant.ui.chat.chips import chip
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import clear, column
from assistant.ui.widgets.results import ResultRow


class Citations(QWidget):
    def __init__(self, open_item: Callable[[Citation], object], icon_of: Callable[[str], str]) -> None:
        super().__init__()
        self._open, self._icon_of, self._flow, self._rows = open_item, icon_of, Flow(), column(gap=0)
        self._shown: Sequence[Citation] = ()
        self.setLayout(column(self._rows, self._flow, gap=0))

    def display(self, cited: Sequence[Citation], *, as_rows: bool) -> None:
        if (cited := [each for each in cited if each.excerpt]) == self._shown:
            return
        self._shown = cited
        for layout in (self._rows, self._flow):
            clear(layout)
        for each in cited:
            icon, action = self._icon_of(each.kind), partial(self._open, each)
            # A label with no date does not tell one from another.
            caption = one_line(each.label, 64) if "," in each.label else one_line(each.excerpt, 40)
            widget = (
                ResultRow(icon, each.label, one_line(each.excerpt, 420), action)
                if as_rows
                else chip(caption, caption, icon, action, None)
            )
            (self._rows if as_rows else self._flow).addWidget(widget)
            widget.show()
        self.setVisible(bool(cited))
