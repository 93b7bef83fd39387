"""Drives the real overlay, on the real core, in this process."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from itertools import cycle

import httpx
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest

from assistant.app import FEATURES
from assistant.app.windows import Windows
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import Turn
from assistant.core.turns.instructions import instructions, manner
from assistant.core.turns.tone import tone_for
from assistant.ui.bridge import Bridge
from benchmarks.common import milliseconds_since

SETTLE_SECONDS = 0.3


def pause(seconds):
    """Waits while Qt goes on handling its events."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
    loop.exec()


def _has_content(line):
    """Whether this line of a streamed reply carries some of the answer."""
    if not line.startswith("data: {"):
        return False
    chunk = json.loads(line.removeprefix("data: "))
    return bool(chunk["choices"][0]["delta"].get("content"))


class AnswerPainted(QObject):
    """Waits until the overlay has painted the start of one more answer than it had."""

    def __init__(self, overlay, answered_before):
        super().__init__()
        self._overlay = overlay
        self._answered_before = answered_before
        self._loop = QEventLoop()

    def wait(self):
        # Filtering every event of the application would itself cost time, so only the window is watched.
        self._overlay.installEventFilter(self)
        self._loop.exec()
        self._overlay.removeEventFilter(self)

    def eventFilter(self, watched, event):
        transcript = self._overlay.panel.transcript
        if event.type() == QEvent.Type.UpdateRequest and transcript.answered_turns > self._answered_before:
            self._loop.quit()  # takes effect after this drawing
        return False


class Bench:
    """The app with its overlay open. It times a question in three ways, each in milliseconds.

    A `history` is one earlier question and its answer, or empty.
    """

    def __init__(self, profile):
        self.bridge = Bridge()
        self.windows = Windows(self.bridge, profile.paths, FEATURES)
        self.core = self.windows.core
        self.client = httpx.Client(
            trust_env=False, timeout=120, limits=httpx.Limits(max_keepalive_connections=0)
        )
        self.access = None  # the embedded server's address and key, once the model is held
        self.last_turn = None
        self._held = AsyncExitStack()
        self.do(self.core.router.route("warm up"))
        self.do(self.core.actions.run("ASK", Trigger.USER_HOTKEY))
        pause(0.5)

    def do(self, work):
        """Runs a coroutine in the core, and waits for its result."""
        return self.bridge.run(work).result()

    def close(self):
        self.do(self._held.aclose())
        self.windows.close()
        self.bridge.close()

    def hold_model(self):
        """Loads the embedded model, and keeps it loaded until `close`."""
        target = self.core.llm.target()
        in_use = self.core.embedded.use(target.file, target.context_tokens)
        self.access = self.do(self._held.enter_async_context(in_use))

    @property
    def authorization(self):
        """The header that the embedded server asks for."""
        return {"Authorization": f"Bearer {self.access.key}"}

    def _request_body(self, question, history):
        target = self.core.llm.target()
        tone = None if target.weak else tone_for(question, Chat(), None)  # or the two would share no cache
        context = self.windows.overlay.panel.context
        system = instructions(target, "", context, has_tools=False, has_attachments=False) + manner(
            context.emotion, tone
        )
        messages = [{"role": "system", "content": "\n".join(part.text for part in system)}]
        for role, text in zip(cycle(("user", "assistant")), (*history, question)):
            messages.append({"role": role, "content": text})
        return target.options | {"stream": True, "messages": messages}

    def direct(self, question, history=()):
        """Times the first token of the same prompt, sent straight to the model's server."""
        body = self._request_body(question, history)
        url = f"{self.access.base_url}/chat/completions"
        pause(SETTLE_SECONDS)
        began = time.perf_counter()
        with self.client.stream("POST", url, json=body, headers=self.authorization) as reply:
            for line in reply.iter_lines():
                if _has_content(line):
                    return milliseconds_since(began)
        raise AssertionError("no answer")

    def in_core(self, question):
        """Times the first token of a turn that no window shows."""
        pause(SETTLE_SECONDS)
        return self.do(self._first_token(question))

    async def _first_token(self, question):
        chat = Chat()
        arrived = asyncio.Event()

        def look_for_answer(_event):
            if chat.turns and chat.turns[-1].answer:
                arrived.set()

        self.core.events.subscribe(look_for_answer)
        began = time.perf_counter()
        asking = asyncio.create_task(self.core.orchestrator.ask(question, chat, Trigger.COMMAND_LINE))
        await arrived.wait()
        milliseconds = milliseconds_since(began)
        await self.core.orchestrator.stop(chat)
        await asking
        return milliseconds

    def in_overlay(self, question, typing_seconds, history=(), *, to_model=False):
        """Types the question into the overlay, and times from Enter to the first painted word."""
        overlay = self.windows.overlay
        panel = overlay.panel
        earlier = (Turn(history[0], answer=history[1], result=Result.SUCCESS),) if history else ()
        chat = Chat(turns=earlier)
        panel.show_chat(chat.snapshot())
        pause(SETTLE_SECONDS)
        for letter in question:
            QTest.keyClicks(panel.composer, letter)
            pause(typing_seconds / len(question))
        began = time.perf_counter()
        modifier = Qt.KeyboardModifier.ControlModifier if to_model else Qt.KeyboardModifier.NoModifier
        QTest.keyClick(panel.composer, Qt.Key.Key_Return, modifier)
        AnswerPainted(overlay, answered_before=len(earlier)).wait()
        milliseconds = milliseconds_since(began)
        self.last_turn = panel.chat.turns[-1]
        self.do(self.core.orchestrator.stop(chat))
        pause(SETTLE_SECONDS)
        return milliseconds
