from argparse import Namespace
from collections.abc import Iterable

from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.guardrails.book import NEEDS_A_JUDGE, described
from assistant.core.guardrails.rules import Consequence, Kind, Rule, Scope
from assistant.terminal import output

LISTED = 200


def _print(arguments: Namespace, rules: Iterable[Rule]) -> None:
    for it in rules:
        names = {"kind": it.kind.lower(), "action": it.action.lower(), "scope": it.scope.lower()}
        record = {
            "id": it.id,
            "pattern": it.pattern,
            **names,
            "replacement": it.replacement,
            "enabled": it.is_on,
        }
        output.result(arguments, record, f"{it.id}  {it.pattern}  ({described(it)})")


@with_core
async def list_rules(core: Core, arguments: Namespace) -> None:
    _print(arguments, rules := await core.guardrails.rules())
    if not rules:
        output.note("There is no guardrail yet, beside the built-in check of replies about lab results.")


@with_core
async def add(core: Core, arguments: Namespace) -> None:
    kind, action, scope = (
        Kind(arguments.kind.upper()),
        Consequence(arguments.action.upper()),
        Scope(arguments.scope.upper()),
    )
    _print(
        arguments,
        [await core.guardrails.book.add(kind, arguments.pattern, action, scope, arguments.replacement)],
    )
    if kind is Kind.MODEL and not core.guardrails.book.has_judge:
        output.note(NEEDS_A_JUDGE)


@with_core
async def switch(core: Core, arguments: Namespace) -> None:
    rule = next((each for each in await core.guardrails.rules() if each.id == arguments.id), None)
    await core.guardrails.book.switch(arguments.id, arguments.is_on)
    if rule and arguments.is_on is None:
        options = [f"--action={rule.action.lower()}", f"--scope={rule.scope.lower()}"]
        if rule.action is Consequence.REWRITE and rule.replacement is not None:
            options.append(f"--with={rule.replacement}")
        output.note_way_back("guardrails", "add", *options, "--", rule.kind.lower(), rule.pattern)
    output.result(
        arguments,
        {"id": arguments.id},
        {None: "Removed.", True: "It is on.", False: "It is off."}[arguments.is_on],
    )


@with_core
async def log(core: Core, arguments: Namespace) -> None:
    for each in reversed(await core.guardrails.book.matches(LISTED)):
        row, time = each.row, each.row.created_at.astimezone()
        record = {
            "time": time.isoformat(),
            "id": row.policy_id,
            "action": row.action.lower(),
            "scope": row.scope.lower(),
        }
        output.result(arguments, record | {"text": each.text}, f"{time:%Y-%m-%d %H:%M}  {each.text}")


@with_core
async def test(core: Core, arguments: Namespace) -> None:
    _print(arguments, rules := await core.guardrails.book.try_on(output.read_input(10**6)))
    if not rules:
        output.note("No phrase or pattern matches. Rules that a model judges are not tried here.")
