from argparse import Namespace

from assistant.base.errors import InvalidInput
from assistant.core.core import Core
from assistant.features.library.service import Library
from assistant.features.writing.drafts import MAX_TEXT, Drafts, Opened
from assistant.features.writing.service import Writing
from assistant.features.writing.tables import Reason
from assistant.terminal import output


def _drafts(core: Core) -> Drafts:
    return core.service(Writing).drafts


def _print(arguments: Namespace, opened: Opened, said: str) -> None:
    draft = opened.draft
    comments = [
        {
            "text": it.text,
            "quote": draft.text[it.anchor_from : it.anchor_to],
            "from": it.anchor_from,
            "to": it.anchor_to,
        }
        | {"resolved": it.is_resolved}
        for it in opened.comments
    ]
    output.result(
        arguments, {"id": draft.id, "title": draft.name, "text": draft.text, "comments": comments}, said
    )


async def list_drafts(core: Core, arguments: Namespace) -> None:
    drafts, spaces = await _drafts(core).listed()
    rows = ((it, it.updated_at.astimezone(), spaces.get(it.workspace_id or 0, "")) for it in drafts)
    output.table(
        arguments,
        [
            (
                {"id": it.id, "title": it.name, "workspace": space, "time": time.isoformat()},
                (str(it.id), f"{time:%Y-%m-%d %H:%M}", it.name, space),
            )
            for it, time, space in rows
        ],
    )
    if not drafts:
        output.note("There is no draft yet.")


async def new(core: Core, arguments: Namespace) -> None:
    if arguments.brief is None:
        title, text = "", "" if output.has_terminal() else output.read_input(4 * MAX_TEXT)
    else:
        title, text = await core.service(Library).briefs.outline(arguments.brief)
    opened = await _drafts(core).create(" ".join(arguments.title) or title, text, arguments.workspace)
    _print(arguments, opened, f"Draft {opened.draft.id} is saved.")


async def show(core: Core, arguments: Namespace) -> None:
    _print(arguments, opened := await _drafts(core).open(arguments.id), opened.draft.text.removesuffix("\n"))
    for each in (it for it in opened.comments if not (it.is_resolved or arguments.json)):
        words = opened.draft.text[each.anchor_from : each.anchor_to]
        output.note(f"(On “{words or each.quote}”{'' if words else ', which is gone'}: {each.text})")


async def save(core: Core, arguments: Namespace) -> None:
    if not (text := output.read_input(4 * MAX_TEXT)).strip():
        raise InvalidInput("Standard input was empty, so the draft stays as it is.")
    _print(arguments, await _drafts(core).save(arguments.id, text, reason=Reason.EARLIER), "Saved.")


async def history(core: Core, arguments: Namespace) -> None:
    await _drafts(core).open(arguments.id)
    for number, time, reason, length in await _drafts(core).history(arguments.id):
        record = {
            "id": number,
            "time": time.astimezone().isoformat(),
            "reason": reason.lower(),
            "characters": length,
        }
        output.result(
            arguments,
            record,
            f"{number}  {time.astimezone():%Y-%m-%d %H:%M}  {reason.label}, {length:,} characters",
        )


async def restore(core: Core, arguments: Namespace) -> None:
    if all(each[0] != arguments.version for each in await _drafts(core).history(arguments.id)):
        raise InvalidInput(f"Draft {arguments.id} has no version {arguments.version}.")
    _print(
        arguments,
        opened := await _drafts(core).restore(arguments.version),
        f"Draft {opened.draft.id} is restored.",
    )


async def comment(core: Core, arguments: Namespace) -> None:
    text = (await _drafts(core).open(arguments.id)).draft.text
    if (count := text.count(arguments.quote or "\0")) != 1:
        raise InvalidInput(
            "Those words stand in it more than once. Quote more."
            if count
            else "Those words are not in the draft."
        )
    span = (start := text.index(arguments.quote)), start + len(arguments.quote)
    _print(arguments, await _drafts(core).comment(arguments.id, span, " ".join(arguments.text)), "Saved.")


async def file(core: Core, arguments: Namespace) -> None:
    await _drafts(core).file(arguments.id)
    _print(
        arguments,
        opened := await _drafts(core).open(arguments.id),
        f"Filed in the wiki, as “{opened.draft.name}”.",
    )


async def delete(core: Core, arguments: Namespace) -> None:
    question = f"Delete “{(await _drafts(core).open(arguments.id)).draft.name}” and its history?"
    output.require_consent(arguments, question, "Nothing was deleted.")
    await _drafts(core).delete(arguments.id)
    output.result(arguments, {"id": arguments.id}, "Deleted.")
