"""Asking in the terminal before a tool runs."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from assistant.base.text import extent_if_long, revealed
from assistant.core.chats.chat import Chat, ChatUpdated
from assistant.core.core import Core
from assistant.core.tools.step import Approval, Decision, Step
from assistant.terminal import output

_ANSWERS = {"y": Decision.ONCE, "yes": Decision.ONCE, "a": Decision.ALWAYS, "always": Decision.ALWAYS}


def approve_in_terminal(core: Core, chat: Chat) -> None:
    """With no terminal, nothing asks, and what needs approval is refused."""
    loop, asked = asyncio.get_running_loop(), set[Approval]()

    def ask(step: Step, approval: Approval) -> None:
        decision = _prompt(step, approval)
        with suppress(RuntimeError):  # the command has ended meanwhile
            loop.call_soon_threadsafe(core.executor.decide, approval, decision)

    def on_event(event: object) -> None:
        for step in chat.turns[-1].steps if event == ChatUpdated(chat) and chat.turns else ():
            if step.approval and step.approval not in asked:
                asked.add(step.approval)
                threading.Thread(target=ask, args=(step, step.approval), daemon=True).start()

    core.executor.attended = output.has_terminal()
    core.events.subscribe(on_event)


def _drop_typed_ahead() -> None:
    """It is no answer."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _prompt(step: Step, approval: Approval) -> Decision:
    exact = [f"    {line}" for line in revealed(step.exact).splitlines()]
    output.note(
        "\n".join(filter(None, [revealed(step.action), *exact, extent_if_long(step.exact), approval.why]))
    )
    _drop_typed_ahead()
    choices = "y = once, a = always" if approval.can_remember else "y = once"
    print(f"Allow? [{choices}, Enter = deny] ", end="", file=sys.stderr, flush=True)
    # Past Python's buffer, whose lock a waiting thread would hold while the program exits.
    return _ANSWERS.get(
        os.read(sys.stdin.fileno(), 1024).decode(errors="replace").strip().lower(), Decision.DENY
    )
