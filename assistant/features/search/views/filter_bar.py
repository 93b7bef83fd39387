"""The row under the search box that limits a search to a kind, a time or a tag."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

from assistant.base.clock import now
from assistant.core.search.filters import Filters
from assistant.ui.settings.fields import choice
from assistant.ui.widgets.layout import STRETCH, row

LAST_DAYS = {"Last 7 days": 7, "Last 30 days": 30, "Last 12 months": 365}
YEARS_OFFERED = 10


class FilterBar(QWidget):
    """Three drop-down lists. The first choice in each limits nothing."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._kind = choice("Kind", ["Everything"])
        self._time = choice("Time", ["Any time", *_periods()])
        self._tag = choice("Tag", ["Any tag"])
        self.setLayout(row(self._kind, self._time, self._tag, STRETCH))
        self._tag.hide()
        for box in (self._kind, self._time, self._tag):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.currentIndexChanged.connect(lambda _: changed())

    @property
    def filters(self) -> Filters:
        kind = self._kind.currentData()
        days = _periods().get(self._time.currentText())
        return Filters((kind,) if kind else (), days, self._tag.currentData() or "")

    def offer(self, labels_of_kinds: Mapping[str, str], tags: list[str]) -> None:
        _refill(self._kind, labels_of_kinds)
        _refill(self._tag, {tag: f"#{tag}" for tag in tags})
        self._tag.setVisible(self._tag.count() > 1)


def _periods() -> dict[str, tuple[date, date]]:
    today = now().astimezone().date()
    periods = {name: (today - timedelta(days=count - 1), today) for name, count in LAST_DAYS.items()}
    for year in range(today.year, today.year - YEARS_OFFERED, -1):
        periods[str(year)] = (date(year, 1, 1), date(year, 12, 31))
    return periods


def _refill(box: QComboBox, labels: Mapping[str, str]) -> None:
    """Keeps the first choice, and the chosen one where it is still there."""
    chosen = box.currentData()
    with QSignalBlocker(box):
        while box.count() > 1:
            box.removeItem(1)
        for value, label in labels.items():
            box.addItem(label, value)
        box.setCurrentIndex(max(box.findData(chosen), 0))
    if box.currentData() != chosen:
        box.currentIndexChanged.emit(0)
