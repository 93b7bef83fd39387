"""Shows a lab report, grouped by body system. Nothing is coloured or marked: that would be a verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from assistant.base.text import count_text, one_line
from assistant.features.health.labs.markers import by_system, marker_of
from assistant.features.health.labs.results import PrintedResult
from assistant.features.health.labs.tables import LabReport, LabResult
from assistant.features.health.labs.wording import DISCLAIMER, title_of, value_with_unit
from assistant.ui.live import card
from assistant.ui.settings.fields import ComboBox
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row

VALUE_WIDTH = 168
RANGE_WIDTH = 160
WARNING = (
    "It goes from the backups too, and cannot be brought back. A chat that showed it keeps what it showed."
)


class LabReportsView(QWidget):
    """Shows the chosen one of the stored reports, and offers to delete it."""

    def __init__(self, reports: Sequence[LabReport], erase: Callable[[LabReport], object]) -> None:
        super().__init__()
        self._reports = reports
        self._erase = erase
        self._cards = column(gap=16)
        self._choice = ComboBox()
        self._choice.setAccessibleName("Report")
        self._choice.setMinimumWidth(280)
        for report in reports:
            self._choice.addItem(_name_of(report))
        self._choice.currentIndexChanged.connect(self._show_chosen)
        top = row(self._choice, STRETCH, Button("Delete this report", self._ask_to_delete, "icon", "trash"))
        self.setLayout(column(top, label(DISCLAIMER, "muted"), self._cards, gap=16))
        self._show_chosen()

    def _chosen(self) -> LabReport:
        return self._reports[self._choice.currentIndex()]

    def _show_chosen(self) -> None:
        clear(self._cards)
        for system, results in by_system(self._chosen().results).items():
            self._cards.addWidget(card(heading_row(system), *map(result_row, results)))

    def _ask_to_delete(self) -> None:
        delete = partial(self._erase, self._chosen())
        ask_before(self.window(), "Delete this report?", WARNING, "Delete", delete)


def heading_row(heading: str) -> QWidget:
    """The heading of a group of results, with the names of their columns."""
    name = label(heading, "heading")
    value = _cell("Result", "small", VALUE_WIDTH)
    reference = _cell("The lab's range", "small", RANGE_WIDTH)
    return frame(row(name, value, reference, grow=name))


def result_row(result: PrintedResult | LabResult, *before: QWidget, with_note: bool = True) -> QWidget:
    """One result, after the widgets `before`. Its note says what the marker is."""
    name = label(result.name)
    name.setMinimumWidth(1)  # so that a long name does not widen the window
    words = column(name, gap=0)
    if with_note and (marker := marker_of(result.name)):
        words.addWidget(label(marker.note, "small"))
    value = _cell(value_with_unit(result), "strong", VALUE_WIDTH)
    reference = _cell(result.reference_range or "None given", "muted", RANGE_WIDTH)
    return frame(row(*before, words, value, reference, grow=words))


def _name_of(report: LabReport) -> str:
    title = title_of(report.taken_on) if report.taken_on else f"{one_line(report.file_name, 30)}, no date"
    return f"{title} · {count_text(len(report.results), 'result')}"


def _cell(text: str, kind: str, width: int) -> QLabel:
    cell = label(text, kind)
    cell.setFixedWidth(width)
    cell.setAlignment(Qt.AlignmentFlag.AlignTop)
    return cell
