"""What `assistant ask` prints of a turn: the answer as it grows, and the notes after it."""

import asyncio
from argparse import Namespace
from pathlib import Path

from assistant.base.events import Events
from assistant.base.text import listed, one_line
from assistant.base.values import Result, ToolOutcome
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatUpdated, Turn
from assistant.core.models.manager import ModelManager
from assistant.core.tools.executor import ToolExecutor
from assistant.native import local_socket
from assistant.terminal import output
from assistant.terminal.approvals import approve_in_terminal


class TurnReport:
    """Shows a turn in the terminal, and asks there for the approvals that it needs."""

    def __init__(
        self,
        home: Path,
        executor: ToolExecutor,
        models: ModelManager,
        events: Events,
    ) -> None:
        self._home = home
        self._executor = executor
        self._models = models
        self._events = events

    def follow(self, arguments: Namespace, chat: Chat) -> None:
        """To be called before the turn begins."""
        if not arguments.json:
            self._events.subscribe(_Printer(chat))
        approve_in_terminal(self._executor, self._events, chat)

    def conclude(self, arguments: Namespace, turn: Turn) -> int:
        """Prints what remains to be said of the finished turn, and returns the exit status."""
        problem = turn.problem
        if not problem and turn.result is Result.FAILED:
            problem = turn.answer
        if arguments.json:
            output.result(arguments, _record(turn) | {"error": problem or None}, "")
        elif turn.result is Result.SUCCESS and not turn.answer:
            output.result(arguments, {}, _reply_of(turn))
        if turn.help_line:
            output.note(turn.help_line)
        self._warn_if_nothing_would_ring(turn)
        _note_what_went_along(turn)
        if turn.result is not Result.SUCCESS:
            output.note(problem or "Stopped, because privacy mode was switched on.")
            return 1
        self._note_shortcomings(turn)
        return 0

    def _warn_if_nothing_would_ring(self, turn: Turn) -> None:
        done = [step for step in turn.steps if step.outcome is ToolOutcome.SUCCESS]
        needs_tray_app = any(self._executor.tools[step.call.name].traits.needs_tray_app for step in done)
        if needs_tray_app and not local_socket.request(self._home, "status"):
            output.note("The tray app is not running, so this will not pop up. Start it with `assistant`.")

    def _note_shortcomings(self, turn: Turn) -> None:
        for warning in turn.warnings:
            output.note(f"{warning}.")
        if turn.finish_reason == "length":
            output.note("The answer was cut off at the model's length limit.")
        if turn.withheld:
            keys = listed(sorted(f"share.{category.lower()}" for category in turn.withheld))
            output.note(
                f"Earlier turns were not sent to {turn.typed_to}. "
                f"Each needs the switch of what it holds: {keys}."
            )
        if self._models.is_weak(turn.model):
            output.note(
                "(From the starter model, a weak stand-in. `assistant models install` gets a better one.)"
            )


def _note_what_went_along(turn: Turn) -> None:
    for attachment in turn.attachments:
        if attachment.problem:
            output.note(f"{attachment.name}: {attachment.problem}")
        else:
            output.note(f"(With: {attachment.name})")
    if turn.is_command:  # its answer quotes them itself
        return
    for citation in turn.cited:
        if citation.excerpt:
            output.note(f"(With: {one_line(citation.line, 100)})")


def _reply_of(turn: Turn) -> str:
    """With no answer in words, the results stand for one. A wrong call's counts only if there is no other."""
    steps = [step for step in turn.steps if not step.invalid] or turn.steps
    return turn.answer or "\n".join(step.report for step in steps)


def _record(turn: Turn) -> dict[str, object]:
    tools = [
        {"name": step.call.name, "args": step.call.args, "outcome": step.outcome, "result": step.report}
        for step in turn.steps
    ]
    attachments = [
        {"name": attachment.name, "text": attachment.text}
        for attachment in turn.attachments
        if attachment.is_usable
    ]
    cited = [
        {"kind": citation.kind, "label": citation.label, "text": citation.excerpt}
        for citation in turn.cited
        if citation.excerpt
    ]
    return {
        "reply": _reply_of(turn),
        "route": "command" if turn.is_command else "model",
        "tools": tools,
        "result": turn.result,
        "model": turn.model,
        "tone": turn.tone.lower() if turn.tone else None,
        "warnings": turn.warnings,
        "attachments": attachments,
        "cited": cited,
    }


class _Printer:
    """Prints the answer as it grows. When the reader goes away, the turn stops."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._characters_printed = 0
        self._steps_told = 0
        self._has_reader = True
        self._command = asyncio.current_task()

    def __call__(self, event: object) -> None:
        if not isinstance(event, ChatUpdated) or event.chat.handle is not self._chat:
            return
        if not self._chat.turns or not self._has_reader:
            return
        text = self._next_text(self._chat.turns[-1])
        try:
            print(output.printable(text), end="", flush=True)
        except BrokenPipeError:
            self._has_reader = False
            assert self._command
            self._command.cancel()

    def _next_text(self, turn: Turn) -> str:
        if turn.is_command:  # whole, and only if it worked: a failure goes to standard error
            is_done = not self._chat.busy and turn.result is Result.SUCCESS
            return f"{turn.answer}\n" if is_done else ""
        if not self._chat.busy:
            lacks_line_end = self._characters_printed and not turn.answer.endswith("\n")
            return "\n" if lacks_line_end else ""
        self._tell_new_steps(turn)
        new_text = turn.answer[self._characters_printed :]
        if len(turn.answer) < self._characters_printed:  # it was dropped, and begins again
            new_text = f"\n\n[Disregard that: the server had cut the prompt.]\n\n{turn.answer}"
        self._characters_printed = len(turn.answer)
        return new_text

    def _tell_new_steps(self, turn: Turn) -> None:
        finished = [step for step in turn.steps if step.outcome]
        for step in finished[self._steps_told :]:
            self._steps_told += 1
            output.note(f"[{step.action}: {one_line(step.text, 200)}]")
