"""The child process of `pynput_host`: reports hotkeys, and swallows them where the system allows."""

import sys
import threading

from assistant.base.combo import Combo
from assistant.base.parent import Parent
from assistant.native.accessibility import require_accessibility
from assistant.native.hotkeys import NOT_ON_KEYBOARD, TAKEN
from assistant.native.hotkeys.keycodes import NATIVE_CODES
from assistant.native.hotkeys.matcher import HotkeyMatcher

if sys.platform == "win32":
    from assistant.native.hotkeys import hook_windows as hook
elif sys.platform == "darwin":
    from assistant.native.hotkeys import hook_macos as hook
else:
    from assistant.native.hotkeys import hook_x11 as hook


def main(parent: Parent) -> None:
    """Takes the combinations from the parent, says which cannot be had, and then reports the others."""
    require_accessibility()
    combos = [Combo.parse(text) for text in parent.receive()["combos"]]
    problems = _problems_of(combos)

    def report_ready() -> None:
        parent.send({"problems": {str(combo): problem for combo, problem in problems.items()}})

    def report_press(combo: Combo) -> None:
        parent.send({"pressed": str(combo)})

    def report_release(combo: Combo, seconds: float) -> None:
        parent.send({"released": str(combo), "seconds": seconds})

    matcher = HotkeyMatcher(set(combos) - set(problems), report_press, report_release)
    threading.Thread(target=_follow_parent, args=(parent, matcher), daemon=True).start()
    hook.listen(matcher, report_ready)


def _problems_of(combos: list[Combo]) -> dict[Combo, str]:
    problems = {}
    for combo in combos:
        if combo.key not in NATIVE_CODES:
            problems[combo] = NOT_ON_KEYBOARD
        elif not combo.is_a_lone_modifier and hook.is_taken(combo):
            problems[combo] = TAKEN
    return problems


def _follow_parent(parent: Parent, matcher: HotkeyMatcher) -> None:
    while True:
        wanted = parent.receive()
        matcher.catches_escape = wanted["escape"]
        matcher.onlooker.wants_a_new_place = wanted["new_place"]
