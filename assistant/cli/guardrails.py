"""The command `guardrails`."""

from argparse import Namespace
from collections.abc import Iterable

from assistant.base.clock import local_time
from assistant.core.extension.terminal import Commands
from assistant.core.guardrails.book import NEEDS_A_JUDGE, described
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind, Scope
from assistant.core.guardrails.service import Guardrails
from assistant.terminal import output

LISTED_MATCHES = 200
MAX_TESTED_BYTES = 10**6


class GuardrailCommands:
    """Manages the user's rules for generated text."""

    def __init__(
        self,
        guardrails: Guardrails,
    ) -> None:
        self._guardrails = guardrails

    def declare(self, commands: Commands) -> None:
        rules = commands.add_family("guardrails", self.list_rules, "rules for generated text")
        rules.add("list", self.list_rules, "list them")
        add = rules.add("add", self.add, "add one")
        add.add_argument("kind", choices=("phrase", "regex", "model"), type=str.lower)
        add.add_argument("pattern", metavar="PATTERN", help="for `model`, the rule in words")
        add.add_argument("--action", choices=("block", "warn", "rewrite"), type=str.lower, required=True)
        add.add_argument(
            "--scope", choices=("all", "chat", "drafts", "briefs"), type=str.lower, default="all"
        )
        add.add_argument(
            "--with", dest="replacement", metavar="TEXT", help="what a rewrite puts in a match's place"
        )
        rules.add_with_id("remove", self.remove, "remove one")
        rules.add_with_id("on", self.switch, "switch one on").set_defaults(is_on=True)
        rules.add_with_id("off", self.switch, "switch one off").set_defaults(is_on=False)
        rules.add("log", self.log, "list the newest matches")
        rules.add("test", self.test, "say which phrases and patterns match a text, from standard input")

    async def list_rules(self, arguments: Namespace) -> None:
        rules = await self._guardrails.rules()
        _print(arguments, rules)
        if not rules:
            output.note("There is no guardrail yet, beside the built-in check of replies about lab results.")

    async def add(self, arguments: Namespace) -> None:
        kind = RuleKind(arguments.kind.upper())
        action = Consequence(arguments.action.upper())
        scope = Scope(arguments.scope.upper())
        rule = await self._guardrails.book.add(kind, arguments.pattern, action, scope, arguments.replacement)
        _print(arguments, [rule])
        if kind is RuleKind.MODEL and not self._guardrails.book.has_judge:
            output.note(NEEDS_A_JUDGE)

    async def remove(self, arguments: Namespace) -> None:
        rules = {rule.id: rule for rule in await self._guardrails.rules()}
        await self._guardrails.book.switch(arguments.id, None)
        if rule := rules.get(arguments.id):
            _note_way_back(rule)
        output.result(arguments, {"id": arguments.id}, "Removed.")

    async def switch(self, arguments: Namespace) -> None:
        await self._guardrails.book.switch(arguments.id, arguments.is_on)
        output.result(arguments, {"id": arguments.id}, "It is on." if arguments.is_on else "It is off.")

    async def log(self, arguments: Namespace) -> None:
        for match in reversed(await self._guardrails.book.matches(LISTED_MATCHES)):
            time = local_time(match.row.created_at)
            record = {
                "time": time.isoformat(),
                "id": match.row.policy_id,
                "action": match.row.action.lower(),
                "scope": match.row.scope.lower(),
                "text": match.text,
            }
            output.result(arguments, record, f"{time:%Y-%m-%d %H:%M}  {match.text}")

    async def test(self, arguments: Namespace) -> None:
        rules = await self._guardrails.book.try_on(output.read_input(MAX_TESTED_BYTES))
        _print(arguments, rules)
        if not rules:
            output.note("No phrase or pattern matches. Rules that a model judges are not tried here.")


def _print(arguments: Namespace, rules: Iterable[Rule]) -> None:
    for rule in rules:
        record = {
            "id": rule.id,
            "pattern": rule.pattern,
            "kind": rule.kind.lower(),
            "action": rule.action.lower(),
            "scope": rule.scope.lower(),
            "replacement": rule.replacement,
            "enabled": rule.is_on,
        }
        output.result(arguments, record, f"{rule.id}  {rule.pattern}  ({described(rule)})")


def _note_way_back(rule: Rule) -> None:
    options = [f"--action={rule.action.lower()}", f"--scope={rule.scope.lower()}"]
    if rule.action is Consequence.REWRITE and rule.replacement is not None:
        options.append(f"--with={rule.replacement}")
    output.note_way_back("guardrails", "add", *options, "--", rule.kind.lower(), rule.pattern)
