"""Asking in the terminal before a tool runs."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from assistant.base.events import Events
from assistant.base.text import extent_if_long, revealed
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Approval, Decision, Step
from assistant.terminal import output

_ANSWERS = {"y": Decision.ONCE, "yes": Decision.ONCE, "a": Decision.ALWAYS, "always": Decision.ALWAYS}


def approve_in_terminal(executor: ToolExecutor, events: Events, chat: Chat) -> None:
    """Asks for each approval that the chat's turn needs. With no terminal, what needs one is refused."""
    loop = asyncio.get_running_loop()
    asked: set[Approval] = set()

    def ask(step: Step, approval: Approval) -> None:
        decision = _prompt(step, approval)
        with suppress(RuntimeError):  # the command has ended meanwhile
            loop.call_soon_threadsafe(executor.decide, approval, decision)

    def on_event(event: object) -> None:
        if not isinstance(event, ChatUpdated) or event.chat.handle is not chat or not chat.turns:
            return
        for step in chat.turns[-1].steps:
            if step.approval and step.approval not in asked:
                asked.add(step.approval)
                threading.Thread(target=ask, args=(step, step.approval), daemon=True).start()

    if output.has_terminal():
        events.subscribe(on_event)
        executor.begin_asking()


def _drop_typed_ahead() -> None:
    """What was typed before the question showed is no answer to it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _prompt(step: Step, approval: Approval) -> Decision:
    exact = [f"    {line}" for line in revealed(step.exact).splitlines()]
    lines = [revealed(step.action), *exact, extent_if_long(step.exact), approval.why]
    output.note("\n".join(line for line in lines if line))
    _drop_typed_ahead()
    choices = "y = once, a = always" if approval.can_remember else "y = once"
    print(f"Allow? [{choices}, Enter = deny] ", end="", file=sys.stderr, flush=True)
    # Past Python's buffer, whose lock a waiting thread would hold while the program exits.
    typed = os.read(sys.stdin.fileno(), 1024).decode(errors="replace")
    return _ANSWERS.get(typed.strip().lower(), Decision.DENY)
