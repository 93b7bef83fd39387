"""Decides what is written for what was heard: the same words, tidy ones, or a writing action's result."""

from collections.abc import Callable
from typing import NamedTuple

from assistant.base.categories import Category
from assistant.base.errors import AssistantError, InvalidInput
from assistant.features.voice.settings import BY_APPLICATION, REPLACEMENTS, TIDY, pairs_in
from assistant.features.writing.service import Writing
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingsManager

VERBATIM = "verbatim"
TIDIED = "tidy"
ENGLISH = "en"


class Destination(NamedTuple):
    """What is known of the window that the words are for."""

    style: str
    is_terminal: bool = False
    may_run_lines: bool = False


class Written(NamedTuple):
    """The text to paste."""

    text: str
    problem: str = ""  # why it is only tidied, where a writing action was chosen


class Styles:
    """The tidying code is loaded at its first use."""

    def __init__(
        self, settings: SettingsManager, sensors: Sensors, get_writing: Callable[[], Writing]
    ) -> None:
        self._settings = settings
        self._sensors = sensors
        self._get_writing = get_writing

    @property
    def usual(self) -> str:
        return TIDIED if self._settings.get(TIDY) else VERBATIM

    def in_front(self) -> Destination:
        """A desktop that does not tell which window is in front may have a terminal there."""
        chosen = pairs_in(self._settings.get(BY_APPLICATION))
        name = self._sensors.focus_among(chosen)
        is_terminal = self._sensors.focus_has_a_shell()
        may_run_lines = is_terminal or self._sensors.focused_handle() is None
        return Destination(chosen[name] if name else self.usual, is_terminal, may_run_lines)

    def warm_up(self) -> None:
        """Loads the code and its weights while the user speaks."""
        self.as_a_request("One, no, two.", ENGLISH)

    def as_a_request(self, heard: str, language: str) -> str:
        from assistant.features.voice.tidying.tidy import tidied

        return tidied(heard) if self.usual == TIDIED and language == ENGLISH else heard

    async def written(self, heard: str, language: str, destination: Destination) -> Written:
        from assistant.features.voice.tidying import tidy

        style = destination.style.lower()
        text = tidy.tidied(heard) if style != VERBATIM and language == ENGLISH else heard
        problem = ""
        if text.strip() and style not in (VERBATIM, TIDIED):
            try:
                text = await self._reworded(text, destination.style)
            except AssistantError as error:
                problem = str(error)
        if style != VERBATIM:
            text = tidy.for_a_terminal(text) if destination.is_terminal else text
            text = tidy.with_replacements(text, self._replacements())
        return Written(self.safe_for(destination, text), problem)

    def safe_for(self, destination: Destination, text: str) -> str:
        from assistant.features.voice.tidying.tidy import on_one_line

        return on_one_line(text) if destination.may_run_lines else text

    def _replacements(self) -> dict[str, str]:
        typed = pairs_in(self._settings.get(REPLACEMENTS))
        return {said: meant.replace("\\n", "\n") for said, meant in typed.items()}

    async def _reworded(self, text: str, style: str) -> str:
        """The style is an action's title, with its choice after a colon, as in "Translate: German"."""
        from assistant.features.writing.suggesting import WEAK, WritingRequest

        writing = self._get_writing()
        title, _, choice = (part.strip() for part in style.partition(":"))
        named = (each for each in writing.actions.all if title.lower() in (each.title.lower(), each.name))
        action = next(named, None)
        if action is None:
            raise InvalidInput(f"There is no writing action called “{title}”.")
        if action.choices and not choice:
            raise InvalidInput(f"Give “{title}” its choice, as in “{title}: {action.choices[0]}”.")
        suggestion = await writing.suggester.suggest(WritingRequest(action, text, Category.WRITING, choice))
        if suggestion.is_weak:
            raise InvalidInput(WEAK)
        return suggestion.text
