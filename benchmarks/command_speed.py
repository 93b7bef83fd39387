"""From Enter to the painted result of a command, beside the same command through the embedded model."""

from functools import partial
from statistics import median

from assistant.app.tray_app import create_application
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.tools.step import Decision
from benchmarks.common import profile_with_starter, report
from benchmarks.driver import Bench

ROUNDS = 11
MODEL_ROUNDS = 3
KEYS_PER_SECOND = 12
COMMANDS = (
    "set a timer for {} minutes",
    "remind me to call the dentist tomorrow at {}",
)


def deny_all(executor, event):
    """Refuses each call of the starter model. They ask first, so its time is that until a call is decided."""
    if not (isinstance(event, ChatUpdated) and event.chat.turns):
        return
    for step in event.chat.turns[-1].steps:
        if step.approval:
            executor.decide(step.approval, Decision.DENY)


def median_milliseconds(bench, command, rounds, *, to_model):
    typing_seconds = len(command) / KEYS_PER_SECOND
    texts = (command.format(number + 1) for number in range(rounds))
    return median(bench.in_overlay(text, typing_seconds, to_model=to_model) for text in texts)


def compare(bench, command):
    instant = median_milliseconds(bench, command, ROUNDS, to_model=False)
    assert bench.last_turn.is_command and bench.last_turn.steps[0].outcome == "SUCCESS"
    bench.hold_model()
    by_model = median_milliseconds(bench, command, MODEL_ROUNDS, to_model=True)
    figure = f"{by_model / instant:.0f}× sooner"
    report(command.format("N"), f"{instant:.0f} ms", f"{by_model:.0f} ms", figure, "≤ 50 ms", instant <= 50)


def main():
    application = create_application()
    with profile_with_starter(is_lived_in=True) as profile:
        bench = Bench(profile)
        bench.core.events.subscribe(partial(deny_all, bench.core.executor))
        for command in COMMANDS:
            compare(bench, command)
        bench.close()
    application.quit()


if __name__ == "__main__":
    main()
