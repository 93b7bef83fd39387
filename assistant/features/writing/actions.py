"""What can be done with a text: the built-in actions, and those that the user words."""

from msgspec import Struct

from assistant.base.text import one_line, storable

# In characters.
MAX_TITLE = 40
MAX_INSTRUCTION = 2000
HOTKEY_PREFIX = "WRITE_"


class TextAction(Struct, frozen=True):
    """One thing that a model can be told to do with a text."""

    name: str
    title: str
    icon: str
    instruction: str  # with {} for the choice, if it has choices
    rewords: bool = True  # its result is meant to take the text's place
    choices: tuple[str, ...] = ()  # another can be typed
    in_style: bool = False  # it writes in the user's style, if that is known
    needs_style: bool = False  # without that, it cannot be done
    translates: bool = False  # so its result is not compared with the text, and teaches no style
    has_touch: bool = False  # the setting for how freely to reword applies to it
    is_exact: bool = False  # it has one right result, so the model is to take no chances
    own_id: int | None = None  # of its row, if the user has added it

    @property
    def hotkey(self) -> str:
        """The name under which its hotkey is stored."""
        return HOTKEY_PREFIX + self.name.upper()

    @property
    def name_to_type(self) -> str:
        """What it is called on the command line."""
        return self.title if self.own_id else self.name

    def instruction_with(self, choice: str) -> str:
        """What the model is told. Only an action with choices is formatted: the user's may hold braces."""
        return self.instruction.format(choice) if self.choices else self.instruction


TONES = ("Friendly", "Formal", "Direct", "Confident", "Casual", "Diplomatic")
LANGUAGES = ("English", "Spanish", "French", "German", "Portuguese", "Italian", "Chinese", "Japanese")
BUILT_IN = (
    TextAction(
        "fix",
        "Fix",
        "check",
        "Correct the spelling, grammar and punctuation, and change nothing else.",
        is_exact=True,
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
        needs_style=True,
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
    TextAction(
        "translate", "Translate", "globe", "Translate it into {}.", choices=LANGUAGES, translates=True
    ),
    TextAction(
        "summarise",
        "Summarise",
        "list",
        "Sum it up in a few sentences.",
        rewords=False,
    ),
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


def own_action(own_id: int, title: str, instruction: str) -> TextAction:
    """An action that the user has added."""
    return TextAction(f"own_{own_id}", title, "pencil", instruction, in_style=True, own_id=own_id)


def typed_action(instruction: str) -> TextAction:
    """An action that the user has typed into the menu, for this once."""
    title = one_line(instruction, 60)
    return TextAction("typed", title, "pencil", storable(instruction)[:MAX_INSTRUCTION], in_style=True)
