"""CLINC150 (Larson et al. 2019, CC BY 3.0): which of its intents are which command, and how it is scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

REMINDER_TOOLS = (
    "add_reminder",
    "list_reminders",
    "cancel_reminder",
    "change_reminder",
    "snooze_reminder",
    "dismiss_reminder",
)
LIST_CHANGES = ("add_to_list", "remove_from_list")
# Intent: its command, and the tools that count as right.
IN_SCOPE = {
    "timer": ("start_timer", ("start_timer",)),
    "alarm": ("add_reminder", REMINDER_TOOLS),
    "reminder": ("list_reminders", ("list_reminders",)),
    "reminder_update": ("add_reminder", ("add_reminder",)),
    "todo_list": ("show_list", ("show_list",)),
    "shopping_list": ("show_list", ("show_list",)),
    "todo_list_update": ("change_list", LIST_CHANGES),
    "shopping_list_update": ("change_list", LIST_CHANGES),
    "calculator": ("calculate", ("calculate",)),
    "measurement_conversion": ("convert_units", ("convert_units",)),
    "time": ("tell_time", ("tell_time",)),
    "date": ("tell_time", ("tell_time",)),
    "change_volume": ("set_volume", ("set_volume",)),
    "next_song": ("control_media", ("control_media",)),
}
NOT_SCORED = set(
    "timezone calendar calendar_update meeting_schedule schedule_meeting play_music what_song "
    "whisper_mode cancel repeat next_holiday update_playlist "
    "user_name change_user_name what_can_i_ask_you".split()
)
Labelled = tuple[str, str]  # the label, and the sentence


def read(file: Path) -> list[Labelled]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return [(row[0], row[1]) for row in rows]


def is_right(intent: str, tool: str | None) -> bool:
    """Whether the intent is a command, and this tool counts as right for it."""
    if intent not in IN_SCOPE:
        return False
    _, right_tools = IN_SCOPE[intent]
    return tool in right_tools


class Routed(NamedTuple):
    """A labelled sentence, with the tool that it was routed to, if any."""

    intent: str
    text: str
    tool: str | None


@dataclass(frozen=True)
class Score:
    """How many sentences were commands and how many were not, with the mistakes on each side."""

    in_scope: int
    others: int
    missed: list[Routed]
    fired: list[Routed]

    @property
    def right(self) -> float:
        return 1 - len(self.missed) / self.in_scope

    @property
    def false_firing(self) -> float:
        return len(self.fired) / self.others


def score(sentences: Sequence[Labelled], tools: Sequence[str | None]) -> Score:
    routed = [Routed(intent, text, tool) for (intent, text), tool in zip(sentences, tools, strict=True)]
    scored = [row for row in routed if row.intent not in NOT_SCORED]
    commands = [row for row in scored if row.intent in IN_SCOPE]
    others = [row for row in scored if row.intent not in IN_SCOPE]
    missed = [row for row in commands if not is_right(row.intent, row.tool)]
    fired = [row for row in others if row.tool]
    return Score(len(commands), len(others), missed, fired)
