"""The Journal page: an overview on the left, and a box to write in above all that was written."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from assistant.base.clock import now
from assistant.base.events import Changed
from assistant.base.text import capitalised, one_line
from assistant.core.files.dates import YEARS
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.browsing import Anniversary, Browsing, Choice, Stretch, Tag
from assistant.features.journal.entries import Entries
from assistant.features.journal.events import CAPTURE_ACTION, JOURNAL_TOPIC
from assistant.features.journal.evidence import JournalPlace
from assistant.features.journal.reviews import Reviews
from assistant.features.journal.views.blocks import Blocks, Photos, day_title
from assistant.features.journal.views.feed import Block, Feed
from assistant.features.journal.views.overview import JournalOverview, Surroundings, surroundings_of
from assistant.features.journal.views.spotlight import Spotlight
from assistant.features.journal.views.unsent import UnsentSaver
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.chat.composer import Composer
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice, empty_state
from assistant.ui.widgets.editing import is_editing
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, scrolling, shortcut
from assistant.ui.widgets.results import ResultRow

ENTRIES_AT_FIRST = 8
ENTRIES_MORE = 12
NEAR_THE_END = 400  # pixels, from which more entries are read
BOX_LINES = (5, 20)
RELOAD_PAUSE_MS = 300  # background work comes in bursts
FOR_TODAY = "What is on your mind?"
FOR_THAT_DAY = "Add to this day."


class _Shown(Struct, frozen=True):
    """All that the page reads from the core in order to draw itself."""

    day: date
    choice: Choice | None
    stretch: Stretch
    photos: Photos
    anniversaries: list[Anniversary]
    surroundings: Surroundings


def _today() -> date:
    return now().astimezone().date()


class JournalPage(QWidget):
    """Takes new entries, and shows the journal back from the open day, or the entries that have one thing."""

    def __init__(self, shell: Shell, entries: Entries, reviews: Reviews, browsing: Browsing) -> None:
        super().__init__()
        self._shell = shell
        self._bridge = shell.bridge
        self._entries = entries
        self._browsing = browsing
        self._reading = RepeatedRequest(shell.bridge)
        self._day = _today()
        self._is_another_day = False  # than today was when it was opened; midnight may have passed since
        self._box_day: date | None = None  # what the box writes to, if not today; it stays with a begun text
        self._choice: Choice | None = None
        self._entry_count = ENTRIES_AT_FIRST
        self._has_more = False
        self._wanted: JournalPlace | None = None  # what a search or a review has led to
        self._spotlight: Spotlight | None = None

        self._overview = self._new_overview()
        self._title = label(kind="title", wrap=False)
        self._today_button = Button("Today", lambda: self._go_to(_today()), "link")
        self._all_button = Button("All entries", lambda: self._go_to(self._day), "link")
        self._save_button = Button("Save the entry", self._add, "link", keys="Enter")
        self._box = self._new_box()
        self._box_card = self._new_box_card()
        self._notice = Notice()
        self._blocks = self._new_blocks(reviews)
        self._feed = Feed()
        self._area = self._new_area()
        self.setLayout(row(self._overview, self._area, gap=0, grow=self._area))
        self.setFocusProxy(self._box)
        self._add_shortcuts()

        self._reloading = QTimer(self, singleShot=True, interval=RELOAD_PAUSE_MS)
        self._reloading.timeout.connect(self._load)
        self._bridge.announced.connect(self._on_event)

    def _new_overview(self) -> JournalOverview:
        overview = JournalOverview()
        overview.day_picked.connect(self._go_to)
        overview.month_stepped.connect(self._step_months)
        overview.thing_picked.connect(self._choose)
        overview.import_requested.connect(self._import)
        return overview

    def _new_box(self) -> Composer:
        box = Composer(lines=BOX_LINES)
        box.setAccessibleName("New entry")
        box.setPlaceholderText(FOR_TODAY)
        box.textChanged.connect(self._aim_box)
        box.submitted.connect(self._add)
        box.files_given.connect(self._shell.importing.take)
        UnsentSaver(box, self._shell, self._entries, self._earlier_day)
        return box

    def _new_box_card(self) -> QWidget:
        hint = label("Shift+Enter begins a new line.", "small", wrap=False)
        below = row(hint, STRETCH, self._save_button)
        return frame(column(self._box, below, gap=0, margins=(12, 12, 8, 6)), "card")

    def _new_blocks(self, reviews: Reviews) -> Blocks:
        blocks = Blocks(self._bridge, self._entries, reviews, self._notice)
        blocks.edit_ended.connect(self._after_edit)
        blocks.place_picked.connect(self.show_item)
        blocks.choice_picked.connect(self._choose)
        return blocks

    def _new_area(self) -> QScrollArea:
        heading = row(self._title, STRETCH, self._all_button, self._today_button)
        area = scrolling(
            column(heading, self._box_card, self._notice, self._feed, STRETCH, gap=16, margins=24)
        )
        area.verticalScrollBar().valueChanged.connect(self._read_on_near_the_end)
        return area

    def _add_shortcuts(self) -> None:
        shortcut("Ctrl+N", self, self._begin_entry)
        shortcut("Ctrl+I", self, self._import)
        shortcut("Alt+Left", self, partial(self._step_days, -1))
        shortcut("Alt+Right", self, partial(self._step_days, 1))

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def show_item(self, place: JournalPlace) -> None:
        """Opens the place's day, and scrolls to its entry or review."""
        self._go_to(place.day, wanted=place)

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(JOURNAL_TOPIC) and not self._reloading.isActive():
            self._reloading.start()

    def _step_days(self, step: int) -> None:
        self._go_to(self._day + timedelta(days=step))

    def _step_months(self, step: int) -> None:
        """Goes to the month's last day, from which the page reads back through it."""
        middle_of_the_next = self._day.replace(day=15) + timedelta(days=30 * (step + 1))
        last_day = middle_of_the_next.replace(day=1) - timedelta(days=1)
        self._go_to(_today() if last_day.replace(day=1) == _today().replace(day=1) else last_day)

    def _choose(self, choice: Choice) -> None:
        self._go_to(self._day, choice=choice)

    def _go_to(self, day: date, *, choice: Choice | None = None, wanted: JournalPlace | None = None) -> None:
        if is_editing(self):
            self._notice.inform("Save or cancel your change first.")
            return
        if day.year not in YEARS:
            return
        self._day = day
        self._is_another_day = day != _today()
        self._aim_box()
        self._choice = choice
        self._wanted = wanted
        if self._spotlight:
            self._spotlight.end()
            self._spotlight = None
        self._entry_count = ENTRIES_AT_FIRST
        self._has_more = False
        self._area.verticalScrollBar().setValue(0)
        self._load()

    def _read_on_near_the_end(self, position: int) -> None:
        if position >= self._area.verticalScrollBar().maximum() - NEAR_THE_END:
            self._read_on()

    def _read_on(self) -> None:
        if self._has_more:
            self._has_more = False  # until they have come
            self._entry_count += ENTRIES_MORE
            self._load()

    def _import(self) -> None:
        self._shell.importing.choose()

    def _begin_entry(self) -> None:
        if self._choice:
            self._go_to(self._day)
        self._box_card.show()
        self._area.verticalScrollBar().setValue(0)
        self._box.setFocus()

    def _aim_box(self) -> None:
        """An empty box writes to the open day. Looking something up does not move what has been begun."""
        if self._box.document().isEmpty():
            self._box_day = self._day if self._is_another_day else None
        self._box.setPlaceholderText(FOR_THAT_DAY if self._box_day else FOR_TODAY)
        its_day = day_title(self._box_day) if self._box_day else "today"
        self._save_button.relabel(
            f"Save under {its_day}" if self._box_day or self._is_another_day else "Save the entry"
        )

    def _earlier_day(self) -> date | None:
        return self._box_day if self._box_day and self._box_day < _today() else None

    def _add(self) -> None:
        text = self._box.text()
        if not text.strip():
            return

        def not_saved(message: str) -> None:
            self._box.insert_text(text)
            self._notice.fail(message)

        saving = self._entries.add(text, day=self._box_day)
        self._box.reset()
        self._notice.inform(help_line_for(text))
        self._bridge.run(saving, lambda entry: self._go_to(entry.local_date), not_saved)

    def _after_edit(self) -> None:
        self._notice.dismiss()
        self._load()
        self._box.setFocus()

    def _load(self) -> None:
        reading = self._read(self._day, self._choice, self._entry_count, self._wanted)
        self._reading.run(reading, self._show, self._notice.fail)

    async def _read(
        self, day: date, choice: Choice | None, count: int, wanted: JournalPlace | None
    ) -> _Shown:
        if choice:
            stretch = await self._browsing.having(choice, count)
        else:
            stretch = await self._browsing.back_from(day, count, wanted.entry_id if wanted else None)
        return _Shown(
            day,
            choice,
            stretch,
            await self._entries.photos([listed.entry.id for listed in stretch.entries]),
            [] if choice else await self._browsing.anniversaries(day),
            await surroundings_of(day, self._entries, self._browsing),
        )

    def _show(self, shown: _Shown) -> None:
        if is_editing(self):
            return
        self._title.setText(_title_of(shown.choice) if shown.choice else day_title(shown.day))
        self._today_button.setVisible(not shown.choice and shown.day != _today())
        self._all_button.setVisible(bool(shown.choice))
        self._box_card.setVisible(not shown.choice)
        self._overview.display(shown.day, shown.surroundings)
        self._has_more = shown.stretch.has_more
        self._entry_count = max(self._entry_count, len(shown.stretch.entries))
        self._feed.display(list(self._blocks_of(shown)))
        wanted_card = self._feed.widget_of(self._wanted)
        if wanted_card and self._spotlight is None:
            self._spotlight = Spotlight(wanted_card, self._area)

    def _blocks_of(self, shown: _Shown) -> Iterator[Block]:
        for anniversary in shown.anniversaries:
            key = ("anniversary", anniversary.entry.id)
            yield Block(
                key, (anniversary.ago, anniversary.quote), partial(self._anniversary_row, anniversary)
            )
        yield from self._blocks.of(
            shown.stretch, shown.photos, None if shown.choice else shown.day, self._wanted
        )
        if shown.stretch.has_more:
            yield Block("more", None, partial(Button, "Show earlier entries", self._read_on, "link"))
        elif not shown.surroundings.stats.entries:
            yield Block("welcome", None, self._welcome)
        elif not shown.stretch.entries:
            nothing = "No entry has this." if shown.choice else "Nothing was written up to this day."
            yield Block("nothing", nothing, partial(label, nothing, "muted"))

    def _anniversary_row(self, anniversary: Anniversary) -> QWidget:
        open_entry = partial(self.show_item, JournalPlace(anniversary.entry.local_date, anniversary.entry.id))
        about = f"On this day, {anniversary.ago.lower()}"
        return ResultRow("clock", about, one_line(anniversary.quote, 200), open_entry)

    def _welcome(self) -> QWidget:
        keys = self._shell.keys_for(CAPTURE_ACTION)
        anywhere = f", or press {keys} in any application" if keys else ""
        invitation = f"Write above{anywhere}. Each week then gets a review of what mattered in it."
        bring_in = Button("Import jrnl, Day One or Markdown", self._import)
        return empty_state("book", "Your journal", label(invitation, "muted"), bring_in)


def _title_of(choice: Choice) -> str:
    name = one_line(choice.label, 40)
    return f"#{name}" if isinstance(choice, Tag) else capitalised(name)
