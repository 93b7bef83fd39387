"""A calendar with mood and recurring signals on the left; a day's entries and reviews on the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from assistant.base.clock import date_text, now
from assistant.base.events import Changed
from assistant.base.text import count_text, one_line
from assistant.core.files.dates import YEARS
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.entries import Listed, Stats
from assistant.features.journal.entry_card import EntryCard
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.journal.feature import JOURNAL, Journal
from assistant.features.journal.month import CHART_DAYS, Month, MoodChart, Moods
from assistant.features.journal.photos import Album
from assistant.features.journal.searchable import Place
from assistant.features.journal.tables import DailyReview, Photo, WeeklyReview
from assistant.features.journal.tools import stats_text
from assistant.features.journal.unsent import Unsent
from assistant.features.journal.wording import signal_name
from assistant.ui.chat.composer import Composer
from assistant.ui.chat.text_views import MarkdownView
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon, Notice, empty_state
from assistant.ui.widgets.editing import is_editing
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut

ENTRIES_AT_ONCE = 8
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class _View:
    day: date
    entries: list[Listed]
    photos: dict[int, list[Photo]]
    moods: Moods
    recurring: Sequence[tuple[str, str | None, int]]
    reviews: tuple[DailyReview | None, WeeklyReview | None]
    stats: Stats
    latest: date | None


def _chart_end(day: date) -> date:
    return min(day + _DAY * (6 - day.weekday()), max(now().astimezone().date(), day))


class JournalPage(QWidget):
    def __init__(self, shell: Shell, journal: Journal) -> None:
        super().__init__()
        self._shell, self._bridge, self._journal = shell, shell.bridge, journal
        self._place, self._limit = Place(now().astimezone().date()), ENTRIES_AT_ONCE
        self._album = Album(shell.bridge, journal.entries)
        self._wanted: Place | None = None  # to scroll to
        self._month, self._chart, self._recurring = Month(), MoodChart(), column(gap=4)
        self._month_name, self._stats = label(kind="strong", wrap=False), label(kind="small")
        self._month.picked.connect(self._go)
        months = (
            Button(name, partial(self._go_months, step), "icon", icon)
            for name, step, icon in (("The month before", -1, "left"), ("The month after", 1, "right"))
        )
        self._trends = frame(column(label("Mood", "strong"), self._chart, 8, self._recurring))
        bring_in = Button("Import…", self._import, "link", "download")
        side = column(
            row(self._month_name, STRETCH, *months, gap=0),
            self._month,
            self._trends,
            STRETCH,
            self._stats,
            row(bring_in, STRETCH),
            margins=16,
        )
        left = frame(row(scrolling(side)), "column")
        left.setFixedWidth(268)
        self._title, self._box, self._notice, self._cards = (
            label(kind="title", wrap=False),
            Composer(),
            Notice(),
            column(gap=12),
        )
        self._box.setAccessibleName("New entry")
        self._box.setPlaceholderText("What is on your mind? Enter saves it.")
        self._box.submitted.connect(self._add)
        Unsent(self._box, shell, journal.entries)
        self._box.files_given.connect(shell.importing.take)
        self._today = Button("Today", lambda: self._go(now().astimezone().date()), "link")
        box = frame(row(self._box, margins=(12, 8, 12, 8)), "card")
        self._scroll = scrolling(
            column(
                row(self._title, STRETCH, self._today),
                box,
                self._notice,
                self._cards,
                STRETCH,
                gap=16,
                margins=24,
            )
        )
        self.setLayout(row(left, self._scroll, gap=0, grow=self._scroll))
        self.setFocusProxy(self._box)
        self._reloading = QTimer(self, singleShot=True, interval=300)  # background work comes in bursts
        self._reloading.timeout.connect(self._load)
        shortcut("Ctrl+N", self, self._box.setFocus)
        shortcut("Ctrl+I", self, self._import)
        shortcut("Alt+Left", self, lambda: self._go(self._place.day - _DAY))
        shortcut("Alt+Right", self, lambda: self._go(self._place.day + _DAY))
        self._bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(JOURNAL_TOPIC) and not self._reloading.isActive():
            self._reloading.start()

    def show_item(self, place: Place) -> None:
        self._place, self._wanted, self._limit = place, place, ENTRIES_AT_ONCE
        self._load()

    def _go(self, day: date) -> None:
        if is_editing(self):
            self._notice.inform("Save or cancel your change first.")
        elif day.year in YEARS:
            self._place, self._limit = Place(day), ENTRIES_AT_ONCE
            self._load()

    def _go_months(self, step: int) -> None:
        self._go((self._place.day.replace(day=15) + 30 * _DAY * step).replace(day=1))

    def _import(self) -> None:
        self._shell.importing.choose()

    def _add(self) -> None:
        def not_saved(message: str) -> None:
            self._box.insert_text(text)
            self._notice.fail(message)

        if (text := self._box.text()).strip():
            self._box.reset()
            self._notice.inform(help_line_for(text))
            self._bridge.run(
                self._journal.entries.add(text), lambda entry: self._go(entry.local_date), not_saved
            )

    def _load(self) -> None:
        self._bridge.run(self._read(self._place.day), self._show, self._notice.fail)

    async def _read(self, day: date) -> _View:
        entries, reviews, last = self._journal.entries, self._journal.reviews, _chart_end(day)
        of_day = await entries.all(day)
        return _View(
            day,
            of_day,
            await entries.photos([entry.id for entry, _ in of_day]),
            await entries.moods(day - 45 * _DAY, day + 45 * _DAY),
            await entries.recurring(last - (CHART_DAYS - 1) * _DAY, last),
            (await reviews.of_day(day), await reviews.of_week(day)),
            await entries.stats(),
            await entries.latest_day(),
        )

    def _show(self, view: _View) -> None:
        if view.day != self._place.day or is_editing(self):
            return
        self._title.setText(date_text(view.day, with_year=view.day.year != now().astimezone().year))
        self._today.setVisible(view.day != now().astimezone().date())
        self._show_side(view)
        clear(self._cards)
        self._album.keep_only(photo for photos in view.photos.values() for photo in photos)
        cards: dict[Place, QWidget] = {}
        ids = [entry.id for entry, _ in view.entries]
        self._limit = max(
            self._limit, ids.index(self._place.entry_id) + 1 if self._place.entry_id in ids else 0
        )
        for each in view.entries[: self._limit]:
            cards[Place(view.day, each[0].id)] = self._entry_card(each, view.photos[each[0].id])
        if (hidden := len(ids) - self._limit) > 0:
            cards[Place(view.day, 0)] = Button(f"Show {hidden:,} more", self._show_more, "link")
        if not ids:
            cards[Place(view.day, 0)] = self._nothing(view)
        for is_week, review in enumerate(view.reviews):
            if review:
                cards[Place(view.day, is_week=bool(is_week))] = self._review_card(review)
        for card in cards.values():
            self._cards.addWidget(card)
        wanted, self._wanted = self._wanted and cards.get(self._wanted), None
        if wanted:
            wanted.setProperty("kind", "asking")
            QTimer.singleShot(50, wanted, lambda: self._scroll.verticalScrollBar().setValue(wanted.y() - 160))

    def _show_side(self, view: _View) -> None:
        self._month_name.setText(date_text(view.day).split(" ", 2)[2])
        self._month.display(view.day, view.moods)
        self._chart.display(_chart_end(view.day), view.moods)
        self._trends.setVisible(bool(view.moods))
        self._stats.setText(stats_text(view.stats) if view.stats.entries else "")
        clear(self._recurring)
        if view.recurring:
            self._recurring.addWidget(label("Recurring", "strong"))
        for name, status, days in view.recurring:
            name = one_line(signal_name({"label": name, "status": status}), 24)
            words = (
                label(name[0].upper() + name[1:], wrap=False),
                STRETCH,
                label(count_text(days, "day"), "small", wrap=False),
            )
            self._recurring.addWidget(frame(row(*words)))

    def _show_more(self) -> None:
        self._limit *= 3
        self._load()

    def _nothing(self, view: _View) -> QWidget:
        if latest := view.latest:
            go = Button(f"Go to {date_text(latest)}", partial(self._go, latest), "link")
            return frame(row(label("Nothing was written on this day.", "muted", wrap=False), go, STRETCH))
        keys = self._shell.keys_for(JOURNAL)
        anywhere = f", or press {keys} in any application" if keys else ""
        text = label(
            f"Write above{anywhere}. Each day and week then gets a review in your own words.", "muted"
        )
        return empty_state(
            "book", "Your journal", text, Button("Import jrnl, Day One or Markdown", self._import)
        )

    def _entry_card(self, listed: Listed, photos: Sequence[Photo]) -> QWidget:
        strip = self._album.strip_of(photos) if photos else None
        card = EntryCard(self._bridge, self._journal.entries, listed, strip, self._notice)
        card.edit_ended.connect(self._notice.dismiss)
        card.edit_ended.connect(self._load)
        card.edit_ended.connect(self._box.setFocus)
        return card

    def _review_card(self, review: DailyReview | WeeklyReview) -> QWidget:
        is_week, text = isinstance(review, WeeklyReview), MarkdownView()
        text.show_markdown(review.review_text)
        if is_week:  # what other features add takes longer
            in_full = self._journal.reviews.in_full(review)
            self._bridge.run(in_full, lambda found: text.show_markdown(found[0]) if isValid(text) else None)
        title = label("The week in review" if is_week else "The day in review", "heading", wrap=False)
        top = row(Icon("calendar" if is_week else "sun", "accent", 20), title, STRETCH)
        return frame(
            column(top, text, label(f"Read by: {review.model or 'nothing yet'}", "small"), margins=16),
            "surface",
        )
