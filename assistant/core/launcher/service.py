"""Finds the overlay's rows as the user types, and carries out the one that they choose."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.events import Events, Forgetting
from assistant.base.tasks import Tasks
from assistant.base.text import storable
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route, Router
from assistant.core.launcher import own_rows
from assistant.core.launcher.finding import Listed, OneAtATime, as_they_come, weighed
from assistant.core.launcher.habits import Habits, note_use, read_habits
from assistant.core.launcher.ordering import (
    ABOVE_ASK_FROM,
    ANSWER,
    COMMAND,
    LONGEST_NAME,
    best_first,
    in_order,
    is_a_sentence,
)
from assistant.core.launcher.rows import AskFirst, Row, RowAction, RowSource
from assistant.core.launcher.settings import WEB_SEARCH
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Call, Step
from assistant.core.tools.tool import Policy
from assistant.core.turns.orchestrator import Orchestrator
from assistant.core.turns.while_typing import Previewed, Typed
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.settings import SettingsManager
from assistant.store.tables import InteractionSession

MOST_RECENT = 4
RECALLED = 40  # of the rows that were used last
TURNS_OF_A_NEWCOMER = 5


class RowsFound(Struct, frozen=True):
    """Announces the rows for what is typed. Until it `is_complete`, another follows."""

    typed: Typed
    rows: Sequence[Row]
    is_complete: bool
    is_overdue: bool = False  # Enter should wait no longer


class _Opening(Struct, frozen=True):
    """What is read once for all the keys of one text, since it is too slow to read at each."""

    habits: asyncio.Task[Habits]
    listed: Sequence[asyncio.Task[Listed]]  # by source


class Launcher:
    """Joins the command that a text would be to the rows of every source."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        privacy: PrivacyManager,
        router: Router,
        executor: ToolExecutor,
        orchestrator: Orchestrator,
        events: Events,
        sources: Sequence[RowSource],
    ) -> None:
        self._database = database
        self._settings = settings
        self._privacy = privacy
        self._router = router
        self._executor = executor
        self._orchestrator = orchestrator
        self._events = events
        self._sources = sources
        self._searches = {source: OneAtATime(source.search) for source in sources if source.search}
        self._tasks = Tasks()
        self._opening: _Opening | None = None
        self._finding: asyncio.Task[None] | None = None
        self._routing: tuple[Typed, asyncio.Future[Route]] | None = None
        events.subscribe(self._on_event)

    def note(self, typed: Typed, is_fresh: bool) -> None:
        """To be called at each change of the box, after `WhileTyping.note`, whose route it waits for."""
        if is_fresh:
            self._opening = None
        self._stop_finding()
        route = asyncio.get_running_loop().create_future()
        self._routing = typed, route
        self._finding = self._tasks.start(self._announce(typed, route))

    def rest(self) -> None:
        """Lets go of the titles and names that it holds. To be called when the overlay closes."""
        self._stop_finding()
        self._opening = None

    def _stop_finding(self) -> None:
        if self._finding:
            self._finding.cancel()
        if self._routing and not self._routing[1].done():
            self._routing[1].set_result(Route())
        self._routing = None

    def _on_event(self, event: object) -> None:
        if isinstance(event, Previewed) and self._routing and event.typed is self._routing[0]:
            if not self._routing[1].done():
                self._routing[1].set_result(event.route)
        elif isinstance(event, Forgetting):
            self._opening = None

    async def _announce(self, typed: Typed, route: Awaitable[Route]) -> None:
        finding = self._for_text(typed, route) if typed.text.strip() else self._for_empty_box(typed)
        async for found in finding:
            if found.rows or found.is_complete:
                self._events.publish(found)

    async def find(self, typed: Typed) -> Sequence[Row]:
        """All of the rows for a text, once every source has answered."""
        route = self._router.route(storable(typed.text)) if typed.text.strip() else None
        finding = self._for_text(typed, route) if route else self._for_empty_box(typed)
        return [found async for found in finding][-1].rows

    def _allowed_sources(self) -> list[RowSource]:
        return [each for each in self._sources if not each.tool or self._policy(each.tool) is Policy.ALLOW]

    def _opened(self) -> _Opening:
        if self._opening is None:
            habits = self._tasks.start(self._database.read(read_habits))
            listing = [each for each in self._allowed_sources() if each.listed or each.recall]
            listed = [self._tasks.start(self._list(source, habits)) for source in listing]
            self._opening = _Opening(habits, listed)
        return self._opening

    async def _list(self, source: RowSource, habits: Awaitable[Habits]) -> Listed:
        rows = list(await source.listed()) if source.listed else []
        if source.recall:
            rows += await source.recall((await habits).keys[:RECALLED])
        return Listed(rows)

    async def _for_text(self, typed: Typed, route: Awaitable[Route]) -> AsyncIterator[RowsFound]:
        text = storable(typed.text).strip()
        is_a_reply = _is_a_reply(typed)
        asks_first = is_a_sentence(text)
        opening = self._opened()
        commands = self._tasks.start(self._command_rows(route, is_a_reply=is_a_reply))
        asked: list[Awaitable[Sequence[Row]]] = [commands]
        if not is_a_reply and len(text) <= LONGEST_NAME:
            asked += [self._matching(listed, text) for listed in opening.listed]
            asked += [self._searches[each](text) for each in self._allowed_sources() if each.search]
        async for progress in as_they_come(asked, self._tasks):
            habits = await asyncio.shield(opening.habits)
            command = next((row for row in progress.rows if row.kind in (COMMAND, ANSWER)), None)
            # An action can have the very words of the command.
            others = [row for row in progress.rows if not (command and _repeats(row, command))]
            found = self._under_policy(best_first(weighed(others, text, habits)))
            is_overdue = progress.is_overdue and commands.done()
            last = []
            if progress.is_complete or is_overdue or asks_first or command:
                last = self._last_rows(text, has_command=bool(command), is_a_reply=is_a_reply)
            elif found and found[0].fit < ABOVE_ASK_FROM:
                continue  # it is too early to say that Enter should take this one
            rows = in_order(command, found, last, asks_first=asks_first)
            yield RowsFound(typed, rows, progress.is_complete, is_overdue)

    async def _matching(self, listed: Awaitable[Listed], text: str) -> list[Row]:
        return (await listed).fitting(text)

    async def _command_rows(self, routing: Awaitable[Route], *, is_a_reply: bool) -> list[Row]:
        route = await routing
        action, icon = self._router.preview(route)
        if not action:
            return []
        is_complete = route.is_command and not (route.question or route.problem)
        if is_complete and len(route.calls) == 1 and (answer := await self._answer_to(route.calls[0])):
            # In a chat, Enter must not close the overlay.
            actions = (own_rows.DO_IT,) if is_a_reply else answer.actions
            return [replace(answer, kind=ANSWER, actions=actions, fit=own_rows.OF_A_COMMAND)]
        return [own_rows.command_row(action, icon, is_complete=is_complete)]

    async def _answer_to(self, call: Call) -> Row | None:
        for source in self._allowed_sources():
            if source.answer and source.tool == call.name:
                return await source.answer(call)
        return None

    def _last_rows(self, text: str, *, has_command: bool, is_a_reply: bool) -> list[Row]:
        if is_a_reply and not has_command:
            return []
        rows = [own_rows.ask_row(instead_of_a_command=has_command)]
        if not (has_command or is_a_reply or self._privacy.is_on):
            rows += own_rows.web_rows(text, self._settings.get(WEB_SEARCH))
        return self._under_policy(rows)

    async def _for_empty_box(self, typed: Typed) -> AsyncIterator[RowsFound]:
        if Chat.of(typed.chat).turns or _is_a_reply(typed):
            yield RowsFound(typed, (), is_complete=True)
            return
        asked = [source.at_hand() for source in self._allowed_sources() if source.at_hand]
        async for progress in as_they_come([*asked, self._recent(), self._to_try()], self._tasks):
            rows = {row.key: row for row in sorted(progress.rows, key=lambda each: -each.fit)}
            yield RowsFound(typed, self._under_policy(list(rows.values())), progress.is_complete)

    async def _recent(self) -> list[Row]:
        opening = self._opened()
        keys = (await opening.habits).keys[:RECALLED]
        if self._privacy.is_on or not keys:
            return []
        await asyncio.wait(opening.listed)
        by_key = {
            row.key: row for task in opening.listed if not task.exception() for row in task.result().rows
        }
        return [by_key[key] for key in keys if key in by_key][:MOST_RECENT]

    async def _to_try(self) -> list[Row]:
        def is_new(db: Session) -> bool:
            later_turns = select(InteractionSession.session_id).offset(TURNS_OF_A_NEWCOMER).limit(1)
            return db.scalar(later_turns) is None

        return own_rows.rows_to_try() if await self._database.read(is_new) else []

    def _policy(self, tool_name: str) -> Policy:
        return self._executor.policy_of(self._executor.tools[tool_name])

    def _under_policy(self, rows: Sequence[Row]) -> list[Row]:
        """A blocked action is left out, and with Enter's action the whole row."""
        kept = []
        for row in rows:
            actions = [self._action_under_policy(action) for action in row.actions]
            if actions[0]:
                kept.append(replace(row, actions=tuple(filter(None, actions))))
        return kept

    def _action_under_policy(self, action: RowAction) -> RowAction | None:
        if not isinstance(action.deed, Call):
            return action
        policy = self._policy(action.deed.name)
        if policy is Policy.ASK:
            return replace(action, deed=AskFirst(action.deed))
        return action if policy is Policy.ALLOW else None

    async def learn(self, row: Row, text: str) -> None:
        if row.is_learnt and not self._privacy.is_on:
            await self._database.write(partial(note_use, key=row.key, text=storable(text)))

    async def run(self, call: Call) -> Step:
        return await self._orchestrator.act(call)

    async def keep_in_history(self, text: str, call: Call, trigger: Trigger) -> None:
        await self._orchestrator.ask(text, Chat(), trigger, route=Route((call,)))

    async def close(self) -> None:
        await self._tasks.cancel()


def _is_a_reply(typed: Typed) -> bool:
    """Whether it goes on a chat with a model, answers a question, or is about what the user has attached."""
    last = Chat.of(typed.chat).last_turn
    has_attached = any(not each.is_automatic for each in typed.context.attachments)
    return has_attached or (last is not None and (not last.is_command or bool(last.pending)))


def _repeats(row: Row, command: Row) -> bool:
    return row is command or (row.kind == own_rows.ACTION and row.title == command.title)
