"""Decides whether a sentence is an instant command or goes to the model, and with which tools."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec

from assistant.base.clock import now
from assistant.base.errors import AssistantError
from assistant.base.setting import Section, Switch
from assistant.base.tasks import Tasks
from assistant.core.chats.snapshot import Turn
from assistant.core.commands.offer import Offer, offer_for
from assistant.core.commands.pending import (
    MAX_ALTERNATIVES,
    Pending,
    alternatives_in,
    chosen,
    is_a_bare_yes,
    is_declined,
    is_thanks,
    offering,
)
from assistant.core.commands.referents import last_in, last_stored
from assistant.core.errors import ErrorHandler
from assistant.core.models.helpers import HelperModels
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Alternative, Call
from assistant.core.tools.tool import Tool, numbered
from assistant.inference.catalogue import MINILM
from assistant.inference.worker import Worker
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

COMMANDS_ENABLED = Switch(
    "commands.enabled",
    True,
    "Instant commands",
    "Timers, reminders, sums and the like run at once, with no language model. They need a 24 MB download.",
    section=Section.TOOLS,
)
IN_WORKER = "assistant.core.commands.in_worker"
MAX_ROUTED = 2000
DOWNLOAD_WAIT_SECONDS = 10


@dataclass(frozen=True)
class Route:
    """What to do with a sentence: run calls, ask for an argument, reply, or hand it to the model."""

    calls: tuple[Call, ...] = ()
    question: str = ""  # asked before any call runs, with any alternatives on the lines below it
    pending: Pending | None = None  # what the answer to it continues
    reply: str = ""  # all that there is to say
    problem: str = ""
    for_model: bool = False  # the tool is known, but its arguments take a model
    unfinished: bool = False  # more typing may make it a command
    is_foreign: bool = False  # it seems not to be in English
    fits: dict[str, float] = field(default_factory=dict)  # how well each tool fits, by its name

    @property
    def is_command(self) -> bool:
        return bool(self.calls or self.reply or self.problem) and not self.for_model


# A feature's reader for wordings that leave no doubt. It runs before the recogniser, and in this process.
Opening = Callable[[str], Call | Route | None]


class Router:
    """Reads sentences with the recogniser, which runs in a worker, and picks the tools to offer a model."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        worker: Worker,
        models: HelperModels,
        executor: ToolExecutor,
        errors: ErrorHandler,
        modules: Sequence[str],
        openings: Sequence[Opening],
        has_capable_model: Callable[[], bool],
    ) -> None:
        self._database = database
        self._settings = settings
        self._worker = worker
        self._models = models
        self._executor = executor
        self._errors = errors
        self.modules = modules
        self._openings = openings
        self._has_capable_model = has_capable_model
        self._calls = Tasks()

    async def route(self, text: str, earlier: Sequence[Turn] = (), at: datetime | None = None) -> Route:
        """Finds the route of a text that follows the `earlier` turns of its chat, and runs nothing.

        A fault here is logged, and sends the text to the model.
        """
        pending = earlier[-1].pending if earlier else None
        if pending and (answered := _answering(pending, text)):
            return answered
        if not self._settings.get(COMMANDS_ENABLED):
            return Route()
        if is_thanks(text) and not self._has_capable_model():
            return Route(reply="You are welcome.")
        if not (pending and pending.get("missing")):
            opened = self._by_opening(text.strip())
            if opened is not None:
                return opened
        # A task of its own: Stop would otherwise end the worker, and the next command would start cold.
        return await asyncio.shield(self._calls.start(self._route(text[:MAX_ROUTED], earlier, at)))

    def _by_opening(self, text: str) -> Route | None:
        for read in self._openings:
            opened = read(text)
            if isinstance(opened, Call):
                return Route((opened,))
            if opened is not None:
                return opened
        return None

    async def _route(self, text: str, earlier: Sequence[Turn], at: datetime | None) -> Route:
        model = await self._models.get(MINILM, DOWNLOAD_WAIT_SECONDS)
        try:
            last = last_in(earlier) if earlier else await self._database.read(last_stored)
            reply = await self._worker.call(
                f"{IN_WORKER}:answer",
                modules=self.modules,
                model=model and str(model),
                text=text,
                now=(at or now().astimezone()).isoformat(),
                pending=earlier[-1].pending if earlier else None,
                last=msgspec.to_builtins(last),
                descriptions={tool.name: tool.description for tool in self._executor.for_models()},
            )
        except AssistantError as error:
            self._errors.report(error, "Router")
            return Route()
        return self._route_of(reply)

    async def read_as(self, command: str, text: str) -> Route:
        """Reads the text as one given command, for a box that takes no other and so needs no classifier."""
        at = now().astimezone().isoformat()
        reply = await self._worker.call(
            f"{IN_WORKER}:read_as", modules=self.modules, name=command, text=text, now=at
        )
        return self._route_of(reply)

    def _route_of(self, reply: dict[str, Any]) -> Route:
        fits = reply.get("fits", {})
        unfinished = reply.get("unfinished", False)
        reading = reply.get("reading")
        is_foreign = reply.get("is_foreign", False)
        if reading is None or (reading["is_a_guess"] and self._has_capable_model()):
            return Route(
                problem=reply.get("problem", ""), unfinished=unfinished, is_foreign=is_foreign, fits=fits
            )
        calls = _calls_of(reading)
        question = reply["question"]
        pending = None
        if question:
            pending = {"command": reply["command"], "args": reading["args"], "missing": reading["missing"]}
        if pending and reading["doubt"]:
            alternatives = self._alternatives([calls, *map(_calls_of, reading["others"])])
            question = numbered(question, [alternative.label for alternative in alternatives])
            pending |= offering(alternatives)
        return Route(
            calls,
            question,
            pending,
            for_model=reading["for_model"],
            unfinished=unfinished,
            is_foreign=is_foreign,
            fits=fits,
        )

    def _alternatives(self, readings: Sequence[tuple[Call, ...]]) -> list[Alternative]:
        return [Alternative(self._in_words(calls), calls) for calls in readings[:MAX_ALTERNATIVES]]

    def _in_words(self, calls: Sequence[Call]) -> str:
        return ", then ".join(map(self._executor.preview, calls))

    def preview(self, route: Route) -> tuple[str, str]:
        """Says what Enter would do, and names its icon. The text is empty where it would ask the model."""
        if not (route.is_command and route.calls):
            return route.problem, "alert"
        traits = self._executor.tools[route.calls[0].name].traits
        if alternatives := alternatives_in(route.pending):
            return f"Ask first · {alternatives[0].label}", "info"
        return traits.title if route.question else self._in_words(route.calls), traits.icon

    def tools_for(self, text: str, route: Route, used: Sequence[str], *, weak: bool) -> Offer:
        """Picks the few tools that fit the text. Those that the chat has just `used` stay, for follow-ups."""
        named = {call.name for call in route.calls}
        is_settled = bool(named) and route.is_command and not route.question
        return offer_for(
            text, self._executor.for_models(), route.fits, named, used, weak=weak, is_settled=is_settled
        )

    def tools_named(self, names: Sequence[str]) -> list[Tool]:
        """Those of these tools that a model may still be offered, in their order."""
        usable = {tool.name: tool for tool in self._executor.for_models()}
        return [usable[name] for name in names if name in usable]

    async def close(self) -> None:
        await self._calls.cancel()


def _answering(pending: Pending, text: str) -> Route | None:
    """The route of a text that turns a question down, or picks one of its alternatives."""
    if is_declined(text):
        return Route(reply="All right.")
    if alternative := chosen(pending, text):
        return Route(alternative.calls)
    alternatives = alternatives_in(pending)
    if alternatives and is_a_bare_yes(text):
        again = numbered("Which one? Give its number.", [alternative.label for alternative in alternatives])
        return Route(alternatives[0].calls, again, pending)
    return None


def _calls_of(reading: dict[str, Any]) -> tuple[Call, ...]:
    return tuple(Call(part["tool"], part["args"]) for part in (reading, *reading["then"]))
