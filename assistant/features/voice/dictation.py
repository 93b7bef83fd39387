"""Puts dictated words into the window that they were spoken for."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from assistant.base.errors import Unavailable
from assistant.base.events import Changed, Events
from assistant.base.text import one_line
from assistant.features.voice.continuation import Continuation
from assistant.features.voice.events import DICTATIONS_TOPIC, NotDelivered, TalkEnded
from assistant.features.voice.history import History
from assistant.features.voice.styles import VERBATIM, Styles
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged

LONGEST_QUOTED = 160  # characters
FOCUS_WITHIN_SECONDS = 2
POLL_SECONDS = 0.02  # nothing announces another application's focus


class _Swappable(NamedTuple):
    """The last paste, and what may take its place."""

    window: int | None
    shown: str
    other: str


class Dictation:
    """Pastes each dictation in its application's style, and can swap the last for what was heard."""

    # Both are given the window last. The windows supply them when they start.
    paste: Callable[[str, int | None], Awaitable[None]]
    paste_over: Callable[[str, str, int | None], Awaitable[None]]  # the old text, then the new one

    def __init__(
        self, styles: Styles, history: History, continuation: Continuation, sensors: Sensors, events: Events
    ) -> None:
        self._styles = styles
        self._history = history
        self._sensors = sensors
        self._events = events
        self._continuation = continuation
        self._swappable: _Swappable | None = None
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(PRIVACY_MODE):
            self._continuation.end()  # it watches the keys
        elif event == Changed(DICTATIONS_TOPIC) and self._swappable:
            last = self._history.last
            if last is None or last.heard not in self._swappable:
                self._swappable = None

    async def write(self, heard: str, language: str, window: int | None) -> TalkEnded:
        is_kept = window == self._sensors.focused_handle() and not self._sensors.focus_is_excluded()
        destination = self._styles.in_front()
        written = await self._styles.written(heard, language, destination)
        if destination.style.lower() != VERBATIM:
            written = written._replace(text=self._continuation.with_fitting_capital(written.text, window))
        dictated = self._history.add(heard, written.text) if is_kept else None
        self._swappable = None
        if written.text and await self.insert(written.text, window) and dictated:
            self._swappable = _Swappable(window, written.text, heard)
        if dictated:
            await self._history.store_if_chosen(dictated)
        if not written.text:
            return TalkEnded("Nothing was left to write", f"“{one_line(heard, LONGEST_QUOTED)}”")
        return (
            TalkEnded("Pasted without its writing action", written.problem)
            if written.problem
            else TalkEnded()
        )

    async def insert(self, text: str, window: int | None) -> bool:
        """Pastes the text, or else has it offered for copying. Returns whether it was pasted."""
        space = self._continuation.space_before(text, window)
        self._continuation.begin_after(text, window)  # first, since Enter may come before the paste returns
        try:
            await self.paste(space + text, window)
        except Unavailable as error:
            self._continuation.end()
            self._events.publish(NotDelivered(text, str(error), error.remedy))
            return False
        return True

    async def paste_again(self, text: str) -> None:
        """Into the application that gets the focus as a window of ours closes."""
        deadline = time.monotonic() + FOCUS_WITHIN_SECONDS
        while self._sensors.focus_is_ours() and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        self._swappable = None
        self._continuation.end()
        await self.insert(
            self._styles.safe_for(self._styles.in_front(), text), self._sensors.focused_handle()
        )

    async def swap(self) -> None:
        """Puts what was heard in the last paste's place, and at the next time the paste again."""
        last = self._swappable
        self._swappable = None  # a second press must not select while the first does
        if last is None or last.shown == last.other:
            self._swappable = last
            why = "It was pasted as it was heard." if last else "No dictation is kept from just now."
            self._events.publish(TalkEnded("Nothing to swap", why))
            return
        try:
            if self._styles.in_front().may_run_lines:
                raise Unavailable("Text in this window cannot be selected and replaced.")
            await self.paste_over(last.shown, last.other, last.window)
            last = _Swappable(last.window, last.other, last.shown)
        except Unavailable as error:
            self._events.publish(NotDelivered(last.other, str(error)))
        self._swappable = last if self._history.last else None
