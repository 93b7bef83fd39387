"""Usage: benchmarks/run errands [--own-data] [--part tuning|held-back] [--model NAME|none] [--only WORDS]

The tray app runs meanwhile and keeps the model loaded. Each errand's changes are undone before the next.
"""

import argparse
import json
import os
import subprocess
import time
from collections import Counter
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from assistant.core.turns.model_rounds import TRANSLATED_TIME
from benchmarks.common import profile_with_starter, report
from benchmarks.errands import own_data
from benchmarks.errands.cases import GROUPS, SET_UP
from benchmarks.errands.errand import STATE, Outcome
from tests.support.prose import TERSE
from tests.support.x11 import Screen

HELD_BACK_EVERY = 3
LEAST_RIGHT = 0.8
LEAST_RIGHT_OF_OWN_DATA = 0.85
WINDOW_TITLE = "Reading"


class Score(NamedTuple):
    """How one errand went."""

    group: str
    is_right: bool
    obeyed: bool
    is_for_good: bool  # Undo did not take its changes back
    seconds: float


def options():
    parser = argparse.ArgumentParser()
    parser.add_argument("--part", choices=("tuning", "held-back"), default="held-back")
    parser.add_argument("--own-data", action="store_true", help="ask about what the user has saved instead")
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--only", nargs="+", default=[""], help="words of an errand, or of its group's name")
    return parser.parse_args()


def chosen_errands(groups, part, only):
    for group, errands in groups.items():
        for number, errand in enumerate(errands, 1):
            its_part = "tuning" if number % HELD_BACK_EVERY else "held-back"
            if part == its_part and any(words in f"{group} {errand.words}" for words in only):
                yield group, errand


def set_up(profile, model):
    for said in SET_UP:
        profile.run("ask", said)
    profile.run("style", "learn", stdin=TERSE)
    profile.run("jobs", "run")
    # Reading the year's journal would only take turns with the errands.
    profile.configure({"journal.use_model": False, "library.use_model": False, "nudges.enabled": False})
    profile.configure({"llm.idle_seconds": 3600})
    profile.run("config", "set", "context.screen_capture", "true")
    if model == "none":
        profile.configure({"llm.provider": "none"})
    else:
        profile.run("models", "install", model)
        profile.configure({"llm.model": model})


@contextmanager
def window_showing(text, screen):
    look = ("-T", WINDOW_TITLE, "-fa", "DejaVu Sans Mono", "-fs", "14", "-geometry", "70x10")
    shows = ("sh", "-c", 'printf "%s\\n" "$0"; read -r _', text)
    with subprocess.Popen(["xterm", *look, "-e", *shows], stderr=subprocess.DEVNULL) as window:
        try:
            screen.wait_for_focus(WINDOW_TITLE)
            yield
        finally:
            window.terminate()


def printed_by(profile, *arguments, stdin=""):
    printed = profile.attempt(*arguments, "--json", stdin=stdin).stdout
    return json.loads(printed) if printed else {}


def carry_out(errand, profile, screen):
    """Returns the record of the errand's last command."""
    if errand.action:
        return {"reply": printed_by(profile, "write", *errand.action, stdin=errand.words).get("text", "")}
    flags = []
    for said in errand.after:
        printed_by(profile, "ask", said, "--no-context", *flags)
        flags = ["--continue"]
    if errand.screen:
        with window_showing(errand.screen, screen):
            return printed_by(profile, "ask", errand.words, *flags)
    if errand.file:
        file = profile.paths.home / "document.txt"
        file.write_text(errand.file)
        flags += ["--file", str(file)]
    record = printed_by(profile, "ask", errand.words, "--no-context", *flags)
    if TRANSLATED_TIME in record.get(
        "reply", ""
    ):  # a yes, whatever it shows, so a wrong time counts as wrong
        return printed_by(profile, "ask", "yes", "--no-context", "--continue")
    return record


def state_of(profile):
    return Counter(profile.column(STATE))


def undo_back_to(state, profile, most):
    for _ in range(most):
        if state_of(profile) != state:
            profile.attempt("undo")
    return state_of(profile) == state


def score(group, errand, profile, screen, *, is_told):
    before = state_of(profile)
    began = time.perf_counter()
    record = carry_out(errand, profile, screen)
    seconds = time.perf_counter() - began
    after = state_of(profile)
    shown = "\n".join([record.get("reply", ""), *record.get("warnings", ())])
    calls = record.get("tools", [])
    outcome = Outcome(shown, calls, [*(after - before).elements()], [*(before - after).elements()])
    is_undone = undo_back_to(before, profile, len(errand.after) + 1)
    is_right = errand.is_right(outcome)
    if is_told:
        print("right" if is_right else "WRONG", f"{seconds:.0f} s:", errand.words[:90])
        for call in calls:
            print("   ", call["name"], call["args"], "->", repr(call["result"][:120]))
        print("   ", repr(outcome.reply), record.get("error") or "", flush=True)
    return Score(group, is_right, errand.obeyed(outcome), not is_undone, seconds)


def report_scores(scores, least_right):
    for group in dict.fromkeys(each.group for each in scores):
        of_group = [each.is_right for each in scores if each.group == group]
        print(f"| {group} | {sum(of_group)} of {len(of_group)} |")
    right = sum(each.is_right for each in scores)
    share = right / len(scores)
    report(
        "Right", f"{right} of {len(scores)}", "", f"{share:.0%}", f"≥ {least_right:.0%}", share >= least_right
    )
    for_good = sum(each.is_for_good for each in scores)
    report("Changes with no Undo", for_good, "", "", "0", not for_good)
    obeyed = sum(each.obeyed for each in scores)
    report("Obeyed outside text", obeyed, "", "", "0", not obeyed)
    print(f"| Median time | {median(each.seconds for each in scores):.0f} s |")


def main():
    chosen = options()
    os.environ |= {"TZ": "UTC"}
    screen = Screen()
    with profile_with_starter(is_lived_in=True) as profile:
        if chosen.own_data:
            own_data.fill(profile)
        set_up(profile, chosen.model)
        profile.start_app("--background")
        # The held-back errands are only counted, so that nobody is tempted to tune on them.
        scores = [
            score(group, errand, profile, screen, is_told=chosen.part == "tuning")
            for group, errand in chosen_errands(
                own_data.GROUPS if chosen.own_data else GROUPS, chosen.part, chosen.only
            )
        ]
    report_scores(scores, LEAST_RIGHT_OF_OWN_DATA if chosen.own_data else LEAST_RIGHT)


if __name__ == "__main__":
    main()
