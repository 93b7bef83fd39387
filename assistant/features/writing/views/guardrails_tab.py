"""The tab of Settings for the guardrails."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Topic
from assistant.base.text import one_line
from assistant.core.guardrails.book import KINDS, MAX_PATTERN, NEEDS_A_JUDGE, PLACES, Match, described
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind
from assistant.core.guardrails.service import Guardrails
from assistant.ui.live import Live, words
from assistant.ui.settings.fields import choice, heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Toggle
from assistant.ui.widgets.layout import column, frame, label, row

MOST_MATCHES = 200
MATCHES_AT_FIRST = 10
HINTS = {
    RuleKind.PHRASE: "A word or phrase, in any letter case",
    RuleKind.REGEX: r"A pattern, such as \d{3}-\d{4}",
    RuleKind.MODEL: "A rule in words, such as: Give no legal advice",
}
CONSEQUENCES = list(reversed(Consequence))
RulesAndMatches = tuple[list[Rule], list[Match]]


class GuardrailsTab(Live[RulesAndMatches]):
    """Adds, switches and removes the user's guardrails, and lists when they have matched."""

    topics = (Topic.GUARDRAILS,)

    def __init__(self, shell: Shell, guardrails: Guardrails) -> None:
        super().__init__(shell)
        self._guardrails = guardrails
        self._book = guardrails.book
        self._kind = choice("Kind", KINDS.values())
        self._kind.currentIndexChanged.connect(self._follow_choices)
        self._consequence = choice("Action", (consequence.capitalize() for consequence in CONSEQUENCES))
        self._consequence.currentIndexChanged.connect(self._follow_choices)
        self._scope = choice("Where", (f"In {place}" for place in PLACES.values()))
        self._pattern = self._field("Pattern")
        self._replacement = self._field("Replacement")
        self._replacement.setPlaceholderText("Its replacement. With none, the model rewords the sentence.")
        add = Button("Add", self._add, "primary")
        choices = row(self._kind, self._consequence, self._scope, add, grow=self._kind)
        about = label(
            "Rules for all that the assistant writes. Blocked text is never shown or spoken.", "muted"
        )
        self.above.insertLayout(0, column(about, self._pattern, self._replacement, choices))
        self._follow_choices()

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(maxLength=MAX_PATTERN)
        field.setAccessibleName(name)
        field.returnPressed.connect(self._add)
        return field

    def _chosen(self) -> tuple[RuleKind, Consequence]:
        return list(KINDS)[self._kind.currentIndex()], CONSEQUENCES[self._consequence.currentIndex()]

    def _follow_choices(self) -> None:
        kind, consequence = self._chosen()
        self._pattern.setPlaceholderText(HINTS[kind])
        self._replacement.setHidden(consequence is not Consequence.REWRITE or kind is RuleKind.MODEL)

    def _add(self) -> None:
        kind, consequence = self._chosen()
        scope = list(PLACES)[self._scope.currentIndex()]
        replacement = "" if self._replacement.isHidden() else self._replacement.text()
        adding = self._book.add(kind, self._pattern.text(), consequence, scope, replacement or None)
        self.act(adding, self._added)

    def _added(self, rule: Rule) -> None:
        self._pattern.clear()
        self._replacement.clear()
        if rule.kind is RuleKind.MODEL and not self._book.has_judge:
            self.notice.inform(NEEDS_A_JUDGE)
        else:
            self.notice.dismiss()

    async def read(self) -> RulesAndMatches:
        return await self._guardrails.rules(), await self._book.matches(MOST_MATCHES)

    def parts(self, found: RulesAndMatches) -> Iterable[QWidget]:
        rules, matches = found
        yield from self.some("rules", list(reversed(rules)), self._rule_row)
        for check in self._guardrails.built_in:
            name = label(check.name.capitalize())
            yield frame(column(name, label("Built in · block · always on", "small"), gap=2))
        if matches:
            yield heading("Matches", "The newest first. The text itself is not kept.")
            yield frame(column(*self.some("matches", matches, _match_row, MATCHES_AT_FIRST), gap=4))

    def _rule_row(self, rule: Rule) -> QWidget:
        # A blocked reply must not quote the pattern, so it names its guardrail by this number.
        kind = words(f"Guardrail {rule.id} · {described(rule)}", "small")
        about = column(words(one_line(rule.pattern, 200)), kind, gap=2)
        switch = Toggle(f"Guardrail {_name_of(rule)}")
        switch.setChecked(rule.is_on)
        switch.clicked.connect(lambda is_on: self.act(self._book.switch(rule.id, is_on)))
        remove = Button(f"Remove guardrail {_name_of(rule)}", partial(self._remove, rule), "icon", "trash")
        return frame(row(about, switch, remove, grow=about))

    def _remove(self, rule: Rule) -> None:
        def undo() -> None:
            self.act(self._bring_back(rule), lambda _: self.notice.dismiss())

        def removed(_: object) -> None:
            self.notice.inform(f"{_name_of(rule)} is removed.", Button("Undo", undo))

        self.act(self._book.switch(rule.id, None), removed)

    async def _bring_back(self, rule: Rule) -> None:
        again = await self._book.add(rule.kind, rule.pattern, rule.action, rule.scope, rule.replacement)
        if not rule.is_on:
            await self._book.switch(again.id, False)


def _name_of(rule: Rule) -> str:
    return f"“{one_line(rule.pattern, 60)}”"


def _match_row(match: Match) -> QWidget:
    text = label(match.text)
    time = label(moment_text(match.row.created_at), "small", wrap=False)
    return frame(row(text, time, grow=text))
