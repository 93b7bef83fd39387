"""From Enter to the painted result of a command, beside the same command through the embedded model."""

from contextlib import AsyncExitStack
from statistics import median

from assistant.app.tray_app import create_application
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.tools.step import Decision
from benchmarks.common import profile_with_starter, report
from benchmarks.driver import Bench

ROUNDS, KEYS_PER_SECOND = 11, 12
COMMANDS = (
    "set a timer for {} minutes",
    "remind me to call the dentist tomorrow at {}",
    "what is {} times 17",
)


def deny_all(core, event):
    """The starter's calls ask first, so its time is that until its call is decided."""
    for turn in event.chat.turns[-1:] if isinstance(event, ChatUpdated) else ():
        for step in turn.steps:
            if step.approval:
                core.executor.decide(step.approval, Decision.DENY)


def main():
    application = create_application()
    with profile_with_starter(is_lived_in=True) as profile:
        bench, held = Bench(profile), AsyncExitStack()
        bench.core.events.subscribe(lambda event: deny_all(bench.core, event))
        for command in COMMANDS:
            typing = len(command) / KEYS_PER_SECOND
            instant = median(bench.in_overlay(command.format(number + 1), typing) for number in range(ROUNDS))
            assert bench.last_turn.is_command and bench.last_turn.steps[0].outcome == "SUCCESS"
            bench.hold_model(held)
            by_model = median(
                bench.in_overlay(command.format(number + 1), typing, to_model=True) for number in range(3)
            )
            figure = f"{by_model / instant:.0f}× sooner"
            report(
                command.format("N"),
                f"{instant:.0f} ms",
                f"{by_model:.0f} ms",
                figure,
                "≤ 50 ms",
                instant <= 50,
            )
        bench.do(held.aclose())
        bench.close()
    application.quit()


main()
