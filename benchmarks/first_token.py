"""From Enter to the first painted word in the real overlay, beside a direct request to the same server."""

import asyncio
import json
import math
import os
import random
import time
from contextlib import AsyncExitStack
from statistics import median

import httpx
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest

from assistant.app import FEATURES
from assistant.base.values import Result, Trigger
from assistant.core.chat import Chat, Turn
from assistant.core.core import Core
from assistant.core.instructions import instructions
from assistant.core.llm.settings import BASE_URL, PROVIDER
from assistant.ui.application import create_application
from assistant.ui.bridge import Bridge
from assistant.ui.shell import Shell
from benchmarks.common import profile_with_starter, report

ROUNDS, TYPING_SECONDS, CONTEXT_WORDS = 7, 3, 600
PHRASE = "the old town built a long bridge and small school near green hill market in winter"
WORDS = PHRASE.split()
words = random.Random(0)


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
    loop.exec()


class AnswerPainted(QObject):
    def __init__(self):
        super().__init__()
        self.loop = QEventLoop()

    def watch(self, overlay):
        """Filtering every event of the application would itself cost time, so only the window is watched."""
        self._overlay = overlay
        overlay.installEventFilter(self)
        self.loop.exec()
        overlay.removeEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.UpdateRequest and self._overlay.panel.transcript.shows_answer:
            self.loop.quit()  # takes effect after this drawing
        return False


class Bench:
    def __init__(self, profile):
        self.bridge = Bridge(lambda: Core(profile.paths, FEATURES))
        self.core, self.shell = self.bridge.core, Shell(self.bridge)
        self.client = httpx.Client(
            trust_env=False, timeout=120, limits=httpx.Limits(max_keepalive_connections=0)
        )
        self.do(self.core.actions.run("ASK", Trigger.USER_HOTKEY))
        pause(0.5)

    def do(self, work):
        return self.bridge.run(work).result()

    def hold_model(self, held):
        target = self.core.llm.target()
        self.access = self.do(
            held.enter_async_context(self.core.embedded.use(target.file, target.context_tokens))
        )

    def direct(self, question, history=()):
        target = self.core.llm.target()
        texts = [instructions(target, "", self.shell.overlay.panel.context), *history, question]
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

    def in_overlay(self, question, typing_seconds, history=()):
        overlay = self.shell.overlay
        panel = overlay.panel
        panel.show_chat(
            Chat(turns=(Turn(history[0], answer=history[1], result=Result.SUCCESS),) if history else ())
        )
        pause(0.3)
        for letter in question:
            QTest.keyClicks(panel.composer, letter)
            pause(typing_seconds / len(question))
        began = time.perf_counter()
        QTest.keyClick(panel.composer, Qt.Key.Key_Return)
        AnswerPainted().watch(overlay)
        milliseconds = (time.perf_counter() - began) * 1000
        self.do(self.core.orchestrator.stop(panel.chat))
        pause(0.3)
        return milliseconds


def new_question():
    return f"{' '.join(words.choices(WORDS, k=2)).capitalize()}: what is that about?"


def new_history():
    return "Tell me about the town.", " ".join(words.choices(WORDS, k=CONTEXT_WORDS))


def compare_with_direct(bench):
    """As a plain server it is sent nothing ahead, so both sides have the same prompt left to read."""
    os.environ["ASSISTANT_API_KEY"] = bench.access.key
    bench.do(bench.core.settings.set_many({PROVIDER: "server", BASE_URL: bench.access.base_url}))
    bench.direct("Hello")
    rounds = [
        (bench.direct(new_question()), bench.in_core(new_question()), bench.in_overlay(new_question(), 0.5))
        for _ in range(ROUNDS * 4)
    ]
    direct, *ours = map(median, zip(*rounds, strict=True))
    for what, time_taken in zip(("First token, no window", "First token, painted"), ours, strict=True):
        extra = time_taken - direct
        report(what, f"{time_taken:.0f} ms", f"{direct:.0f} ms", f"{extra:+.0f} ms", "≤ +30 ms", extra <= 30)


def compare_with_cold(bench):
    cold = median(bench.direct(new_question(), new_history()) for _ in range(ROUNDS))
    # Where reading the context takes longer than the typing, sending it ahead cannot hide all of it.
    for seconds in sorted({TYPING_SECONDS, max(TYPING_SECONDS, math.ceil(cold / 1000 * 1.3))}):
        ahead = median(bench.in_overlay(new_question(), seconds, new_history()) for _ in range(ROUNDS))
        what, ratio = f"{CONTEXT_WORDS} words sent ahead, {seconds} s of typing", cold / ahead
        report(what, f"{ahead:.0f} ms", f"{cold:.0f} ms", f"{ratio:.1f}× sooner", "≥ 10×", ratio >= 10)


def main():
    application = create_application()
    with profile_with_starter() as profile:
        bench, held = Bench(profile), AsyncExitStack()
        bench.hold_model(held)
        compare_with_cold(bench)
        compare_with_direct(bench)
        bench.do(held.aclose())
        bench.shell.close()
        bench.bridge.close()
    application.quit()


main()
