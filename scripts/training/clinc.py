"""CLINC150 (Larson et al. 2019, CC BY 3.0): which of its intents are which command, and how it is scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

REMINDER_TOOLS = ("add_reminder", "list_reminders", "cancel_reminder")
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
    "whisper_mode cancel repeat next_holiday update_playlist user_name change_user_name".split()
)
Labelled = tuple[str, str]  # the label, and the sentence


def read(file: Path) -> list[Labelled]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return [(row[0], row[1]) for row in rows]


@dataclass(frozen=True)
class Score:
    in_scope: int
    others: int
    missed: list[tuple[str, str, str | None]]
    fired: list[tuple[str, str, str | None]]

    @property
    def right(self) -> float:
        return 1 - len(self.missed) / self.in_scope

    @property
    def false_firing(self) -> float:
        return len(self.fired) / self.others


def score(sentences: Sequence[Labelled], tools: Sequence[str | None]) -> Score:
    rows = [(*each, tool) for each, tool in zip(sentences, tools, strict=True) if each[0] not in NOT_SCORED]
    inside, outside = ([row for row in rows if (row[0] in IN_SCOPE) is wanted] for wanted in (True, False))
    missed = [row for row in inside if row[2] not in IN_SCOPE[row[0]][1]]
    return Score(len(inside), len(outside), missed, [row for row in outside if row[2]])
