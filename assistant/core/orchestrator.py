"""Runs a turn: save the question, ask the model, keep whatever comes of it."""

import asyncio
import contextlib
from dataclasses import dataclass, replace
from typing import Any

from assistant.base.clock import now
from assistant.base.errors import AssistantError, InvalidInput, ModelError, StorageError, Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import Tasks, finish
from assistant.base.text import size_text, storable
from assistant.base.values import RequestStatus, Result, Trigger
from assistant.core import turn_log
from assistant.core.chat import Chat, ChatUpdated, Turn
from assistant.core.chats import Chats
from assistant.core.context import Context
from assistant.core.errors import ErrorHandler
from assistant.core.instructions import instructions
from assistant.core.llm.client import LLMClient, Target, empty_answer
from assistant.core.llm.prompt import Prompt, build_prompt
from assistant.core.llm.wire import Delta
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.settings import USER_NAME, SettingsManager

MAX_QUESTION_BYTES = 2**20
SAVE_EVERY_SECONDS = 0.5


def check_question(text: str) -> None:
    if (size := len(text.encode(errors="replace"))) > MAX_QUESTION_BYTES:
        raise InvalidInput(
            f"This text is too long: {size_text(size)}, and the limit is 1 MB. Send a part of it."
        )


def looks_like_question(draft: str) -> bool:
    """Enough typed to be worth loading a model for. Not every script puts spaces between words."""
    draft = draft.strip()
    return len(draft.split(maxsplit=1)) > 1 or draft.endswith("?") or len(draft.encode()) >= 12


@dataclass
class _Running:
    chat: Chat
    turn: Turn
    session_id: int | None = None
    request: turn_log.Request | None = None
    answering: asyncio.Task[None] | None = None
    stopped: bool = False


class Orchestrator:
    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        privacy: PrivacyManager,
        llm: LLMClient,
        chats: Chats,
        errors: ErrorHandler,
        events: Events,
    ) -> None:
        self._database, self._settings, self._privacy = database, settings, privacy
        self._llm, self._chats, self._errors, self._events = llm, chats, errors, events
        self._running: dict[Chat, tuple[_Running, asyncio.Task[Turn]]] = {}
        self._background = Tasks()
        self._next_draft: tuple[Chat, str, Context] | None = None
        self._preparing: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running)

    async def ask(
        self,
        text: str,
        chat: Chat,
        trigger: Trigger,
        context: Context | None = None,
        *,
        is_retry: bool = False,
    ) -> Turn | None:
        """Returns the finished turn, failed or not; None for an empty question.

        Raises only when the question was not saved, and so is still the caller's to keep.
        """
        check_question(text)
        if not (question := storable(text).strip()):
            return None
        if chat.busy:
            raise InvalidInput("The last answer is still coming. Stop it first, or wait.")
        run = _Running(chat, Turn(question, private=self._privacy.is_on, is_retry=is_retry))
        chat.turns, chat.busy, self._next_draft = (*chat.turns, run.turn), True, None
        task = asyncio.create_task(self._run(run, trigger, context or Context()))
        self._running[chat] = run, task
        self._events.publish(ChatUpdated(chat))
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            await self.stop(chat)
            raise

    async def retry(self, chat: Chat, trigger: Trigger, context: Context | None = None) -> Turn | None:
        question = chat.turns[-1].question if chat.turns else ""
        return await self.ask(question, chat, trigger, context, is_retry=True)

    async def stop(self, chat: Chat) -> None:
        """Returns once what had arrived is saved."""
        if chat in self._running:
            run, task = self._running[chat]
            run.stopped = True
            if run.answering:
                run.answering.cancel()
            await finish(asyncio.ensure_future(asyncio.wait([task])))

    async def _run(self, run: _Running, trigger: Trigger, context: Context) -> Turn:
        chat = run.chat
        try:
            begun = await self._database.write(
                lambda db: turn_log.begin(db, chat.id, run.turn, trigger, context)
            )
        except Exception:
            chat.turns = chat.turns[:-1]
            self._release(chat)
            raise
        run.session_id = begun.session_id
        if begun.chat_id is not None:
            self._chats.saved_as(chat, begun.chat_id, begun.title)
        run.answering = asyncio.create_task(self._answer(run, context))
        if run.stopped or (self._privacy.is_on and not run.turn.private):
            run.answering.cancel()
        await self._keep_saving(run, run.answering)
        error_type = self._conclude(run, run.answering)
        try:
            await self._save(run, error_type)
        except StorageError as error:
            self._change(run, result=Result.FAILED, problem=f"The answer was not saved. {error}")
        finally:
            self._release(chat)
            self._events.publish(Changed(Topic.CHATS))
        return run.turn

    async def _keep_saving(self, run: _Running, answering: asyncio.Task[None]) -> None:
        """Until the answer ends, save it as it grows, so that a crash loses only its last moment."""
        saved = None
        while not (await asyncio.wait([answering], timeout=SAVE_EVERY_SECONDS))[0]:
            if saved is None:
                self._events.publish(Changed(Topic.CHATS))
            if run.turn is not saved:
                saved = run.turn
                with contextlib.suppress(StorageError):  # the last save reports it
                    await self._save(run)

    def _release(self, chat: Chat) -> None:
        chat.busy = False
        del self._running[chat]
        self._events.publish(ChatUpdated(chat))

    async def _answer(self, run: _Running, context: Context) -> None:
        with self._privacy.interrupting():
            target = self._llm.target()
            prompt = self._prompt(target, run.chat, run.turn.question, context, private=run.turn.private)
            run.request = turn_log.Request(prompt.summary, now())
            waiting_for = "Loading the model" if target.file else "Connecting"
            self._change(
                run, model=target.name, turns_left_out=prompt.turns_left_out, waiting_for=waiting_for
            )
            await self._llm.complete(target, prompt, lambda delta: self._receive(run, delta))
            if not run.turn.answer:
                raise empty_answer()

    def _prompt(
        self, target: Target, chat: Chat, question: str, context: Context, *, private: bool
    ) -> Prompt:
        system = instructions(target, self._settings.get(USER_NAME), Context() if private else context)
        return build_prompt(system, chat.history(include_private=private), question, target.context_tokens)

    def _receive(self, run: _Running, delta: Delta) -> None:
        reading = delta.prompt_read is not None and 0.1 < delta.prompt_read < 0.9
        self._change(
            run,
            answer=run.turn.answer + delta.answer,
            reasoning=run.turn.reasoning + delta.reasoning,
            finish_reason=delta.finish_reason or run.turn.finish_reason,
            waiting_for=f"Reading, {delta.prompt_read:.0%}" if reading else "Thinking",
        )

    def _change(self, run: _Running, **changes: Any) -> None:
        run.turn = replace(run.turn, **changes)
        run.chat.turns = (*run.chat.turns[:-1], run.turn)
        self._events.publish(ChatUpdated(run.chat))

    def _conclude(self, run: _Running, answering: asyncio.Task[None]) -> str:
        """Set the turn's result from how its task ended, and return the kind of error, if any."""
        error_type = ""
        if answering.cancelled():
            status = RequestStatus.CANCELED
            self._change(run, result=Result.CANCELED)
        elif error := answering.exception():
            status = error.status if isinstance(error, ModelError) else RequestStatus.REJECTED
            error_type = status if isinstance(error, ModelError) else type(error).__name__
            remedy = error.remedy if isinstance(error, AssistantError) else None
            self._change(run, result=Result.FAILED, problem=self._errors.describe(error), remedy=remedy)
        else:
            status = RequestStatus.SUCCESS
            self._change(run, result=Result.SUCCESS)
        run.request = run.request and replace(run.request, status=status)
        return error_type

    async def _save(self, run: _Running, error_type: str = "") -> None:
        session_id, turn, request = run.session_id, run.turn, run.request
        assert session_id
        await self._database.write(lambda db: turn_log.update(db, session_id, turn, request, error_type))

    def prepare(self, chat: Chat, draft: str, context: Context) -> None:
        """The user is typing: load the embedded model, and let it read the chat so far."""
        if len(draft) > MAX_QUESTION_BYTES or self.busy or not (draft := storable(draft)).strip():
            return
        if not (chat.turns or looks_like_question(draft)):  # a follow-up is a question from its first letter
            return
        self._next_draft = chat, draft, context
        if self._preparing is None or self._preparing.done():
            self._preparing = self._background.start(self._send_drafts_ahead())

    async def _send_drafts_ahead(self) -> None:
        while self._next_draft:
            (chat, draft, context), self._next_draft = self._next_draft, None
            with contextlib.suppress(Unavailable):
                target = self._llm.target()
                await self._llm.send_ahead(
                    target, self._prompt(target, chat, draft, context, private=self._privacy.is_on)
                )

    async def close_abandoned_turns(self) -> None:
        await self._database.write(turn_log.close_abandoned)

    async def close(self) -> None:
        await self._background.cancel()
        for chat in list(self._running):
            await self.stop(chat)
