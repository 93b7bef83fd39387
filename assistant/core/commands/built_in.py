"""The commands that belong to no feature: "undo" and "help"."""

from assistant.base import wordings
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence


def _read_undo(_: Sentence) -> Reading:
    return Reading("undo", sure=True)


def _read_help(_: Sentence) -> Reading:
    return Reading("show_help", sure=True)


COMMANDS = (
    Command("undo", ("undo",), _read_undo, examples=(), opening=wordings.any_of("commands", "undo")),
    Command("help", ("show_help",), _read_help, examples=(), opening=wordings.any_of("commands", "help")),
)
