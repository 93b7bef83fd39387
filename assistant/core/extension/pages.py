"""What a feature shows in the windows. Its Qt code is imported only when that is first built."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from msgspec import Struct


class Place(Enum):
    """Where a page shows."""

    MAIN_WINDOW = auto()
    SETTINGS = auto()
    TODAY = auto()  # as a card of that page
    FIRST_RUN = auto()  # as a step that is there only if it is asked for


class Page(Struct, frozen=True):
    """A widget of a feature, with its place in the windows."""

    id: str
    title: str
    icon: str
    build: Callable[[Any], Any]  # given the windows' `Shell`, returns the widget
    tables: tuple[str, ...] = ()  # its link waits under More while all of these are empty
    place: Place = Place.MAIN_WINDOW
    comes_last: bool = False  # whatever its feature's place, so that it takes no other page's key
