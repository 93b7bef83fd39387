"""Drives the real overlay, on the real core, in this process."""

import asyncio
import json
import time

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


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
    loop.exec()


class AnswerPainted(QObject):
    def __init__(self):
        super().__init__()
        self.loop = QEventLoop()

    def watch(self, overlay, answered):
        """Filtering every event of the application would itself cost time, so only the window is watched."""
        self._overlay, self._answered = overlay, answered
        overlay.installEventFilter(self)
        self.loop.exec()
        overlay.removeEventFilter(self)

    def eventFilter(self, watched, event):
        transcript = self._overlay.panel.transcript
        if event.type() == QEvent.Type.UpdateRequest and transcript.answered_turns > self._answered:
            self.loop.quit()  # takes effect after this drawing
        return False


class Bench:
    def __init__(self, profile):
        self.bridge = Bridge()
        self.shell = Windows(self.bridge, profile.paths, FEATURES)
        self.core = self.shell.core
        self.client = httpx.Client(
            trust_env=False, timeout=120, limits=httpx.Limits(max_keepalive_connections=0)
        )
        self.do(self.core.router.route("warm up"))
        self.do(self.core.actions.run("ASK", Trigger.USER_HOTKEY))
        pause(0.5)

    def do(self, work):
        return self.bridge.run(work).result()

    def close(self):
        self.shell.close()
        self.bridge.close()

    def hold_model(self, held):
        target = self.core.llm.target()
        self.access = self.do(
            held.enter_async_context(self.core.embedded.use(target.file, target.context_tokens))
        )

    def direct(self, question, history=()):
        target = self.core.llm.target()
        tone = None if target.weak else tone_for(question, Chat(), None)  # or the two would share no cache
        context = self.shell.overlay.panel.context
        system = instructions(target, "", context, tools=()) + manner(context.emotion, tone)
        texts = ["\n".join(part.text for part in system), *history, question]
        roles = ["system", *["user", "assistant"] * len(texts)]
        body = target.options | {
            "stream": True,
            "messages": [{"role": r, "content": t} for r, t in zip(roles, texts, strict=False)],
        }
        url, headers = (
            f"{self.access.base_url}/chat/completions",
            {"Authorization": f"Bearer {self.access.key}"},
        )
        pause(0.3)
        began = time.perf_counter()
        with self.client.stream("POST", url, json=body, headers=headers) as reply:
            for line in reply.iter_lines():
                if line.startswith("data: {") and json.loads(line[6:])["choices"][0]["delta"].get("content"):
                    return (time.perf_counter() - began) * 1000
        raise AssertionError("no answer")

    def in_core(self, question):
        async def first_token():
            chat, arrived = Chat(), asyncio.Event()
            self.core.events.subscribe(lambda _: chat.turns and chat.turns[-1].answer and arrived.set())
            began = time.perf_counter()
            asking = asyncio.create_task(self.core.orchestrator.ask(question, chat, Trigger.COMMAND_LINE))
            await arrived.wait()
            milliseconds = (time.perf_counter() - began) * 1000
            await self.core.orchestrator.stop(chat)
            await asking
            return milliseconds

        pause(0.3)
        return self.do(first_token())

    def in_overlay(self, question, typing_seconds, history=(), *, to_model=False):
        overlay = self.shell.overlay
        panel = overlay.panel
        turns = (Turn(history[0], answer=history[1], result=Result.SUCCESS),) if history else ()
        chat = Chat(turns=turns)
        panel.show_chat(chat.snapshot())
        pause(0.3)
        for letter in question:
            QTest.keyClicks(panel.composer, letter)
            pause(typing_seconds / len(question))
        began = time.perf_counter()
        held = Qt.KeyboardModifier.ControlModifier if to_model else Qt.KeyboardModifier.NoModifier
        QTest.keyClick(panel.composer, Qt.Key.Key_Return, held)
        AnswerPainted().watch(overlay, answered=len(history) // 2)
        milliseconds = (time.perf_counter() - began) * 1000
        self.last_turn = panel.chat.turns[-1]
        self.do(self.core.orchestrator.stop(chat))
        pause(0.3)
        return milliseconds
