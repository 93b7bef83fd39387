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

MAX_LABEL = 64
MAX_EXCERPT_IN_CHIP = 40
MAX_EXCERPT_IN_ROW = 420


class Citations(QWidget):
    """Lists the items that a turn cited."""

    def __init__(self, open_item: Callable[[Citation], object], icon_of: Callable[[str], str]) -> None:
        super().__init__()
        self._open = open_item
        self._icon_of = icon_of
        self._shown: Sequence[Citation] = ()
        self._flow = Flow()
        self._rows = column(gap=0)
        self.setLayout(column(self._rows, self._flow, gap=0))

    def display(self, cited: Sequence[Citation], *, as_rows: bool) -> None:
        quoted = [citation for citation in cited if citation.excerpt]
        if quoted == self._shown:
            return
        self._shown = quoted
        clear(self._rows)
        clear(self._flow)
        layout = self._rows if as_rows else self._flow
        for citation in quoted:
            widget = self._row(citation) if as_rows else self._chip(citation)
            layout.addWidget(widget)
            widget.show()
        self.setVisible(bool(quoted))

    def _row(self, citation: Citation) -> QWidget:
        excerpt = one_line(citation.excerpt, MAX_EXCERPT_IN_ROW)
        return ResultRow(self._icon_of(citation.kind), citation.label, excerpt, partial(self._open, citation))

    def _chip(self, citation: Citation) -> QWidget:
        has_date = "," in citation.label  # a label with none does not tell one item from another
        if has_date:
            caption = one_line(citation.label, MAX_LABEL)
        else:
            caption = one_line(citation.excerpt, MAX_EXCERPT_IN_CHIP)
        return chip(caption, caption, self._icon_of(citation.kind), partial(self._open, citation), None)
