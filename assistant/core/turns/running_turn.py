import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.base.events import Events
from assistant.core.chats.chat import Chat, ChatUpdated, Turn
from assistant.core.search.items import Citation
from assistant.core.senses.context import Context
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Call, Step
from assistant.core.turns.turn_log import Request


@dataclass
class RunningTurn:
    """The last turn of `chat`, while it is worked on."""

    chat: Chat
    context: Context
    events: Events
    session_id: int = 0
    requests: tuple[Request, ...] = ()
    answering: asyncio.Task[None] | None = field(default=None, repr=False)
    stopped: bool = False

    @property
    def turn(self) -> Turn:
        return self.chat.turns[-1]

    def change(self, **changes: Any) -> None:
        self.chat.turns = (*self.chat.turns[:-1], replace(self.turn, **changes))
        self.events.publish(ChatUpdated(self.chat))

    def change_request(self, **changes: Any) -> None:
        self.requests = (*self.requests[:-1], replace(self.requests[-1], **changes))

    async def execute(self, executor: ToolExecutor, call: Call, caller: Caller, fault: str = "") -> Step:
        position = len(self.turn.steps)

        def show(step: Step) -> None:
            self.change(steps=(*self.turn.steps[:position], step))

        step = await executor.execute(call, caller, show, fault=fault)
        self.cite(step.cited)
        return step

    def cite(self, found: Sequence[Citation]) -> None:
        known = {(each.kind, each.ref_id) for each in self.turn.cited}
        if new := [each for each in found if (each.kind, each.ref_id) not in known]:
            categories = self.turn.categories.union(*(each.categories for each in new))
            self.change(cited=(*self.turn.cited, *new), categories=categories)
