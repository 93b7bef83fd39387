"""How fast the embedded model writes while another program keeps a core busy."""

import os
import subprocess
import sys
from contextlib import AsyncExitStack, contextmanager, nullcontext
from statistics import median

from assistant.app.tray_app import create_application
from benchmarks.common import profile_with_starter
from benchmarks.driver import Bench

ROUNDS, TOKENS, OPENMP_DEFAULT = 5, 30, "300000"


@contextmanager
def one_core_busy():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True) as other:
        try:
            yield
        finally:
            other.kill()


def tokens_a_second(bench):
    reply = bench.client.post(
        f"{bench.access.base_url}/completions",
        json={"prompt": "Once upon a time", "max_tokens": TOKENS, "ignore_eos": True},
        headers={"Authorization": f"Bearer {bench.access.key}"},
    )
    return reply.json()["timings"]["predicted_per_second"]


def idle_and_busy(profile):
    bench, held, speeds = Bench(profile), AsyncExitStack(), []
    bench.hold_model(held)
    for load in (nullcontext, one_core_busy):
        with load():
            speeds.append(median(tokens_a_second(bench) for _ in range(ROUNDS)))
    bench.do(held.aclose())
    bench.close()
    return speeds


def main():
    application = create_application()
    with profile_with_starter() as profile:
        ours = idle_and_busy(profile)
        os.environ["GOMP_SPINCOUNT"] = OPENMP_DEFAULT
        stock = idle_and_busy(profile)
    for what, our, its in zip(("Idle machine", "One core busy"), ours, stock, strict=True):
        print(f"| {what} | {our:.1f} | {its:.1f} | {our / its:.2f}× |")
    application.quit()


main()
