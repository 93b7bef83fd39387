"""A setting is declared once. Its check, its form field, `config` and the reference derive from that."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line
from assistant.base.values import Ability

T = TypeVar("T")
MAX_TEXT = 2000
MAX_ITEMS = 1000
_TIME_OF_DAY = r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>[0-5]\d))?(?::00)? ?(?:(?P<half>[ap])\.?m\.?)?"


class Section(StrEnum):
    """A page of the Settings dialog."""

    GENERAL = "General"
    MODEL = "Model"
    VOICE = "Voice"  # its page lays its rows out itself
    TOOLS = "Tools"
    SENSES = "Senses"
    NUDGES = "Nudges"
    PRIVACY = "Privacy"
    DATA = "Your data"


@dataclass(frozen=True, eq=False)
class Setting(ABC, Generic[T]):
    """Something that the user can set, with its default and its words for the form."""

    key: str
    default: T
    label: str
    help: str
    _: KW_ONLY
    section: Section | None = None  # None keeps it out of the dialog
    also_called: tuple[str, ...] = ()  # for those who look for it
    personal: bool = False  # erasing everything erases it too
    needs: Ability | None = None  # without it, its row is greyed out
    is_tunable: bool = False  # until the user sets it, self-tuning may
    shown_when: "tuple[Setting[Any], tuple[object, ...]] | None" = None

    @property
    @abstractmethod
    def allowed(self) -> str:
        """Which values it takes, in words."""

    @abstractmethod
    def _convert(self, value: object) -> T:
        """The value in its proper form, from itself or from text. Raises ValueError."""

    def check(self, value: object) -> T:
        """The value in its proper form. Raises InvalidInput, which says what is allowed."""
        try:
            return self._convert(value)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise InvalidInput(f"{self._refusal(value)} Allowed: {self.allowed}.") from None

    def _refusal(self, value: object) -> str:
        return f"{self.key} cannot be “{one_line(str(value), 60)}”."


_TRUTH = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(("false", "off", "no", "0"), False)


class Switch(Setting[bool]):
    """A setting that is on or off."""

    @property
    def allowed(self) -> str:
        return "true or false"

    def _convert(self, value: object) -> bool:
        return _TRUTH[str(value).strip().lower()]


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Setting[int]):
    """A whole number between two limits."""

    minimum: int
    maximum: int
    unit: str = ""
    zero_means: str = ""
    form_unit: tuple[str, int] | None = None  # a larger one for the form, and its size

    @property
    def allowed(self) -> str:
        span = f"a whole number from {self.minimum} to {self.maximum}"
        return f"{span} (0: {self.zero_means.lower()})" if self.zero_means else span

    def _convert(self, value: object) -> int:
        number = float(str(value))
        if not number.is_integer() or not self.minimum <= number <= self.maximum:
            raise ValueError
        return int(number)


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Setting[str]):
    """One of a few named options."""

    options: Mapping[str, str]  # value: label

    @property
    def allowed(self) -> str:
        return ", ".join(self.options)

    def _convert(self, value: object) -> str:
        by_lower_case = {option.lower(): option for option in self.options}
        return by_lower_case[str(value).strip().lower()]


def _line(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT or len(value.strip().splitlines()) > 1:
        raise ValueError
    value.encode()  # refuses bytes that are not text
    return value.strip()


class Text(Setting[str]):
    """One line of text."""

    @property
    def allowed(self) -> str:
        return f"one line of up to {MAX_TEXT} characters"

    def _convert(self, value: object) -> str:
        return _line(value)


class LongText(Setting[str]):
    """A few lines of text."""

    @property
    def allowed(self) -> str:
        return f"a text of up to {MAX_TEXT} characters"

    def _convert(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > MAX_TEXT:
            raise ValueError
        value.encode()  # refuses bytes that are not text
        return value.strip()


class ClockTime(Text):
    """A time of day. It is kept as HH:MM, which sorts as the times do."""

    @property
    def allowed(self) -> str:
        return "a time of day, such as 22:30 or 10:30 pm"

    def _convert(self, value: object) -> str:
        found = re.fullmatch(_TIME_OF_DAY, str(value).strip().lower())
        if not found:
            raise ValueError
        hour = int(found["hour"])
        minute = int(found["minute"] or 0)
        if found["half"]:
            hour = _on_24_hour_clock(hour, is_pm=found["half"] == "p")
        elif (hour, minute) == (24, 0):
            hour = 0
        if hour > 23:
            raise ValueError
        return f"{hour:02}:{minute:02}"


def _on_24_hour_clock(hour: int, *, is_pm: bool) -> int:
    if not 1 <= hour <= 12:
        raise ValueError
    return hour % 12 + 12 if is_pm else hour % 12


class Address(Text):
    """The web address of a server, or nothing."""

    @property
    def allowed(self) -> str:
        example = "http://localhost:11434/v1"
        return f"an http:// or https:// address with no password or query in it, such as {example}"

    def _convert(self, value: object) -> str:
        address = _line(value).rstrip("/")
        parts = urlsplit(address)
        # A password or query could carry a key into the database.
        is_plain = "@" not in parts.netloc and not parts.query and not parts.fragment and " " not in address
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if address and not (is_web and is_plain):
            raise ValueError
        return address

    def _refusal(self, value: object) -> str:
        return f"{self.key} cannot be that."  # never repeat what may hold a password


class TextList(Setting[tuple[str, ...]]):
    """A list of lines, without empty or repeated ones."""

    @property
    def allowed(self) -> str:
        return f'a JSON list of up to {MAX_ITEMS} texts, such as ["one", "two"]'

    def _convert(self, value: object) -> tuple[str, ...]:
        items = json.loads(value) if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or len(items) > MAX_ITEMS:
            raise ValueError
        lines = [_line(item) for item in items]
        return tuple(dict.fromkeys(line for line in lines if line))


class Folders(TextList):
    """A list of folders, by their full paths."""

    @property
    def allowed(self) -> str:
        return 'a JSON list of full paths of folders, such as ["~/Documents"]'

    def _convert(self, value: object) -> tuple[str, ...]:
        folders = super()._convert(value)
        if not all(_is_full_path(folder) for folder in folders):
            raise ValueError
        return folders


def _is_full_path(folder: str) -> bool:
    return Path(folder).is_absolute() or folder == "~" or folder.startswith("~/")
