"""The commands `write` and `actions`."""

from argparse import Namespace

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.core.extension.terminal import Commands
from assistant.features.writing.action_list import TextActions
from assistant.features.writing.actions import TextAction
from assistant.features.writing.diff import DiffPart, parts_of
from assistant.features.writing.suggesting import WEAK, SuggestedText, Suggester, WritingRequest
from assistant.terminal import output
from assistant.terminal.downloads import Downloads

MAX_INPUT_BYTES = 10**6


class ActionCommands:
    """Does an action on a piped text, and keeps the user's own actions."""

    def __init__(self, actions: TextActions, suggester: Suggester, downloads: Downloads) -> None:
        self._actions = actions
        self._suggester = suggester
        self._downloads = downloads

    def declare(self, commands: Commands) -> None:
        write = commands.add("write", self.write, "do an action on the text from standard input")
        write.add_argument("action", metavar="ACTION", help="a name from `actions list`")
        write.add_argument("choice", metavar="CHOICE", nargs="*", help="the tone, or the language")
        write.add_argument("--diff", action="store_true", help="mark [-what went-] and {+what came+}")

        actions = commands.add_family("actions", self.list_actions, "what can be done with a selected text")
        actions.add("list", self.list_actions, "list them")
        add = actions.add("add", self.add, "add one of your own, or change it")
        add.add_argument("name", metavar="NAME")
        add.add_argument("instruction", metavar="INSTRUCTION", nargs="+")
        remove = actions.add("remove", self.remove, "remove one of your own")
        remove.add_argument("name", metavar="NAME")

    async def write(self, arguments: Namespace) -> None:
        action = self._actions.find(arguments.action)
        choice = " ".join(arguments.choice)
        if action.choices and not choice:
            raise InvalidInput(f"“{action.title}” needs a choice, such as {action.choices[0]}.")
        if choice and not action.choices:
            raise InvalidInput(f"“{action.title}” takes its text from standard input.")
        text = output.read_input(MAX_INPUT_BYTES)
        if not text.strip():
            raise InvalidInput("Standard input holds no text.")
        await self._downloads.fetch_chat_model()
        # What is piped to a server is like what is typed to it.
        suggestion = await self._suggester.suggest(WritingRequest(action, text, Category.CHATS, choice))
        _print_suggestion(arguments, text, suggestion)

    async def list_actions(self, arguments: Namespace) -> None:
        output.table(arguments, [_row(action) for action in self._actions.all])

    async def add(self, arguments: Namespace) -> None:
        action = await self._actions.add(arguments.name, " ".join(arguments.instruction))
        output.table(arguments, [_row(action)])

    async def remove(self, arguments: Namespace) -> None:
        action = self._actions.find(arguments.name)
        await self._actions.remove(action)
        output.note_way_back("actions", "add", "--", action.title, action.instruction)
        output.result(arguments, {"name": action.name}, "Removed.")


def _print_suggestion(arguments: Namespace, original: str, suggestion: SuggestedText) -> None:
    parts = parts_of(original, suggestion.text)
    record = {
        "text": suggestion.text,
        "diff": [[part.old, part.new] for part in parts],
        "model": suggestion.model,
        "warnings": list(suggestion.warnings),
    }
    shown = "".join(map(_marked, parts)) if arguments.diff else suggestion.text
    output.result(arguments, record, shown.removesuffix("\n"))
    for warning in suggestion.warnings:
        output.note(f"{warning}.")
    if suggestion.is_weak:
        output.note(WEAK)


def _marked(part: DiffPart) -> str:
    if not part.is_changed:
        return part.old
    went = f"[-{part.old}-]" if part.old else ""
    came = f"{{+{part.new}+}}" if part.new else ""
    return went + came


def _row(action: TextAction) -> tuple[dict[str, str], tuple[str, ...]]:
    record = {
        "name": action.name,
        "title": action.title,
        "instruction": action.instruction,
        "hotkey": action.hotkey,
    }
    cells = (action.name_to_type, action.hotkey, action.instruction.replace("{}", "CHOICE"))
    return record, cells
