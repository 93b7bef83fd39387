"""How fast the embedded model writes while another program keeps a core busy."""

import os
import subprocess
import sys
from contextlib import contextmanager
from statistics import median

from assistant.app.tray_app import create_application
from benchmarks.common import profile_with_starter
from benchmarks.driver import Bench

ROUNDS = 5
TOKENS = 30
OPENMP_DEFAULT = "300000"  # how long its threads spin before they sleep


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
        headers=bench.authorization,
    )
    return reply.json()["timings"]["predicted_per_second"]


def idle_and_busy(profile):
    """Returns the model's speed on an idle machine, and beside a busy core."""
    bench = Bench(profile)
    bench.hold_model()
    idle = median(tokens_a_second(bench) for _ in range(ROUNDS))
    with one_core_busy():
        busy = median(tokens_a_second(bench) for _ in range(ROUNDS))
    bench.close()
    return idle, busy


def main():
    application = create_application()
    with profile_with_starter() as profile:
        ours = idle_and_busy(profile)
        os.environ["GOMP_SPINCOUNT"] = OPENMP_DEFAULT
        stock = idle_and_busy(profile)
    for what, our_speed, stock_speed in zip(("Idle machine", "One core busy"), ours, stock, strict=True):
        print(f"| {what} | {our_speed:.1f} | {stock_speed:.1f} | {our_speed / stock_speed:.2f}× |")
    application.quit()


if __name__ == "__main__":
    main()
