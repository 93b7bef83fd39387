"""Collects the rows for one text from every source, and says what it has whenever one of them answers."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from assistant.base.errors import AssistantError
from assistant.base.tasks import Tasks
from assistant.core.launcher.habits import Habits
from assistant.core.launcher.matching import SHORTEST_FORGIVEN, fit_of, spaced, words_of
from assistant.core.launcher.rows import Row

FIRST_ROWS_SECONDS = 0.010  # what comes later joins the rows that show
OVERDUE_SECONDS = 1
PATIENCE_SECONDS = 12  # longer than the first command waits for its model
BY_AN_ALIAS = 0.85  # times the alias's fit


class Progress(Struct, frozen=True):
    """What the sources have given so far."""

    rows: Sequence[Row]
    is_complete: bool
    is_overdue: bool = False  # so those that are missing should hold nothing up


async def as_they_come(asked: Sequence[Awaitable[Sequence[Row]]], tasks: Tasks) -> AsyncIterator[Progress]:
    """The sources are never cancelled, since that would end a worker that the next key needs."""
    running = [tasks.start(_unless_it_fails(each)) for each in asked]
    waiting = set(running)
    if waiting:
        _, waiting = await asyncio.wait(waiting, timeout=FIRST_ROWS_SECONDS)
    began = time.monotonic()
    while waiting and (waited := time.monotonic() - began) < PATIENCE_SECONDS:
        is_overdue = waited >= OVERDUE_SECONDS
        yield Progress(_results_of(running), is_complete=False, is_overdue=is_overdue)
        seconds = (PATIENCE_SECONDS if is_overdue else OVERDUE_SECONDS) - waited
        _, waiting = await asyncio.wait(waiting, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    yield Progress(_results_of(running), is_complete=True)


async def _unless_it_fails(asked: Awaitable[Sequence[Row]]) -> Sequence[Row]:
    """A source's own page or command says what is wrong with it. The other rows still serve."""
    try:
        return await asked
    except AssistantError:
        return ()


def _results_of(running: Sequence[asyncio.Task[Sequence[Row]]]) -> list[Row]:
    done = [task for task in running if task.done() and not task.cancelled() and not task.exception()]
    return list(chain.from_iterable(task.result() for task in done))


class OneAtATime:
    """Runs a source's searches in turn, and skips those whose text has been typed over meanwhile."""

    def __init__(self, search: Callable[[str], Awaitable[Sequence[Row]]]) -> None:
        self._search = search
        self._turn = asyncio.Lock()
        self._newest = ""

    async def __call__(self, text: str) -> Sequence[Row]:
        self._newest = text
        async with self._turn:
            return await self._search(text) if text == self._newest else ()


class Listed:
    """A source's rows, with what rules most of them out at a glance."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows

    @cached_property
    def _glances(self) -> list[tuple[Row, frozenset[str], str]]:
        """Each row with the letters of its title, and the words of its aliases."""
        return [
            (row, frozenset("".join(words_of(row.title))), " " + spaced(" ".join(row.aliases)))
            for row in self.rows
        ]

    def fitting(self, text: str) -> list[Row]:
        """Those that fit the text at all, each with its fit. An alias must be typed with no slip."""
        typed = words_of(text)
        if not typed:
            return []
        letters = frozenset("".join(typed))
        slips = sum(len(part) >= SHORTEST_FORGIVEN for part in typed) or len(typed) > 1
        beginning = f" {typed[0]}"
        found = []
        for row, title_letters, aliases in self._glances:
            fit = fit_of(typed, words_of(row.title)) if len(letters - title_letters) <= slips else 0
            if beginning in aliases:
                fit = max(fit, *(BY_AN_ALIAS * fit_of(typed, words_of(alias)) for alias in row.aliases))
            if fit:
                found.append(replace(row, fit=fit))
        return found


def weighed(rows: Sequence[Row], text: str, habits: Habits) -> list[Row]:
    return [replace(row, fit=row.fit + row.weight + habits.bonus(row.key, text)) for row in rows]
