"""The Journal page: an overview on the left, and one day's entries and reviews on the right."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from itertools import chain

from msgspec import Struct
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from assistant.base.clock import date_text, now
from assistant.base.events import Changed
from assistant.core.files.dates import YEARS
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.entries import Entries, ListedEntry
from assistant.features.journal.events import CAPTURE_ACTION, JOURNAL_TOPIC
from assistant.features.journal.evidence import JournalPlace
from assistant.features.journal.reviews import FullReview, Reviews
from assistant.features.journal.tables import DailyReview, Photo, Review, WeeklyReview
from assistant.features.journal.views.entry_card import EntryCard
from assistant.features.journal.views.overview import JournalOverview, Surroundings, surroundings_of
from assistant.features.journal.views.photos import Album
from assistant.features.journal.views.spotlight import Spotlight
from assistant.features.journal.views.unsent import UnsentSaver
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.chat.composer import Composer
from assistant.ui.chat.text_views import MarkdownView
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon, Notice, empty_state
from assistant.ui.widgets.editing import is_editing
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut

ENTRIES_AT_FIRST = 8
RELOAD_PAUSE_MS = 300  # background work comes in bursts
FOR_TODAY = "What is on your mind? Enter saves it."
FOR_THAT_DAY = "Add to this day. Enter saves it."


class _JournalDay(Struct, frozen=True):
    """All that the page reads from the core in order to draw one day."""

    day: date
    entries: list[ListedEntry]
    photos: dict[int, list[Photo]]
    day_review: DailyReview | None
    week_review: WeeklyReview | None
    surroundings: Surroundings
    latest_day: date | None  # that has an entry


def _today() -> date:
    return now().astimezone().date()


class JournalPage(QWidget):
    """Takes new entries, and shows the journal one day at a time."""

    def __init__(self, shell: Shell, entries: Entries, reviews: Reviews) -> None:
        super().__init__()
        self._shell = shell
        self._bridge = shell.bridge
        self._entries = entries
        self._reviews = reviews
        self._album = Album(shell.bridge, entries)
        self._reading = RepeatedRequest(shell.bridge)
        self._day = _today()
        self._is_another_day = False  # than today was when it was opened; midnight may have passed since
        self._entry_limit = ENTRIES_AT_FIRST
        self._wanted: JournalPlace | None = None  # to scroll to, once it is drawn

        self._overview = self._new_overview()
        self._title = label(kind="title", wrap=False)
        self._today_button = Button("Today", lambda: self._go_to(_today()), "link")
        self._box = self._new_box()
        self._notice = Notice()
        self._cards = column(gap=12)
        self._day_area = self._new_day_area()
        self.setLayout(row(self._overview, self._day_area, gap=0, grow=self._day_area))
        self.setFocusProxy(self._box)
        self._add_shortcuts()

        self._reloading = QTimer(self, singleShot=True, interval=RELOAD_PAUSE_MS)
        self._reloading.timeout.connect(self._load)
        self._bridge.announced.connect(self._on_event)

    def _new_overview(self) -> JournalOverview:
        overview = JournalOverview()
        overview.day_picked.connect(self._go_to)
        overview.month_stepped.connect(self._step_months)
        overview.import_requested.connect(self._import)
        return overview

    def _new_box(self) -> Composer:
        box = Composer()
        box.setAccessibleName("New entry")
        box.setPlaceholderText(FOR_TODAY)
        box.submitted.connect(self._add)
        box.files_given.connect(self._shell.importing.take)
        UnsentSaver(box, self._shell, self._entries)
        return box

    def _new_day_area(self) -> QScrollArea:
        heading = row(self._title, STRETCH, self._today_button)
        box = frame(row(self._box, margins=(12, 8, 12, 8)), "card")
        return scrolling(column(heading, box, self._notice, self._cards, STRETCH, gap=16, margins=24))

    def _add_shortcuts(self) -> None:
        shortcut("Ctrl+N", self, self._box.setFocus)
        shortcut("Ctrl+I", self, self._import)
        shortcut("Alt+Left", self, partial(self._step_days, -1))
        shortcut("Alt+Right", self, partial(self._step_days, 1))

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def show_item(self, place: JournalPlace) -> None:
        """Opens the place's day, and scrolls to its entry or review."""
        self._open(place.day, wanted=place)

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(JOURNAL_TOPIC) and not self._reloading.isActive():
            self._reloading.start()

    def _step_days(self, step: int) -> None:
        self._go_to(self._day + timedelta(days=step))

    def _step_months(self, step: int) -> None:
        middle_of_that_month = self._day.replace(day=15) + timedelta(days=30 * step)
        self._go_to(middle_of_that_month.replace(day=1))

    def _go_to(self, day: date) -> None:
        if is_editing(self):
            self._notice.inform("Save or cancel your change first.")
        elif day.year in YEARS:
            self._open(day)

    def _open(self, day: date, wanted: JournalPlace | None = None) -> None:
        self._day = day
        self._is_another_day = day != _today()
        self._box.setPlaceholderText(FOR_THAT_DAY if self._is_another_day else FOR_TODAY)
        self._wanted = wanted
        self._entry_limit = ENTRIES_AT_FIRST
        self._load()

    def _show_more(self) -> None:
        self._entry_limit *= 3
        self._load()

    def _import(self) -> None:
        self._shell.importing.choose()

    def _add(self) -> None:
        text = self._box.text()
        if not text.strip():
            return

        def not_saved(message: str) -> None:
            self._box.insert_text(text)
            self._notice.fail(message)

        self._box.reset()
        self._notice.inform(help_line_for(text))
        saving = self._entries.add(text, day=self._day if self._is_another_day else None)
        self._bridge.run(saving, lambda entry: self._go_to(entry.local_date), not_saved)

    def _after_edit(self) -> None:
        self._notice.dismiss()
        self._load()
        self._box.setFocus()

    def _load(self) -> None:
        self._reading.run(self._read(self._day), self._show, self._notice.fail)

    async def _read(self, day: date) -> _JournalDay:
        listing = await self._entries.all(day)
        return _JournalDay(
            day,
            listing,
            await self._entries.photos([listed.entry.id for listed in listing]),
            await self._reviews.of_day(day),
            await self._reviews.of_week(day),
            await surroundings_of(day, self._entries),
            await self._entries.latest_day(),
        )

    def _show(self, shown: _JournalDay) -> None:
        if is_editing(self):
            return
        self._title.setText(date_text(shown.day, with_year=shown.day.year != _today().year))
        self._today_button.setVisible(shown.day != _today())
        self._overview.display(shown.day, shown.surroundings)
        clear(self._cards)
        self._album.keep_only(chain.from_iterable(shown.photos.values()))
        self._show_entries(shown)
        if shown.day_review:
            self._add_card(self._review_card(shown.day_review), JournalPlace(shown.day))
        if shown.week_review:
            self._add_card(self._review_card(shown.week_review), JournalPlace(shown.day, is_week=True))
        self._wanted = None

    def _show_entries(self, shown: _JournalDay) -> None:
        entry_ids = [listed.entry.id for listed in shown.entries]
        if self._wanted and self._wanted.entry_id in entry_ids:
            self._entry_limit = max(self._entry_limit, entry_ids.index(self._wanted.entry_id) + 1)
        for listed in shown.entries[: self._entry_limit]:
            card = self._entry_card(listed, shown.photos[listed.entry.id])
            self._add_card(card, JournalPlace(shown.day, listed.entry.id))
        hidden_count = len(entry_ids) - self._entry_limit
        if hidden_count > 0:
            self._cards.addWidget(Button(f"Show {hidden_count:,} more", self._show_more, "link"))
        if not entry_ids:
            self._cards.addWidget(self._empty_day(shown.latest_day) if shown.latest_day else self._welcome())

    def _add_card(self, card: QWidget, place: JournalPlace) -> None:
        self._cards.addWidget(card)
        if place == self._wanted:
            Spotlight(card, self._day_area)

    def _empty_day(self, latest_day: date) -> QWidget:
        nothing = label("Nothing was written on this day.", "muted", wrap=False)
        go = Button(f"Go to {date_text(latest_day)}", partial(self._go_to, latest_day), "link")
        return frame(row(nothing, go, STRETCH))

    def _welcome(self) -> QWidget:
        keys = self._shell.keys_for(CAPTURE_ACTION)
        anywhere = f", or press {keys} in any application" if keys else ""
        invitation = f"Write above{anywhere}. Each day and week then gets a review in your own words."
        bring_in = Button("Import jrnl, Day One or Markdown", self._import)
        return empty_state("book", "Your journal", label(invitation, "muted"), bring_in)

    def _entry_card(self, listed: ListedEntry, photos: Sequence[Photo]) -> QWidget:
        strip = self._album.strip_of(photos) if photos else None
        card = EntryCard(self._bridge, self._entries, listed, strip, self._notice)
        card.edit_ended.connect(self._after_edit)
        return card

    def _review_card(self, review: Review) -> QWidget:
        text = MarkdownView()
        text.show_markdown(review.review_text)

        def show_in_full(full: FullReview) -> None:
            if isValid(text):
                text.show_markdown(full.markdown)

        is_week = isinstance(review, WeeklyReview)
        if is_week:  # what other features add takes longer
            self._bridge.run(self._reviews.in_full(review), show_in_full)
        icon = Icon("calendar" if is_week else "sun", "accent", 20)
        title = label("The week in review" if is_week else "The day in review", "heading", wrap=False)
        read_by = label(f"Read by: {review.model or 'nothing yet'}", "small")
        return frame(column(row(icon, title, STRETCH), text, read_by, margins=16), "surface")
