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
from benchmarks.common import profile_with_starter, report
from benchmarks.measures import milliseconds_to_focus
from tests.support.editors import editor_of
from tests.support.x11 import OVERLAY, Screen, xdotool

PRESSES, CHUNK = 30, 4
PATTERNS = (r"\b{}\w*", r"(?i){}\s+\d+", r"\d{{3}}-{}", r"[A-Z]\w+ {}", r"(?:{}|zzz)[.!]", r"\w+@{}\.com")


def chunks():
    """Half phrases and half patterns, on the manual's prose. One rule in ten matches, and is replaced."""
    chance, text = random.Random(0), Path("docs/privacy.md").read_text()
    common, rules = [each for each in text.split() if each.isalpha()], []
    for number in range(100):
        word = chance.choice(common)[:3] + "".join(chance.choices(string.ascii_lowercase, k=4))
        kind, pattern = (
            (RuleKind.PHRASE, word) if number % 2 else (RuleKind.REGEX, chance.choice(PATTERNS).format(word))
        )
        rules.append(
            Rule(number, kind, pattern, Consequence.BLOCK)
            if number % 10
            else Rule(
                number, RuleKind.PHRASE, chance.choice(common), Consequence.REWRITE, replacement="other"
            )
        )
    guard, times = Guard(rules, [], Occasion(0, frozenset(), ""), None, None), []
    for end in range(CHUNK, len(text), CHUNK):
        began = time.perf_counter()
        shown = guard.shown(text[:end]) if not guard.blocker else ""
        times.append(1000 * (time.perf_counter() - began))
    assert len(shown) > 0.9 * len(text)
    tail = f"95th percentile {quantiles(times, n=20)[-1]:.2f} ms"
    report("A chunk, with 100 rules", f"{fmean(times):.2f} ms", "", tail, "1 ms", fmean(times) < 1)


def hotkey():
    with profile_with_starter(is_lived_in=True) as profile, tempfile.TemporaryDirectory() as folder:
        profile.start_app()
        screen, times = Screen(), {OVERLAY: [], "Selected text": []}
        with editor_of("Qt", Path(folder), screen):
            xdotool("type", "Their is a fault in this sentence.")
            xdotool("key", "ctrl+a")
            for _ in range(PRESSES):
                for keys, title in zip("ae", times, strict=True):
                    time.sleep(0.4)
                    times[title].append(milliseconds_to_focus(screen, keys, title))
                    time.sleep(0.2)
                    assert title == OVERLAY or screen.focused_height() > 300  # so it has the selection
                    xdotool("key", "Escape")
                    screen.wait_for_focus("typed")
    overlay, (first, *menu) = times.values()
    figures = (
        f"{median(menu):.0f} ms",
        f"{median(overlay):.0f} ms",
        f"first {first:.0f} ms, then at most {max(menu):.0f}",
    )
    report("Hotkey to the menu", *figures, "80 ms", median(menu) <= 80)


if __name__ == "__main__":
    chunks()
    hotkey()
