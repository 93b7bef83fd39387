"""Decides whether a sentence is an instant command or goes to the model, and with which tools."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from assistant.base.clock import now
from assistant.base.errors import AssistantError
from assistant.base.setting import Section, Switch
from assistant.base.tasks import Tasks
from assistant.core.errors import ErrorHandler
from assistant.core.models.helpers import HelperModels
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Tool
from assistant.inference.catalogue import MINILM
from assistant.inference.worker import Worker
from assistant.store.settings import SettingsManager

COMMANDS_ENABLED = Switch(
    "commands.enabled",
    True,
    "Instant commands",
    "Timers, reminders, sums and the like run at once, with no language model. They need a 24 MB download.",
    section=Section.TOOLS,
)
RECOGNISER = "assistant.core.commands.recogniser"
MAX_ROUTED = 2000
MAX_OFFERED = 5
CUE_BONUS = 0.35
FITS, FITS_FOR_WEAK_MODEL = 0.35, 0.9  # a weak model calls whatever it is offered
DOWNLOAD_WAIT_SECONDS = 10
_NEVER_MIND = re.compile(r"(never ?mind|cancel|forget it|no|nothing|stop)[.!]?", re.IGNORECASE)


@dataclass(frozen=True)
class Route:
    calls: tuple[Call, ...] = ()
    question: str = ""  # what to ask for the argument that the first call lacks
    pending: dict[str, Any] | None = None  # what the answer to it continues
    reply: str = ""  # all that there is to say
    problem: str = ""
    for_model: bool = False  # the tool is known, but its arguments take a model
    unfinished: bool = False  # more typing may make it a command
    fits: dict[str, float] = field(default_factory=dict)

    @property
    def is_command(self) -> bool:
        return bool(self.calls or self.reply or self.problem) and not self.for_model


Opening = Callable[[str], Call | Route | None]


class Router:
    def __init__(
        self,
        settings: SettingsManager,
        worker: Worker,
        models: HelperModels,
        executor: ToolExecutor,
        errors: ErrorHandler,
        modules: Sequence[str],
        openings: Sequence[Opening],
    ) -> None:
        self._settings, self._worker, self._models = settings, worker, models
        self._executor, self._errors = executor, errors
        self.modules = modules
        self._openings = openings
        self._calls = Tasks()

    async def route(
        self, text: str, pending: dict[str, Any] | None = None, at: datetime | None = None
    ) -> Route:
        """Runs nothing. A fault here is logged, and sends the text to the model."""
        if pending and _NEVER_MIND.fullmatch(text.strip()):
            return Route(reply="All right.")
        if not self._settings.get(COMMANDS_ENABLED):
            return Route()
        if not pending and (
            call := next(filter(None, (read(text.strip()) for read in self._openings)), None)
        ):
            return call if isinstance(call, Route) else Route((call,))
        # A task of its own: Stop would otherwise end the worker, and the next command would start cold.
        return await asyncio.shield(self._calls.start(self._route(text[:MAX_ROUTED], pending, at)))

    async def _route(self, text: str, pending: dict[str, Any] | None, at: datetime | None) -> Route:
        model = await self._models.get(MINILM, DOWNLOAD_WAIT_SECONDS)
        try:
            reply = await self._worker.call(
                f"{RECOGNISER}:answer",
                modules=self.modules,
                model=model and str(model),
                text=text,
                now=(at or now().astimezone()).isoformat(),
                pending=pending,
                descriptions={tool.name: tool.description for tool in self._executor.for_models()},
            )
        except AssistantError as error:
            self._errors.report(error, "Router")
            return Route()
        return self._route_of(reply)

    async def read_as(self, command: str, text: str) -> Route:
        """For a box that takes only one command, and so needs no classifier."""
        at = now().astimezone().isoformat()
        return self._route_of(
            await self._worker.call(
                f"{RECOGNISER}:read_as", modules=self.modules, name=command, text=text, now=at
            )
        )

    def _route_of(self, reply: dict[str, Any]) -> Route:
        fits, unfinished = reply.get("fits", {}), reply.get("unfinished", False)
        if (reading := reply.get("reading")) is None:
            return Route(problem=reply.get("problem", ""), unfinished=unfinished, fits=fits)
        calls = tuple(Call(each["tool"], each["args"]) for each in (reading, *reading["then"]))
        waits = {"command": reply["command"], "args": reading["args"], "missing": reading["missing"]}
        question = reply["question"] or ""
        return Route(
            calls,
            question,
            waits if question else None,
            for_model=reading["for_model"],
            unfinished=unfinished,
            fits=fits,
        )

    def preview(self, route: Route) -> tuple[str, str]:
        """What Enter would do, and its icon. Empty where the text goes to the model."""
        if not (route.is_command and route.calls):
            return route.problem, "alert"
        traits = self._executor.tools[route.calls[0].name].traits
        action = traits.title if route.question else ", then ".join(map(self._executor.preview, route.calls))
        return action, traits.icon

    def tools_for(self, text: str, route: Route, used: Sequence[str], *, weak: bool) -> list[Tool]:
        """The few that fit. Those that the chat has just `used` stay, for a follow-up."""
        words = _stems(text[:MAX_ROUTED] + text[-MAX_ROUTED:])
        kept = {call.name for call in route.calls} | set(() if weak else used)

        def fit(tool: Tool) -> float:
            named = tool.name.lower() in words or tool.name in kept
            return route.fits.get(tool.name, 0) + CUE_BONUS * bool(words & _stems(tool.traits.cues)) + named

        fitting = [
            each
            for each in self._executor.for_models()
            if fit(each) >= (FITS_FOR_WEAK_MODEL if weak else FITS)
        ]
        # In a fixed order, so that a server's cache of the prompt stays good.
        return sorted(sorted(fitting, key=fit, reverse=True)[:MAX_OFFERED], key=lambda tool: tool.name)

    async def close(self) -> None:
        await self._calls.cancel()


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {*words, *(word.removesuffix("s") for word in words)}
