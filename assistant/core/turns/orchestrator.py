"""Runs a turn: save the question, carry it out or ask the model, and keep whatever comes of it."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy.orm import Session

from assistant.base.clock import follow_zone
from assistant.base.errors import AssistantError, InvalidInput, ModelError, StorageError, Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import finish
from assistant.base.text import size_text, storable
from assistant.base.values import Remedy, RequestStatus, Result, ToolOutcome, Trigger
from assistant.core.chats.chat import Chat, in_force
from assistant.core.chats.service import Chats
from assistant.core.chats.snapshot import Turn
from assistant.core.commands.router import Route, Router
from assistant.core.errors import ErrorHandler
from assistant.core.llm.client import LLMClient
from assistant.core.senses.context import Context
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Call, Step
from assistant.core.turns import turn_log
from assistant.core.turns.running_turn import RunningTurn
from assistant.core.turns.steps import TurnSteps
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.origins import own_words_of
from assistant.store.database import Database

MAX_QUESTION_BYTES = 2**20
SAVE_EVERY_SECONDS = 0.5


def check_question(text: str) -> None:
    """Refuses a text that is too long to be asked."""
    size = len(text.encode(errors="replace"))
    if size > MAX_QUESTION_BYTES:
        raise InvalidInput(
            f"This text is too long: {size_text(size)}, and the limit is 1 MB. Send a part of it."
        )


class _Underway(NamedTuple):
    """A turn that runs, with the task that ends once it is saved."""

    run: RunningTurn
    task: asyncio.Task[Turn]


class Orchestrator:
    """Starts, stops and saves turns. Each is one task, so every way to stop one is a cancellation."""

    def __init__(
        self,
        database: Database,
        privacy: PrivacyManager,
        router: Router,
        executor: ToolExecutor,
        llm: LLMClient,
        steps: TurnSteps,
        chats: Chats,
        errors: ErrorHandler,
        events: Events,
    ) -> None:
        self._database = database
        self._privacy = privacy
        self._router = router
        self._executor = executor
        self._llm = llm
        self._steps = steps
        self._chats = chats
        self._errors = errors
        self._events = events
        self._running: dict[Chat, _Underway] = {}

    def is_busy(self) -> bool:
        """Whether a turn runs, in any chat."""
        return bool(self._running)

    async def ask(
        self,
        text: str,
        chat: Chat,
        trigger: Trigger,
        context: Context | None = None,
        *,
        is_retry: bool = False,
        to_model: bool = False,
        private: bool = False,
        route: Route | None = None,
        edit_of: datetime | None = None,
    ) -> Turn | None:
        """Returns the finished turn, failed or not; None for an empty question. A `route` is taken as it is.

        Raises only when the question was not saved, and so is still the caller's to keep.
        """
        check_question(text)
        follow_zone()
        question = storable(text).strip()
        if not question:
            return None
        await self._until_saved(chat)
        if chat.busy:
            raise InvalidInput("The last answer is still coming. Stop it first, or wait.")
        run = RunningTurn(chat, context or Context(), self._events)
        turn = Turn(
            question,
            private=private or self._privacy.is_on,
            is_retry=is_retry,
            edit_of=edit_of,
            pasted=run.context.pasted,
            trigger=trigger,
            offered=run.context.attachments,
        )
        earlier = chat.turns[:-1] if is_retry else in_force((*chat.turns, turn))[:-1]
        # The router is no language model, and need not wait until the question is saved.
        routing = asyncio.create_task(self._route(question, earlier, route))
        chat.busy = True
        chat.turns = (*chat.turns, turn)
        self._chats.keep_current(chat)
        task = asyncio.create_task(self._run(run, trigger, routing, to_model))
        self._running[chat] = _Underway(run, task)
        self._events.publish(chat.updated())
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            await self.stop(chat)
            raise

    async def retry(self, chat: Chat, trigger: Trigger, context: Context | None = None) -> Turn | None:
        """Ask the model the last question. If that was taken for a command, the command is undone."""
        await self._until_saved(chat)
        if not chat.turns or chat.busy:
            return None
        last = chat.turns[-1]
        # It stays unsaved, unless the user left privacy mode for the sake of this very question.
        private = last.private and last.remedy is not Remedy.LEAVE_PRIVACY_MODE
        host = self._llm.remote_host
        if private and host and not self._privacy.is_on:
            raise InvalidInput(f"That was asked in privacy mode. To send it to {host}, ask it again.")
        if last.is_command:
            await self._undo_steps(last)
        context = context or Context()
        attachments = last.offered or last.attachments or context.attachments
        context = replace(context, pasted=last.pasted, attachments=attachments)
        return await self.ask(
            last.question, chat, trigger, context, is_retry=True, to_model=True, private=private
        )

    async def _undo_steps(self, turn: Turn) -> None:
        for step in reversed(turn.steps):
            if step.can_undo and not step.undone:
                await self.undo(step)

    async def _route(self, question: str, earlier: Sequence[Turn], given: Route | None) -> Route:
        return given or await self._router.route(question, earlier)

    async def _until_saved(self, chat: Chat) -> None:
        """A turn shows as finished before its last save, and what the user does next must not be refused."""
        if chat in self._running and not chat.is_answering:
            await asyncio.wait([self._running[chat].task])

    async def act(self, call: Call, trigger: Trigger = Trigger.UI_CLICK) -> Step:
        """Do what a button says, outside any chat. Raises where that fails."""
        private = self._privacy.is_on
        opening = asyncio.ensure_future(
            self._database.write(lambda db: turn_log.begin_outside_chat(db, trigger, private))
        )
        result = Result.FAILED
        try:
            caller = Caller(await finish(opening), private, clicked=True)
            step = await self._executor.execute(call, caller)
            result = Result.SUCCESS if step.outcome is ToolOutcome.SUCCESS else Result.FAILED
        except asyncio.CancelledError:
            result = Result.CANCELED
            raise
        finally:
            session_id = opening.result()
            await self._database.write(lambda db: turn_log.end_outside_chat(db, session_id, result))
        if result is Result.FAILED:
            raise Unavailable(step.text)
        return step

    async def undo(self, step: Step) -> Step:
        return await self.act(Call("undo", {"step": step.id}))

    async def stop(self, chat: Chat) -> None:
        """Stops the chat's turn, and returns once what had arrived is saved."""
        if chat in self._running:
            run, task = self._running[chat]
            run.stopped = True
            if run.answering and not run.answering.cancelling():
                run.answering.cancel()
            await finish(asyncio.ensure_future(asyncio.wait([task])))

    async def _run(
        self, run: RunningTurn, trigger: Trigger, routing: asyncio.Task[Route], to_model: bool
    ) -> Turn:
        chat = run.chat
        turn = run.turn
        try:
            begun = await self._database.write(
                lambda db: turn_log.begin(db, chat.id, turn, trigger, run.context)
            )
        except Exception:
            routing.cancel()
            chat.turns = chat.turns[:-1]
            self._release(chat)
            raise
        run.session_id = begun.session_id
        if begun.chat_id is not None:
            self._chats.saved_as(chat, begun.chat_id, begun.title)
        run.answering = asyncio.create_task(self._answer(run, routing, to_model))
        if run.stopped or (self._privacy.is_on and not run.turn.private):
            run.answering.cancel()
        await self._keep_saving(run, run.answering)
        error_type = self._conclude(run, run.answering)
        try:
            await self._save(run, error_type)
            await self._erase_own_words(run.turn)
        except StorageError as error:
            run.change(result=Result.FAILED, problem=f"The answer was not saved. {error}")
        finally:
            turn = run.turn
            self._release(chat)
            self._events.publish(Changed(Topic.CHATS))
        return turn

    async def _keep_saving(self, run: RunningTurn, answering: asyncio.Task[None]) -> None:
        """Until the answer ends, save it as it grows, so that a crash loses only its last moment."""
        saved = None
        while True:
            await asyncio.wait([answering], timeout=SAVE_EVERY_SECONDS)
            if answering.done():
                return
            if saved is None:
                self._events.publish(Changed(Topic.CHATS))
            if run.turn is not saved:
                saved = run.turn
                with contextlib.suppress(StorageError):  # the last save reports it
                    await self._save(run)

    def _release(self, chat: Chat) -> None:
        chat.busy = False
        del self._running[chat]
        self._events.publish(chat.updated())

    async def _answer(self, run: RunningTurn, routing: asyncio.Task[Route], to_model: bool) -> None:
        with self._privacy.interrupting():
            await self._steps.take(run, routing, to_model=to_model)

    def _conclude(self, run: RunningTurn, answering: asyncio.Task[None]) -> str:
        """Sets the turn's result from how its task ended, and returns the kind of error, if any."""
        if answering.cancelled():
            run.change(result=Result.CANCELED)
            run.close_requests(RequestStatus.CANCELED)
            return ""
        error = answering.exception()
        if error is None:
            run.change(result=Result.FAILED if _is_failed_command(run.turn) else Result.SUCCESS)
            run.close_requests(RequestStatus.SUCCESS)
            return ""
        remedy = error.remedy if isinstance(error, AssistantError) else None
        run.change(result=Result.FAILED, problem=self._errors.describe(error), remedy=remedy)
        if isinstance(error, ModelError):
            run.close_requests(error.status)
            return error.status
        run.close_requests(RequestStatus.REJECTED)
        return type(error).__name__

    async def _save(self, run: RunningTurn, error_type: str = "") -> None:
        turn = run.turn
        requests = run.requests

        def save(db: Session) -> None:
            turn_log.update(db, run.session_id, turn, requests, error_type)
            if turn.result and not turn.private:
                turn_log.keep_tone(db, run.chat)

        await self._database.write(save)

    async def _erase_own_words(self, turn: Turn) -> None:
        for step in turn.steps:
            if step.names_erased and step.id:
                await self._database.erase(own_words_of(step.id, step.text))

    async def close_abandoned_turns(self) -> None:
        """Marks as failed the turns that a killed process left open."""
        await self._database.write(turn_log.close_abandoned)

    async def close(self) -> None:
        """Stops every turn. It can still be asked afterwards."""
        for chat in list(self._running):
            await self.stop(chat)


def _is_failed_command(turn: Turn) -> bool:
    return turn.is_command and any(step.outcome is not ToolOutcome.SUCCESS for step in turn.steps)
