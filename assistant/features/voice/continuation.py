"""Whether a dictation goes on from the one before it, and so needs a space, or no capital."""

import asyncio
import re

from assistant.core.control.hotkeys import HotkeyManager
from assistant.core.search.words import stop_words
from assistant.inference.speech.languages import UNSPACED

CONTINUES_SECONDS = 60
FOLLOW_NO_SPACE = tuple("\n,.;:!?)”")
INSIDE_A_SENTENCE = (",", ";")
_CAPITALISED_WORD = re.compile(r"[A-Z][a-z]+\b|A\b")


class Continuation:
    """Knows how the last paste ended, for a minute, or until the user presses Enter or clicks."""

    def __init__(self, hotkeys: HotkeyManager) -> None:
        self._hotkeys = hotkeys
        self._window: int | None = None
        self._last_character = ""
        self._timer: asyncio.TimerHandle | None = None

    def begin_after(self, text: str, window: int | None) -> None:
        self.end()
        if text[-1:].strip():
            self._window = window
            self._last_character = text[-1]
            self._hotkeys.on_new_place(self.end)
            self._timer = asyncio.get_running_loop().call_later(CONTINUES_SECONDS, self.end)

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._hotkeys.on_new_place(None)
        self._last_character = ""

    def space_before(self, text: str, window: int | None) -> str:
        goes_on = bool(self._last_character) and window == self._window
        return " " if goes_on and not (UNSPACED.match(text) or text.startswith(FOLLOW_NO_SPACE)) else ""

    def with_fitting_capital(self, text: str, window: int | None) -> str:
        """Only a common word loses its capital: any other may be a name."""
        word = _CAPITALISED_WORD.match(text)
        is_inside = self._last_character in INSIDE_A_SENTENCE and window == self._window
        return text[0].lower() + text[1:] if is_inside and word and word[0].lower() in stop_words() else text
