"""A feature asks for a popup by publishing one. Its buttons are calls of tools."""

from msgspec import Struct

from assistant.core.tools.step import Call


class Popup(Struct, frozen=True):
    """A popup that a feature wants shown. Each of its choices is a button's label and its call."""

    key: str
    icon: str
    title: str
    text: str
    choices: tuple[tuple[str, Call], ...]  # the first is the likeliest
    chimes: bool = False
    goes_at_a_choice: bool = False  # otherwise its feature withdraws it, once the choice has had its effect


class PopupWithdrawn(Struct, frozen=True):
    """The popup with this key is to come down."""

    key: str
