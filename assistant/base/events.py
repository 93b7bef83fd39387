"""Announcements from the core to whoever shows its state. Published on the core's thread."""

import asyncio
from collections.abc import Callable
from typing import Any, ClassVar, Self

from msgspec import Struct


class Topic(str):
    """A part of the stored data whose changes are announced.

    The core's are declared below, and a feature's in its `events.py`.
    """

    SETTINGS: ClassVar["Topic"]
    SECRETS: ClassVar["Topic"]
    HOTKEYS: ClassVar["Topic"]
    CHATS: ClassVar["Topic"]
    MODELS: ClassVar["Topic"]
    ERRORS: ClassVar["Topic"]
    TOOLS: ClassVar["Topic"]
    DATA: ClassVar["Topic"]  # erased, restored or encrypted: anything may have changed
    BACKUPS: ClassVar["Topic"]
    REQUESTS: ClassVar["Topic"]
    PERMISSIONS: ClassVar["Topic"]
    NUDGES: ClassVar["Topic"]
    JOBS: ClassVar["Topic"]
    GUARDRAILS: ClassVar["Topic"]
    _declared: ClassVar[dict[str, "Topic"]] = {}

    def __new__(cls, name: str, **_: Any) -> Self:
        return super().__new__(cls, name)

    def __init__(self, name: str, *, is_set_up: bool = False, wakes_jobs: bool = False) -> None:
        """Declares a topic. What `is_set_up` is touched by no import or expiry of the user's data."""
        if name in self._declared:
            raise ValueError(f"The topic {name} is declared twice.")
        self._declared[name] = self
        self.is_set_up = is_set_up
        self.wakes_jobs = wakes_jobs

    @classmethod
    def named(cls, name: str) -> "Topic | None":
        """The topic that another process means by this name. None where nothing here has loaded it."""
        return cls._declared.get(name)

    @classmethod
    def all(cls) -> list["Topic"]:
        """Every declared topic, the core's first."""
        return list(cls._declared.values())


Topic.SETTINGS = Topic("settings", is_set_up=True)
Topic.SECRETS = Topic("secrets", is_set_up=True)
Topic.HOTKEYS = Topic("hotkeys", is_set_up=True)
Topic.CHATS = Topic("chats")
Topic.MODELS = Topic("models", is_set_up=True, wakes_jobs=True)
Topic.ERRORS = Topic("errors")
Topic.TOOLS = Topic("tools", is_set_up=True)
Topic.DATA = Topic("data", is_set_up=True)
Topic.BACKUPS = Topic("backups", is_set_up=True)
Topic.REQUESTS = Topic("requests")
Topic.PERMISSIONS = Topic("permissions", is_set_up=True)
Topic.NUDGES = Topic("nudges")
Topic.JOBS = Topic("jobs")
Topic.GUARDRAILS = Topic("guardrails")


class Changed(Struct, frozen=True):
    """Stored data changed. A command-line process passes these on to the tray app."""

    topic: Topic


class Forgetting(Struct, frozen=True):
    """Data is about to be erased, so what is held of it in memory must go."""

    all_data: bool = True  # or only a chat


class Events:
    """Hands each event to every listener, at once and in order."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[object], None]] = []

    def subscribe(self, listener: Callable[[object], None]) -> None:
        self._listeners.append(listener)

    def publish(self, event: object) -> None:
        for listener in self._listeners:
            try:
                listener(event)
            except Exception as error:  # a faulty listener must not undo the publisher's work
                report_later(error)


def report_later(error: BaseException) -> None:
    """Hand an error that has no caller to the running loop's handler, which logs it."""
    asyncio.get_running_loop().call_exception_handler({"message": "Unhandled error", "exception": error})
