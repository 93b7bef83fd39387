"""TOPv2 (Chen et al. 2020): which of its intents are which command, its slots, and how it is scored."""

import re
from pathlib import Path
from typing import NamedTuple

DOMAINS = ("alarm", "reminder", "timer")
# The start of an intent's name: its command, and the tools that count as right. The first that fits holds.
IN_SCOPE = {
    "CREATE_TIMER": ("start_timer", ("start_timer",)),
    "CREATE_": ("add_reminder", ("add_reminder",)),
    "DELETE_": ("cancel_reminder", ("cancel_reminder",)),
    "GET_": ("list_reminders", ("list_reminders",)),
    "UPDATE_TIMER": ("change_timer", ("change_timer",)),
    "UPDATE_": ("change_reminder", ("change_reminder",)),
    # The set calls "stop the timer" a pause, and "turn off my alarm" a silencing.
    "PAUSE_": ("change_timer", ("change_timer", "cancel_reminder")),
    "SILENCE_": ("dismiss", ("dismiss_reminder", "cancel_reminder")),
    "RESUME_": ("change_timer", ("change_timer",)),
    "RESTART_": ("change_timer", ("change_timer",)),
    "ADD_TIME_": ("change_timer", ("change_timer",)),
    "SUBTRACT_TIME_": ("change_timer", ("change_timer",)),
    "SNOOZE_": ("snooze", ("snooze_reminder",)),
}


class Request(NamedTuple):
    """A sentence with its outermost intent, and its parse in brackets."""

    domain: str
    text: str
    intent: str
    parse: str

    @property
    def scope(self) -> tuple[str, tuple[str, ...]] | None:
        """Its command and its right tools, if it is one of ours."""
        fitting = (scope for start, scope in IN_SCOPE.items() if self.intent.startswith(start))
        return next(fitting, None) if self.domain in DOMAINS else None

    def is_right(self, tool: str | None) -> bool:
        """An alarm for a length of time may be a timer."""
        is_for_a_length = self.intent == "CREATE_ALARM" and re.search(r"(?i)\b(?:sec|min|hour)", self.text)
        return bool(self.scope and (tool in self.scope[1] or (is_for_a_length and tool == "start_timer")))

    def tagged(self) -> list[tuple[str, str]]:
        """Each word with "what", "when", "which" or "other"."""
        words = []
        open_slots: list[str] = []
        for piece in self.parse.replace("]", " ]").split():
            if piece.startswith("["):
                open_slots.append(piece.partition(":")[2])
            elif piece == "]":
                open_slots.pop()
            else:
                words.append((piece, self._tag_of(open_slots)))
        return words

    def _tag_of(self, slots: list[str]) -> str:
        if any("DATE_TIME" in slot or slot in ("DURATION", "FREQUENCY") for slot in slots[1:]):
            return "when"
        if "TODO_NEW" in slots or ("TODO" in slots and self.intent.startswith("CREATE_")):
            return "what"
        return "which" if {"TODO", "ALARM_NAME", "TIMER_NAME"} & set(slots) else "other"


def read(file: Path) -> list[Request]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return [
        Request(domain, text, parse.split()[0].removeprefix("[IN:"), parse) for domain, text, parse in rows
    ]
