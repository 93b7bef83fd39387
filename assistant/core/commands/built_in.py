"""The one command that belongs to no feature: "undo"."""

from datetime import datetime

from assistant.core.commands.command import Command, Reading


def _read_undo(_text: str, _now: datetime) -> Reading:
    return Reading("undo", sure=True)


COMMANDS = (
    Command(
        "undo",
        ("undo",),
        _read_undo,
        examples=(),
        opening=r"^(?:undo(?: that| it| this| (?:the|my) last (?:one|thing|change|command|action))?|take that back)$",
    ),
)
