"""A feature asks for a popup by publishing one. Its buttons are calls of tools."""

from dataclasses import dataclass

from assistant.core.tools.step import Call


@dataclass(frozen=True)
class Popup:
    key: str
    icon: str
    title: str
    text: str
    choices: tuple[tuple[str, Call], ...]  # the first is the likeliest
    chimes: bool = False


@dataclass(frozen=True)
class PopupWithdrawn:
    key: str
