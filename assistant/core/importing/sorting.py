"""The files at a path, while the importers take theirs. What none takes is named, with a cause."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import PICTURES, RECORDINGS, Bundle, Member
from assistant.core.files.sheets import WORKBOOKS
from assistant.core.importing.report import Progress

PROGRESS_SECONDS = 0.5
CALENDAR = ".ics"


class Sorting:
    """Keeps track of which files an importer has taken, and of why the others were not."""

    def __init__(self, bundle: Bundle, progress: Progress) -> None:
        self.bundle = bundle
        self.taken: dict[str, Category] = {}  # by name
        self.set_aside: set[str] = set()  # claimed for a later importer
        self.causes: dict[str, str] = {}  # why a file is not imported, where an importer has said so
        self.remarks: list[str] = []  # for the report
        self.resources = ExitStack()  # they are closed once all is stored
        self.is_stopped = False
        self._progress = progress

    def files(self, *suffixes: str) -> Iterator[Member]:
        """Those that are still to be had. A file that the user named is offered whatever its suffix."""
        free = (
            it for it in self.bundle.members if it.name not in self.taken and it.name not in self.set_aside
        )
        return self.each(
            [it for it in free if self.bundle.is_single or not suffixes or it.suffix in suffixes]
        )

    def each(self, members: Sequence[Member]) -> Iterator[Member]:
        """Shows the progress of a pass that takes a while, and ends it once the user has stopped."""
        next_report = time.monotonic() + PROGRESS_SECONDS
        for number, member in enumerate(members):
            self.go_on()
            if time.monotonic() > next_report:
                self._progress(number, len(members))
                next_report = time.monotonic() + PROGRESS_SECONDS
            yield member

    def go_on(self) -> None:
        """Ends a thread's reading once the user has stopped the import."""
        if self.is_stopped:
            raise asyncio.CancelledError

    def take(self, member: Member, category: Category) -> None:
        self.taken[member.name] = category
        self.causes.pop(member.name, None)

    def refuse(self, member: Member, category: Category, why: str) -> None:
        """It is of this importer's kind, so no other gets it."""
        self.taken[member.name] = category
        self.causes[member.name] = why

    def doubt(self, member: Member, why: str) -> None:
        """The cause to give, should no other importer take it."""
        self.causes[member.name] = why

    @contextmanager
    def looking_at(self, member: Member) -> Iterator[None]:
        """A file that cannot be read stops no other."""
        try:
            yield
        except InvalidInput as cause:
            self.causes[member.name] = str(cause)

    def left_over(self) -> list[tuple[str, str]]:
        left = (it for it in self.bundle.members if it.name in self.causes or it.name not in self.taken)
        return [*self.bundle.skipped, *((it.name, self.causes.get(it.name) or _unread(it)) for it in left)]

    def forget_files(self) -> None:
        """Once all are sorted, so that saving a large folder takes no more memory than reading it did."""
        self.bundle.members.clear()
        self.taken.clear()
        self.set_aside.clear()


def has_a_plain_cause(member: Member) -> bool:
    """Whether why it is not imported says more than a list of what can be."""
    return not member.size or member.suffix == CALENDAR


def _unread(member: Member) -> str:
    if member.suffix in PICTURES:
        return "It is a picture that belongs to no journal entry."
    if member.suffix in RECORDINGS:
        return "Sound and video in a folder are not imported. By itself, a recording becomes a meeting."
    if member.suffix == CALENDAR:
        return "It is a calendar. Add it in Settings, under Calendar, or with `assistant calendar add`."
    if member.suffix in (".csv", ".tsv", *WORKBOOKS):
        return "It is a table whose columns are of no known export."
    return "It is of no kind that can be imported." if member.size else "It is empty."
