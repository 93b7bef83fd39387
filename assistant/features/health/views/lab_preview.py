"""Shows what was read from a lab report, to be checked against it before anything is saved."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QLineEdit, QWidget

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, one_line
from assistant.core.files.cells import BadCell, Times
from assistant.features.health.labs.markers import by_system
from assistant.features.health.labs.results import ParsedReport, PrintedResult
from assistant.features.health.labs.wording import title_of
from assistant.features.health.views.labs import heading_row, result_row
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import (
    STRETCH,
    Item,
    column,
    fit_on_screen,
    label,
    row,
    scrolling,
    shortcut,
    show_text,
)

RESULTS_LISTED = 400
SKIPPED_LISTED = 50
ABOUT = "Compare this with the report, and untick what was misread. Nothing is saved yet."


class LabPreview(QDialog):
    """Lets the user untick results and give the date. `answer` gets what is to be saved, or None."""

    def __init__(
        self, parent: QWidget, report: ParsedReport, answer: Callable[[ParsedReport | None], object]
    ) -> None:
        super().__init__(parent)
        self._report = report
        self._days = report.by_day()
        self._asks_date = len(self._days) == 1 or None in self._days
        self._ticks: dict[PrintedResult, QCheckBox] = {}
        self._confirmed: ParsedReport | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Check the lab report")

        self._date = self._build_date_field()
        self._problem = label()
        self._save = Button("", self._confirm, "primary", keys="Ctrl+Return")
        self.setLayout(self._build_layout())
        hint = f"{report.date_problem} Type the date, or leave it empty." if report.date_problem else ""
        show_text(self._problem, hint, "small")
        self._show_count()

        shortcut("Ctrl+Return", self, self._save.click)
        self.finished.connect(lambda: answer(self._confirmed))
        fit_on_screen(self, 720, 600)

    def _build_date_field(self) -> QLineEdit:
        field = QLineEdit(placeholderText="Year-month-day")
        field.setAccessibleName("Date of the sample")
        field.setFixedWidth(136)
        if len(self._days) == 1 and None not in self._days:
            (day,) = self._days
            field.setText(str(day))
        field.returnPressed.connect(self._confirm)
        return field

    def _build_layout(self) -> QLayout:
        heading = label(one_line(self._report.file_name, 70), "heading")
        top: list[Item] = [column(heading, label(ABOUT, "muted"), gap=4)]
        if self._asks_date:
            caption = label("Date of the sample", wrap=False)
            top.append(row(caption, self._date, self._problem, STRETCH, grow=self._problem))
        listing = scrolling(column(*self._rows(), STRETCH, margins=(0, 0, 8, 0)))
        buttons = row(STRETCH, Button("Cancel", self.reject), self._save)
        return column(*top, listing, buttons, gap=16, margins=24, grow=listing)

    def _rows(self) -> list[QWidget]:
        rows = []
        for heading, results in self._groups():
            room = RESULTS_LISTED - len(self._ticks)
            if not room:
                break
            rows.append(heading_row(heading))
            rows += [result_row(result, self._new_tick(result), with_note=False) for result in results[:room]]
        if unlisted := len(self._report.results) - len(self._ticks):
            rows.append(label(f"And {unlisted:,} more, which are saved too.", "muted"))
        for where, why in self._report.skipped[:SKIPPED_LISTED]:
            rows.append(label(f"Not read: {where}. {why}", "small"))
        return rows

    def _groups(self) -> Iterator[tuple[str, list[PrintedResult]]]:
        """The results of each day and body system, with their heading."""
        for day, of_day in self._days.items():
            for system, results in by_system(of_day).items():
                heading = system if len(self._days) == 1 else f"{title_of(day)} · {system}"
                yield heading, results

    def _new_tick(self, result: PrintedResult) -> QCheckBox:
        tick = QCheckBox()
        tick.setChecked(True)
        tick.setAccessibleName(f"Save {result.name}")
        tick.toggled.connect(self._show_count)
        self._ticks[result] = tick
        return tick

    def _is_chosen(self, result: PrintedResult) -> bool:
        return result not in self._ticks or self._ticks[result].isChecked()

    def _show_count(self) -> None:
        chosen = [result for result in self._report.results if self._is_chosen(result)]
        self._save.relabel(f"Save {count_text(len(chosen), 'result')}")
        self._save.setEnabled(bool(chosen))

    def _typed_day(self) -> date | None:
        typed = self._date.text().strip()
        return Times([typed]).of(typed).date() if typed else None

    def _confirm(self) -> None:
        report = self._report
        if self._asks_date:
            try:
                report = report.dated(self._typed_day())  # as a whole: unticking must not change its days
            except (BadCell, InvalidInput):
                show_text(self._problem, f"Type it with the year first, like {now():%Y-%m-%d}.", "error")
                return
        pairs = zip(self._report.results, report.results, strict=True)
        chosen = [dated for listed, dated in pairs if self._is_chosen(listed)]
        self._confirmed = replace(report, results=chosen) if chosen else None
        self.accept()
