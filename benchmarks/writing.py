"""The hotkey of the action menu beside the overlay's, and what guardrails add to a chunk."""

import random
import string
import tempfile
import time
from pathlib import Path
from statistics import fmean, median, quantiles

from assistant.core.guardrails.guard import Guard
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind
from benchmarks.common import milliseconds_since, profile_with_starter, report
from benchmarks.measures import milliseconds_to_focus
from tests.support.editors import editor_of
from tests.support.x11 import OVERLAY, Screen, xdotool

PRESSES = 30
CHUNK = 4  # letters
MENU = "Selected text"
PATTERNS = (r"\b{}\w*", r"(?i){}\s+\d+", r"\d{{3}}-{}", r"[A-Z]\w+ {}", r"(?:{}|zzz)[.!]", r"\w+@{}\.com")


def rules_for(text):
    """Makes 100 rules, half phrases and half patterns. One in ten matches the text, and replaces a word."""
    chance = random.Random(0)
    words = [word for word in text.split() if word.isalpha()]
    rules = []
    for number in range(100):
        absent = chance.choice(words)[:3] + "".join(chance.choices(string.ascii_lowercase, k=4))
        if number % 2:
            rule = Rule(number, RuleKind.PHRASE, absent, Consequence.BLOCK)
        else:
            rule = Rule(number, RuleKind.REGEX, chance.choice(PATTERNS).format(absent), Consequence.BLOCK)
        if number % 10 == 0:
            rule = Rule(
                number, RuleKind.PHRASE, chance.choice(words), Consequence.REWRITE, replacement="other"
            )
        rules.append(rule)
    return rules


def chunks():
    """Streams a page of the manual through the guardrails."""
    text = Path("docs/privacy.md").read_text()
    guard = Guard(rules_for(text), [], Occasion(0, frozenset(), ""), ask=None, log=None)
    times = []
    for end in range(CHUNK, len(text), CHUNK):
        began = time.perf_counter()
        shown = guard.shown(text[:end]) if not guard.blocker else ""
        times.append(milliseconds_since(began))
    assert len(shown) > 0.9 * len(text)
    tail = f"95th percentile {quantiles(times, n=20)[-1]:.2f} ms"
    report("A chunk, with 100 rules", f"{fmean(times):.2f} ms", "", tail, "1 ms", fmean(times) < 1)


def hotkey():
    with profile_with_starter(is_lived_in=True) as profile, tempfile.TemporaryDirectory() as folder:
        profile.start_app()
        screen = Screen()
        times = {OVERLAY: [], MENU: []}
        with editor_of("Qt", Path(folder), screen):
            xdotool("type", "Their is a fault in this sentence.")
            xdotool("key", "ctrl+a")
            for _ in range(PRESSES):
                for key, title in (("a", OVERLAY), ("e", MENU)):
                    time.sleep(0.4)
                    times[title].append(milliseconds_to_focus(screen, key, title))
                    time.sleep(0.2)
                    assert title == OVERLAY or screen.focused_height() > 300  # so it has the selection
                    xdotool("key", "Escape")
                    screen.wait_for_focus("typed")
    first, *later = times[MENU]
    menu = median(later)
    overlay = median(times[OVERLAY])
    figure = f"first {first:.0f} ms, then at most {max(later):.0f}"
    report("Hotkey to the menu", f"{menu:.0f} ms", f"{overlay:.0f} ms", figure, "80 ms", menu <= 80)


if __name__ == "__main__":
    chunks()
    hotkey()
