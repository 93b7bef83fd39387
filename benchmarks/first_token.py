"""From Enter to the first painted word in the real overlay, beside a direct request to the same server."""

import math
import os
import random
import time
from statistics import median

from assistant.app.tray_app import create_application
from assistant.core.models.settings import BASE_URL, PROVIDER
from assistant.core.turns.gather import Gatherer
from benchmarks.common import milliseconds_since, profile_with_starter, report
from benchmarks.driver import Bench

ROUNDS = 7
TYPING_SECONDS = 3
CONTEXT_WORDS = 600
PHRASE = "the old town built a long bridge and small school near green hill market in winter"
WORDS = PHRASE.split()
CHANCE = random.Random(0)


def new_question():
    return f"{' '.join(CHANCE.choices(WORDS, k=2)).capitalize()}: what is that about?"


def new_history():
    return "Tell me about the town.", " ".join(CHANCE.choices(WORDS, k=CONTEXT_WORDS))


def timing_of_gathering():
    """The list that gets the milliseconds of each gathering of evidence, which has a budget of its own."""
    times = []
    gather = Gatherer.gather

    async def timed(*arguments):
        began = time.perf_counter()
        gathered = await gather(*arguments)
        times.append(milliseconds_since(began))
        return gathered

    Gatherer.gather = timed
    return times


def compare_with_direct(bench):
    """Measures what the app adds to the server's own time."""
    # As a plain server it is sent nothing ahead, so both sides have the same prompt left to read.
    os.environ["ASSISTANT_API_KEY"] = bench.access.key
    bench.do(bench.core.settings.set_many({PROVIDER: "server", BASE_URL: bench.access.base_url}))
    bench.direct("Hello")
    gatherings = timing_of_gathering()
    unprepared = []
    prepared = []
    direct_times = []
    core_times = []
    overlay_times = []
    for _ in range(ROUNDS * 4):
        direct_times.append(bench.direct(new_question()))
        core_times.append(bench.in_core(new_question()) - gatherings[-1])
        unprepared.append(gatherings[-1])
        overlay_times.append(bench.in_overlay(new_question(), 0.5) - gatherings[-1])
        prepared.append(gatherings[-1])
    print(f"| Gathering, apart | {median(unprepared):.0f} ms; once typed, {median(prepared):.0f} ms |")
    direct = median(direct_times)
    for what, times, most in (
        ("First token, no window", core_times, 30),
        ("First token, painted", overlay_times, 50),
    ):
        time_taken = median(times)
        extra = time_taken - direct
        report(
            what,
            f"{time_taken:.0f} ms",
            f"{direct:.0f} ms",
            f"{extra:+.0f} ms",
            f"≤ +{most} ms",
            extra <= most,
        )


def compare_with_cold(bench):
    """Measures what is gained by sending a long chat ahead while the user types."""
    cold = median(bench.direct(new_question(), new_history()) for _ in range(ROUNDS))
    # Where reading the context takes longer than the typing, sending it ahead cannot hide all of it.
    ample_seconds = max(TYPING_SECONDS, math.ceil(cold / 1000 * 1.3))
    for seconds in sorted({TYPING_SECONDS, ample_seconds}):
        ahead = median(bench.in_overlay(new_question(), seconds, new_history()) for _ in range(ROUNDS))
        what = f"{CONTEXT_WORDS} words sent ahead, {seconds} s of typing"
        ratio = cold / ahead
        report(what, f"{ahead:.0f} ms", f"{cold:.0f} ms", f"{ratio:.1f}× sooner", "≥ 10×", ratio >= 10)


def main():
    application = create_application()
    with profile_with_starter(is_lived_in=True) as profile:
        bench = Bench(profile)
        bench.hold_model()
        compare_with_cold(bench)
        compare_with_direct(bench)
        bench.close()
    application.quit()


if __name__ == "__main__":
    main()
