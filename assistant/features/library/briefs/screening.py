"""Guardrails on briefs and cards: in full when one is made, and the patterns again whenever it is shown."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.core.guardrails.reply_checks import Guarded, Occasion
from assistant.core.guardrails.rules import Rule, Scope
from assistant.features.library.briefs.inputs import Cluster, Inputs
from assistant.features.library.briefs.wording import BriefView, CardView
from assistant.features.library.data import LIBRARY_DATA

if TYPE_CHECKING:
    from assistant.core.core import Core

OCCASION = Occasion(0, frozenset({LIBRARY_DATA}), "", Scope.BRIEFS)
MOST_CHECKED = 30


class Sieve:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules

    def _sifted(self, texts: Sequence[str]) -> tuple[list[str], tuple[str, ...]] | None:
        from assistant.core.guardrails.guard import at_once

        found: list[Guarded] = [at_once(each, self._rules) for each in texts]
        warnings = tuple(dict.fromkeys(each for it in found for each in it.warnings))
        return None if any(it.notice for it in found) else ([it.text for it in found], warnings)

    def brief(self, view: BriefView) -> BriefView | None:
        if not self._rules:
            return view
        named = [*view.voices, *(it.document.title for it in view.lines), *(it.title for it in view.anchors)]
        if not (found := self._sifted([view.title, *(each.text for each in view.lines), *named])):
            return None
        lines = [replace(each, text=text) for each, text in zip(view.lines, found[0][1:], strict=False)]
        return replace(view, title=found[0][0], lines=lines, warnings=found[1])

    def card(self, view: CardView) -> CardView | None:
        if not self._rules:
            return view
        brief, found = self.brief(view.brief), self._sifted([view.why_you, *view.angles])
        return CardView(view.card, brief, found[0][0], found[0][1:]) if brief and found else None


class Screening:
    def __init__(self, core: "Core") -> None:
        self._core, self._verdicts = core, dict[int, bool]()

    async def sieve(self) -> Sieve:
        return Sieve(await self._core.guardrails.rules_for(Scope.BRIEFS))

    async def admitted(self, clusters: list[Cluster], inputs: Inputs) -> list[Cluster]:
        """A text is checked once under the same rules, so that it is not logged at each pass."""
        if not (rules := await self._core.guardrails.rules_for(Scope.BRIEFS)):
            return clusters
        await self._core.llm.locate()
        titles, target = (
            {it.id: it.title for it in inputs.items},
            self._core.background_model.target_for(LIBRARY_DATA),
        )
        verdicts, kept = dict[int, bool](), list[Cluster]()
        for cluster in clusters[:MOST_CHECKED]:
            text = "\n".join(f"{titles[document]}\n{quote}" for document, _, quote in cluster.lines)
            if (verdict := self._verdicts.get(key := hash((text, *rules, bool(target))))) is None:
                verdict = not (await self._core.guardrails.check(OCCASION, target, text)).notice
            verdicts[key], kept = verdict, kept + [cluster] * verdict
        self._verdicts = verdicts
        return kept
