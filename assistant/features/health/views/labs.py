"""A lab report, grouped by body system. Nothing is coloured or marked: that would be a verdict."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from assistant.base.text import count_text, one_line
from assistant.features.health.labs.markers import by_system, marker_of
from assistant.features.health.labs.reports import DISCLAIMER, title_of
from assistant.features.health.labs.results import PrintedResult
from assistant.features.health.labs.tables import LabReport, LabResult
from assistant.ui.live import card
from assistant.ui.settings.fields import ComboBox
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row

VALUE_WIDTH, RANGE_WIDTH = 168, 160
WARNING = (
    "It goes from the backups too, and cannot be brought back. A chat that showed it keeps what it showed."
)


def _cell(text: str, kind: str, width: int) -> QLabel:
    cell = label(text, kind)
    cell.setFixedWidth(width)
    cell.setAlignment(Qt.AlignmentFlag.AlignTop)
    return cell


def heading_row(system: str) -> QWidget:
    name = label(system, "heading")
    return frame(
        row(
            name,
            _cell("Result", "small", VALUE_WIDTH),
            _cell("The lab's range", "small", RANGE_WIDTH),
            grow=name,
        )
    )


def result_row(result: PrintedResult | LabResult, *before: QWidget, with_note: bool = True) -> QWidget:
    marker, name = marker_of(result.name) if with_note else None, label(result.name)
    name.setMinimumWidth(1)
    words = column(name, *([label(marker.note, "small")] if marker else []), gap=0)
    value = _cell(f"{result.value} {result.unit}".strip(), "strong", VALUE_WIDTH)
    return frame(
        row(
            *before,
            words,
            value,
            _cell(result.reference_range or "None given", "muted", RANGE_WIDTH),
            grow=words,
        )
    )


class LabReportsView(QWidget):
    def __init__(self, reports: Sequence[LabReport], erase: Callable[[LabReport], object]) -> None:
        super().__init__()
        self._reports, self._erase, self._choice, self._cards = reports, erase, ComboBox(), column(gap=16)
        self._choice.setAccessibleName("Report")
        self._choice.setMinimumWidth(280)
        for each in reports:
            name = title_of(each.taken_on) if each.taken_on else f"{one_line(each.file_name, 30)}, no date"
            self._choice.addItem(f"{name} · {count_text(len(each.results), 'result')}")
        self._choice.currentIndexChanged.connect(self._fill)
        top = row(self._choice, STRETCH, Button("Delete this report", self._ask, "icon", "trash"))
        self.setLayout(column(top, label(DISCLAIMER, "muted"), self._cards, gap=16))
        self._fill()

    def _fill(self) -> None:
        clear(self._cards)
        for system, results in by_system(self._reports[self._choice.currentIndex()].results).items():
            self._cards.addWidget(card(heading_row(system), *map(result_row, results)))

    def _ask(self) -> None:
        report = self._reports[self._choice.currentIndex()]
        ask_before(self.window(), "Delete this report?", WARNING, "Delete", lambda: self._erase(report))
