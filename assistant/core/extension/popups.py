"""A feature asks for a popup by publishing one. Its buttons are calls of tools."""

from msgspec import Struct

from assistant.core.tools.step import Call


class Popup(Struct, frozen=True):
    key: str
    icon: str
    title: str
    text: str
    choices: tuple[tuple[str, Call], ...]  # the first is the likeliest
    chimes: bool = False


class PopupWithdrawn(Struct, frozen=True):
    key: str
