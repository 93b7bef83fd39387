"""What was read from a lab report, to be checked against it before anything is saved."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, one_line
from assistant.core.files.cells import BadCell, Times
from assistant.features.health.labs.markers import by_system
from assistant.features.health.labs.reading import ParsedReport
from assistant.features.health.labs.reports import by_day, title_of
from assistant.features.health.labs.results import PrintedResult
from assistant.features.health.views.labs import heading_row, result_row
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import (
    STRETCH,
    column,
    fit_on_screen,
    label,
    row,
    scrolling,
    shortcut,
    show_text,
)

LISTED = 400
ABOUT = "Compare this with the report, and untick what was misread. Nothing is saved yet."


class LabPreview(QDialog):
    def __init__(
        self, parent: QWidget, found: ParsedReport, answer: Callable[[ParsedReport | None], object]
    ) -> None:
        super().__init__(parent)
        self._found = found
        self._confirmed: ParsedReport | None = None
        self._ticks: dict[PrintedResult, QCheckBox] = {}
        self._days = by_day(found)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Check the lab report")
        self._date, self._problem = QLineEdit(placeholderText="Year-month-day"), label()
        self._date.setAccessibleName("Date of the sample")
        self._date.setFixedWidth(136)
        self._date.setText(str(next(iter(self._days)) or "") if len(self._days) == 1 else "")
        self._date.returnPressed.connect(self._confirm)
        self._asks_date = len(self._days) == 1 or None in self._days
        self._save = Button("", self._confirm, "primary", keys="Ctrl+Return")
        dating = [
            row(
                label("Date of the sample", wrap=False),
                self._date,
                self._problem,
                STRETCH,
                grow=self._problem,
            )
        ]
        listing = scrolling(column(*self._rows(), STRETCH, margins=(0, 0, 8, 0)))
        self.setLayout(
            column(
                column(label(one_line(found.file_name, 70), "heading"), label(ABOUT, "muted"), gap=4),
                *(dating if self._asks_date else []),
                listing,
                row(STRETCH, Button("Cancel", self.reject), self._save),
                gap=16,
                margins=24,
                grow=listing,
            )
        )
        show_text(
            self._problem,
            found.date_problem and f"{found.date_problem} Type the date, or leave it empty.",
            "small",
        )
        self._count()
        shortcut("Ctrl+Return", self, self._save.click)
        self.finished.connect(lambda: answer(self._confirmed))
        fit_on_screen(self, 720, 600)

    def _rows(self) -> list[QWidget]:
        rows: list[QWidget] = []
        for day, of_day in self._days.items():
            for system, results in by_system(of_day).items() if len(self._ticks) < LISTED else ():
                rows.append(heading_row(system if len(self._days) == 1 else f"{title_of(day)} · {system}"))
                for each in results[: LISTED - len(self._ticks)]:
                    tick = self._ticks[each] = QCheckBox()
                    tick.setChecked(True)
                    tick.setAccessibleName(f"Save {each.name}")
                    tick.toggled.connect(self._count)
                    rows.append(result_row(each, tick, with_note=False))
        if more := len(self._found.results) - len(self._ticks):
            rows.append(label(f"And {more:,} more, which are saved too.", "muted"))
        return rows + [label(f"Not read: {where}. {why}", "small") for where, why in self._found.skipped[:50]]

    def _chosen(self) -> list[PrintedResult]:
        return [
            each for each in self._found.results if each not in self._ticks or self._ticks[each].isChecked()
        ]

    def _count(self) -> None:
        self._save.relabel(f"Save {count_text(len(self._chosen()), 'result')}")
        self._save.setEnabled(bool(self._chosen()))

    def _confirm(self) -> None:
        found, typed = replace(self._found, results=self._chosen()), self._date.text().strip()
        try:
            if self._asks_date:
                whole = self._found.dated(Times([typed]).of(typed).date() if typed else None)
                pairs = zip(self._found.results, whole.results, strict=True)
                found = replace(whole, results=[dated for each, dated in pairs if each in found.results])
        except (BadCell, InvalidInput):
            show_text(self._problem, f"Type it with the year first, like {now():%Y-%m-%d}.", "error")
            return
        self._confirmed = found if found.results else None
        self.accept()
