"""What can be done with a text: the built-in actions, the user's own, and their hotkeys."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import delete, text
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed
from assistant.base.text import one_line, storable
from assistant.base.values import Ability, Trigger
from assistant.core.control.actions import Action
from assistant.features.writing.events import TEXT_ACTIONS_TOPIC
from assistant.store.tables import Hotkey

if TYPE_CHECKING:
    from assistant.core.core import Core

MAX_OWN, MAX_TITLE, MAX_INSTRUCTION = 100, 40, 2000
HOTKEY_PREFIX = "WRITE_"


@dataclass(frozen=True)
class TextAction:
    name: str
    title: str
    icon: str
    instruction: str  # with {} for the choice, if it has choices
    _: KW_ONLY
    rewords: bool = True  # its result is meant to take the text's place
    choices: tuple[str, ...] = ()  # another can be typed
    in_style: bool = False
    has_touch: bool = False
    own_id: int | None = None

    @property
    def hotkey(self) -> str:
        return HOTKEY_PREFIX + self.name.upper()


TONES = ("Friendly", "Formal", "Direct", "Confident", "Casual", "Diplomatic")
LANGUAGES = ("English", "Spanish", "French", "German", "Portuguese", "Italian", "Chinese", "Japanese")
BUILT_IN = (
    TextAction(
        "fix", "Fix", "check", "Correct the spelling, grammar and punctuation, and change nothing else."
    ),
    TextAction(
        "shorten", "Shorter", "ruler", "Make it clearly shorter, and keep every fact.", has_touch=True
    ),
    TextAction(
        "voice",
        "In my voice",
        "person",
        "Reword it in the user's style, and keep every fact.",
        in_style=True,
        has_touch=True,
    ),
    TextAction(
        "tone",
        "Change tone",
        "sliders",
        "Reword it in this tone, and keep every fact: {}.",
        choices=TONES,
        has_touch=True,
    ),
    TextAction("translate", "Translate", "globe", "Translate it into {}.", choices=LANGUAGES),
    TextAction("summarise", "Summarise", "list", "Sum it up in a few sentences.", rewords=False),
    TextAction("explain", "Explain", "info", "Explain it briefly, in plain words.", rewords=False),
    TextAction(
        "reply",
        "Reply",
        "chat",
        "Write the user's reply to it. Promise nothing, and invent no fact.",
        rewords=False,
        in_style=True,
    ),
)


def typed(instruction: str) -> TextAction:
    return TextAction(
        "typed", one_line(instruction, 60), "pencil", storable(instruction)[:MAX_INSTRUCTION], in_style=True
    )


class TextActions:
    def __init__(self, core: "Core", start: Callable[[TextAction, Trigger], Awaitable[None]]) -> None:
        self._core, self._start = core, start
        self.all: tuple[TextAction, ...] = BUILT_IN  # replaced whole, so for any thread

    async def load(self) -> None:
        """Each has a hotkey, which is off until the user switches it on."""
        listed = text("SELECT id, title, instruction FROM writing_actions ORDER BY id")
        own = [
            TextAction(f"own_{number}", title, "pencil", instruction, in_style=True, own_id=number)
            for number, title, instruction in await self._core.database.read(
                lambda db: db.execute(listed).all()
            )
        ]
        self.all, actions = (*BUILT_IN, *own), self._core.actions
        actions.all = [each for each in actions.all if not each.name.startswith(HOTKEY_PREFIX)] + [
            Action(
                it.hotkey,
                it.title,
                f"F{(it.own_id - 1) % 12 + 1}" if it.own_id else str(number),
                partial(self._start, it),
                takes_typing=True,
                is_optional=True,
                needs=Ability.SELECTION,
            )
            for number, it in enumerate(self.all, 1)
        ]

    async def reload(self) -> None:
        await self.load()
        await self._core.hotkeys.load()

    async def _changed(self) -> None:
        await self.reload()
        self._core.events.publish(Changed(TEXT_ACTIONS_TOPIC))

    def find(self, name: str) -> TextAction:
        wanted = name.strip().casefold().replace("summarize", "summarise")
        if found := next((each for each in self.all if wanted in (each.name, each.title.casefold())), None):
            return found
        names = ", ".join(each.title if each.own_id else each.name for each in self.all)
        raise InvalidInput(f"There is no action “{one_line(name, 60)}”. Choose from: {names}.")

    async def add(self, title: str, instruction: str) -> TextAction:
        """With the title of one of the user's own, it changes that one."""
        from assistant.features.writing.tables import OwnAction

        title, instruction = " ".join(storable(title).split()), storable(instruction).strip()
        if not (0 < len(title) <= MAX_TITLE and 0 < len(instruction) <= MAX_INSTRUCTION):
            raise InvalidInput(
                f"An action needs a name of up to {MAX_TITLE} characters, and an instruction of up to "
                f"{MAX_INSTRUCTION:,}."
            )
        known = next((it for it in self.all if title.casefold() in (it.name, it.title.casefold())), None)
        if known and not known.own_id:
            raise InvalidInput(f"“{known.title}” is built in. Choose another name.")
        if not known and len(self.all) >= len(BUILT_IN) + MAX_OWN:
            raise InvalidInput(f"There can be {MAX_OWN} actions of your own. Remove one first.")
        row = OwnAction(id=known and known.own_id, title=title, instruction=instruction)
        await self._core.database.write(lambda db: db.merge(row))
        await self._changed()
        return self.find(title)

    async def remove(self, action: TextAction) -> None:
        from assistant.features.writing.tables import OwnAction

        def remove(db: Session) -> None:
            db.execute(delete(OwnAction).filter_by(id=action.own_id))
            db.execute(delete(Hotkey).filter_by(action=action.hotkey))

        if not action.own_id:
            raise InvalidInput(f"“{action.title}” is built in, and stays.")
        await self._core.database.write(remove)
        await self._changed()
