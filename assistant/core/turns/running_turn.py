"""A turn while it is worked on. Every change to it is announced."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.base.events import Events
from assistant.base.values import RequestStatus
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import Turn
from assistant.core.evidence.citation import Citation
from assistant.core.senses.context import Context
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Call, Step
from assistant.core.turns.turn_log import SentRequest


@dataclass
class RunningTurn:
    """The last turn of `chat`, while it is worked on."""

    chat: Chat
    context: Context
    events: Events
    session_id: int = 0
    requests: tuple[SentRequest, ...] = ()
    answering: asyncio.Task[None] | None = field(default=None, repr=False)
    stopped: bool = False

    @property
    def turn(self) -> Turn:
        return self.chat.turns[-1]

    def change(self, **changes: Any) -> None:
        """Replaces these fields of the turn, and tells the windows."""
        self.chat.turns = (*self.chat.turns[:-1], replace(self.turn, **changes))
        self.events.publish(self.chat.updated())

    def add_to_answer(self, paragraph: str) -> None:
        self.change(answer="\n\n".join(text for text in (self.turn.answer, paragraph) if text))

    def warn(self, warning: str) -> None:
        if warning not in self.turn.warnings:
            self.change(warnings=(*self.turn.warnings, warning))

    def change_request(self, **changes: Any) -> None:
        """Replaces these fields of the latest request."""
        self.requests = (*self.requests[:-1], replace(self.requests[-1], **changes))

    def close_requests(self, status: RequestStatus) -> None:
        """Gives this status to the requests that have none yet."""
        self.requests = tuple(replace(request, status=request.status or status) for request in self.requests)

    async def execute(self, executor: ToolExecutor, call: Call, caller: Caller, fault: str = "") -> Step:
        """Has the executor run the call, and shows it as the turn's next step."""
        position = len(self.turn.steps)

        def show(step: Step) -> None:
            self.change(steps=(*self.turn.steps[:position], step))

        step = await executor.execute(call, caller, show, fault=fault)
        self.cite(step.cited)
        return step

    def cite(self, citations: Sequence[Citation]) -> None:
        """Lists with the turn those that it does not list yet."""
        known = {(citation.kind, citation.ref_id) for citation in self.turn.cited}
        new = [citation for citation in citations if (citation.kind, citation.ref_id) not in known]
        if new:
            categories = self.turn.categories.union(*(citation.categories for citation in new))
            self.change(cited=(*self.turn.cited, *new), categories=categories)
