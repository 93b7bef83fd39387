"""Collects the rows for one text from every source, and says what it has whenever one of them answers."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from assistant.base.errors import AssistantError
from assistant.base.tasks import Tasks
from assistant.core.launcher.habits import Habits
from assistant.core.launcher.matching import Words, fit_of, words_of
from assistant.core.launcher.rows import Row

FIRST_ROWS_SECONDS = 0.015  # what comes later joins the rows that show
PATIENCE_SECONDS = 12  # longer than the first command waits for its model
BY_AN_ALIAS = 0.85  # times the alias's fit


class Progress(Struct, frozen=True):
    """What the sources have given so far."""

    rows: Sequence[Row]
    is_complete: bool


async def as_they_come(asked: Sequence[Awaitable[Sequence[Row]]], tasks: Tasks) -> AsyncIterator[Progress]:
    """The sources are never cancelled, since that would end a worker that the next key needs."""
    running = [tasks.start(_unless_it_fails(each)) for each in asked]
    waiting = set(running)
    if waiting:
        _, waiting = await asyncio.wait(waiting, timeout=FIRST_ROWS_SECONDS)
    while waiting:
        yield Progress(_results_of(running), is_complete=False)
        done, waiting = await asyncio.wait(
            waiting, timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        if not done:
            break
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


def fitting(rows: Sequence[Row], text: str) -> list[Row]:
    """Those of the listed rows that fit the text at all, each with its fit."""
    typed = words_of(text)
    fits = ((row, _fit_of_row(typed, row)) for row in rows)
    return [replace(row, fit=fit) for row, fit in fits if fit]


def _fit_of_row(typed: Words, row: Row) -> float:
    by_title = fit_of(typed, words_of(row.title))
    return max([by_title, *(BY_AN_ALIAS * fit_of(typed, words_of(alias)) for alias in row.aliases)])


def weighed(rows: Sequence[Row], text: str, habits: Habits) -> list[Row]:
    return [replace(row, fit=row.fit + row.weight + habits.bonus(row.key, text)) for row in rows]
