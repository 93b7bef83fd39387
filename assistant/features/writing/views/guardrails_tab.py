from collections.abc import Iterable

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Topic
from assistant.base.text import one_line
from assistant.core.guardrails.book import MAX_PATTERN, NEEDS_A_JUDGE, PLACES, Match, described
from assistant.core.guardrails.rules import Consequence, Kind, Rule
from assistant.features.writing.service import Writing
from assistant.ui.live import Live, words
from assistant.ui.settings.fields import choice, heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Toggle
from assistant.ui.widgets.layout import column, frame, label, row

LISTED = 200
HINTS = {
    Kind.PHRASE: "A word or phrase, in any letter case",
    Kind.REGEX: r"A pattern, such as \d{3}-\d{4}",
    Kind.MODEL: "A rule in words, such as: Give no legal advice",
}
KINDS = {Kind.PHRASE: "Phrase", Kind.REGEX: "Regular expression", Kind.MODEL: "Judged by the model"}
CONSEQUENCES = list(reversed(Consequence))
Found = tuple[list[Rule], list[Match]]


class GuardrailsTab(Live[Found]):
    topics = (Topic.GUARDRAILS,)

    def __init__(self, shell: Shell, _: Writing) -> None:
        super().__init__(shell)
        self._book = shell.core.guardrails.book
        self._kind = choice("Kind", KINDS.values())
        self._does = choice("Action", (each.capitalize() for each in CONSEQUENCES))
        self._scope = choice("Where", (f"In {place}" for place in PLACES.values()))
        self._pattern, self._stand_in = QLineEdit(maxLength=MAX_PATTERN), QLineEdit(maxLength=MAX_PATTERN)
        self._stand_in.setPlaceholderText("Its replacement. With none, the model rewords the sentence.")
        for field, name in ((self._pattern, "Pattern"), (self._stand_in, "Replacement")):
            field.setAccessibleName(name)
            field.returnPressed.connect(self._add)
        for box in (self._kind, self._does):
            box.currentIndexChanged.connect(self._follow_choices)
        choices = row(
            self._kind, self._does, self._scope, Button("Add", self._add, "primary"), grow=self._kind
        )
        about = label(
            "Rules for all that the assistant writes. Blocked text is never shown or spoken.", "muted"
        )
        self.above.insertLayout(0, column(about, self._pattern, self._stand_in, choices))
        self._follow_choices()

    def _chosen(self) -> tuple[Kind, Consequence]:
        return list(KINDS)[self._kind.currentIndex()], CONSEQUENCES[self._does.currentIndex()]

    def _follow_choices(self) -> None:
        kind, does = self._chosen()
        self._pattern.setPlaceholderText(HINTS[kind])
        self._stand_in.setHidden(does is not Consequence.REWRITE or kind is Kind.MODEL)

    def _add(self) -> None:
        def added(rule: Rule) -> None:
            self._pattern.clear()
            self._stand_in.clear()
            self.notice.inform(NEEDS_A_JUDGE * (rule.kind is Kind.MODEL and not self._book.has_judge))

        stand_in = None if self._stand_in.isHidden() else self._stand_in.text() or None
        (kind, does), scope = self._chosen(), list(PLACES)[self._scope.currentIndex()]
        self.act(self._book.add(kind, self._pattern.text(), does, scope, stand_in), added)

    async def read(self) -> Found:
        return await self.shell.core.guardrails.rules(), await self._book.matches(LISTED)

    def parts(self, found: Found) -> Iterable[QWidget]:
        rules, matches = found
        yield from self.some("rules", rules[::-1], self._rule)
        for check in self.shell.core.guardrails.built_in:
            yield frame(
                column(label(check.name.capitalize()), label("Built in · block · always on", "small"), gap=2)
            )
        if matches:
            yield heading("Matches", "The newest first. The text itself is not kept.")
            yield frame(column(*self.some("matches", matches, _match, 10), gap=4))

    def _rule(self, rule: Rule) -> QWidget:
        async def bring_back() -> None:
            again = await self._book.add(rule.kind, rule.pattern, rule.action, rule.scope, rule.replacement)
            if not rule.is_on:
                await self._book.switch(again.id, False)

        def remove() -> None:
            undo = Button("Undo", lambda: self.act(bring_back(), lambda _: self.notice.dismiss()))
            self.act(
                self._book.switch(rule.id, None),
                lambda _: self.notice.inform(f"{name} is removed.", undo),
            )

        name = f"“{one_line(rule.pattern, 60)}”"
        # A blocked reply must not quote the pattern, so it names its guardrail by this number.
        kind = words(f"Guardrail {rule.id} · {described(rule)}", "small")
        about = column(words(one_line(rule.pattern, 200)), kind, gap=2)
        (switch := Toggle(f"Guardrail {name}")).setChecked(rule.is_on)
        switch.clicked.connect(lambda is_on: self.act(self._book.switch(rule.id, is_on)))
        return frame(
            row(about, switch, Button(f"Remove guardrail {name}", remove, "icon", "trash"), grow=about)
        )


def _match(match: Match) -> QWidget:
    text = label(match.text)
    return frame(row(text, label(moment_text(match.row.created_at), "small", wrap=False), grow=text))
