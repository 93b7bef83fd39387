"""From Enter to the first painted word in the real overlay, beside a direct request to the same server."""

import math
import os
import random
from contextlib import AsyncExitStack
from statistics import median

from assistant.app.tray_app import create_application
from assistant.core.models.settings import BASE_URL, PROVIDER
from benchmarks.common import profile_with_starter, report
from benchmarks.driver import Bench

ROUNDS, TYPING_SECONDS, CONTEXT_WORDS = 7, 3, 600
PHRASE = "the old town built a long bridge and small school near green hill market in winter"
WORDS = PHRASE.split()
words = random.Random(0)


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
    with profile_with_starter(is_lived_in=True) as profile:
        bench, held = Bench(profile), AsyncExitStack()
        bench.hold_model(held)
        compare_with_cold(bench)
        compare_with_direct(bench)
        bench.do(held.aclose())
        bench.close()
    application.quit()


main()
