"""The commands `write`, `actions` and `style`."""

from argparse import Namespace

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.core.core import Core
from assistant.features.writing.actions import TextAction
from assistant.features.writing.diff import parts_of
from assistant.features.writing.service import Writing
from assistant.features.writing.suggesting import NO_STYLE, WEAK, Request
from assistant.terminal import output
from assistant.terminal.downloads import Downloads

MAX_BYTES = 10**6


async def write(core: Core, arguments: Namespace) -> None:
    writing, choice = core.service(Writing), " ".join(arguments.choice)
    if bool((action := writing.actions.find(arguments.action)).choices) != bool(choice):
        needs = (
            f"needs a choice, such as {action.choices[0]}"
            if action.choices
            else "takes its text from standard input"
        )
        raise InvalidInput(f"“{action.title}” {needs}.")
    if not (text := output.read_input(MAX_BYTES)).strip():
        raise InvalidInput("Standard input holds no text.")
    await Downloads(core.models, core.events).fetch_chat_model()
    # What is piped to a server is like what is typed to it.
    found = await writing.suggester.suggest(Request(action, text, Category.CHATS, choice))
    parts = parts_of(text, found.text)
    marked = "".join(
        it.old if it.old == it.new else f"[-{it.old}-]" * bool(it.old) + f"{{+{it.new}+}}" * bool(it.new)
        for it in parts
    )
    record = {"text": found.text, "diff": [[it.old, it.new] for it in parts], "model": found.model}
    record |= {"warnings": list(found.warnings)}
    output.result(arguments, record, (marked if arguments.diff else found.text).removesuffix("\n"))
    for note in (*(f"{each}." for each in found.warnings), *[WEAK] * found.is_weak):
        output.note(note)


def _row(action: TextAction) -> tuple[dict[str, object], tuple[str, ...]]:
    record = {
        "name": action.name,
        "title": action.title,
        "instruction": action.instruction,
        "hotkey": action.hotkey,
    }
    return {**record}, (
        action.title if action.own_id else action.name,
        action.hotkey,
        action.instruction.replace("{}", "CHOICE"),
    )


async def list_actions(core: Core, arguments: Namespace) -> None:
    output.table(arguments, [*map(_row, core.service(Writing).actions.all)])


async def add_action(core: Core, arguments: Namespace) -> None:
    action = await core.service(Writing).actions.add(arguments.name, " ".join(arguments.instruction))
    output.table(arguments, [_row(action)])


async def remove_action(core: Core, arguments: Namespace) -> None:
    action = (actions := core.service(Writing).actions).find(arguments.name)
    await actions.remove(action)
    output.note_way_back("actions", "add", "--", action.title, action.instruction)
    output.result(arguments, {"name": action.name}, "Removed.")


async def _print_style(core: Core, arguments: Namespace) -> None:
    portrait = await core.service(Writing).portraits.current()
    rows = [
        (
            {"dimension": it.dimension.key, "value": it.value, "measured": it.measured, "by_edits": it.shift}
            | {"by_hand": it.by_hand, "exemplar": it.exemplar},
            (it.dimension.key, it.in_words, it.exemplar),
        )
        for it in portrait.traits
    ]
    output.table(arguments, rows)
    if not portrait.values:
        output.note("Teach it with `assistant style learn`, or `assistant sources weigh ID own`.")


show_style = _print_style


async def learn_style(core: Core, arguments: Namespace) -> None:
    await core.service(Writing).portraits.add_sample(output.read_input(MAX_BYTES))
    await _print_style(core, arguments)


async def set_style(core: Core, arguments: Namespace) -> None:
    await core.service(Writing).portraits.set_by_hand(arguments.dimension, arguments.value)
    await _print_style(core, arguments)


async def compare_style(core: Core, arguments: Namespace) -> None:
    portrait = await core.service(Writing).portraits.current()
    if (found := portrait.nearness(output.read_input(MAX_BYTES))) is None:
        raise InvalidInput("That is too short to tell." if portrait.values else NO_STYLE)
    output.result(arguments, {"nearness": found.share, "hint": found.hint}, str(found))
