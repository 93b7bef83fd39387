"""What a feature adds to the app, as one plain record."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from assistant.base.setting import Setting


@dataclass(frozen=True)
class Page:
    id: str
    title: str
    icon: str
    # Given the windows' `Shell`, returns the page's widget. It imports its Qt code when called.
    build: Callable[[Any], Any]


@dataclass(frozen=True)
class Feature:
    settings: tuple[Setting[Any], ...] = ()
    pages: tuple[Page, ...] = ()
