"""Guardrails on briefs and cards: all of them when one is made, and the patterns again when it is shown."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from assistant.core.guardrails.rules import Rule, Scope
from assistant.core.guardrails.service import Guardrails
from assistant.core.llm.background import BackgroundModel
from assistant.core.llm.client import LLMClient
from assistant.features.library.briefs.inputs import Cluster, RankingInputs
from assistant.features.library.briefs.wording import BriefView, CardView
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.guardrails import OCCASION

MOST_CHECKED = 30


class _Sifted(NamedTuple):
    """Texts that no rule has blocked, as the rules have rewritten them."""

    texts: list[str]
    warnings: tuple[str, ...]


class Sieve:
    """Applies the rules that need no model to what is about to be shown."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules

    def brief(self, view: BriefView) -> BriefView | None:
        """The brief as it may be shown, or None if a rule blocks any but the model's words."""
        if not self._rules:
            return view
        quotes = [line.text for line in view.lines]
        titles = [line.document.title for line in view.lines]
        anchors = [page.title for page in view.anchors]
        sifted = self._sift([view.title, *quotes, *view.voices, *titles, *anchors])
        by_the_model = self._sift([view.synthesis, *view.angles])
        if sifted is None:
            return None
        title, *rest = sifted.texts
        synthesis, *angles = by_the_model.texts if by_the_model else [""]
        lines = [replace(line, text=text) for line, text in zip(view.lines, rest, strict=False)]
        return replace(
            view, title=title, lines=lines, synthesis=synthesis, angles=angles, warnings=sifted.warnings
        )

    def card(self, view: CardView) -> CardView | None:
        """The card as it may be shown, or None if a rule blocks any of it or of its brief."""
        if not self._rules:
            return view
        brief = self.brief(view.brief)
        sifted = self._sift([view.why_you])
        if brief is None or sifted is None:
            return None
        return CardView(view.card, brief, sifted.texts[0])

    def _sift(self, texts: Sequence[str]) -> _Sifted | None:
        from assistant.core.guardrails.guard import at_once

        results = [at_once(text, self._rules) for text in texts]
        if any(result.notice for result in results):
            return None
        warnings = dict.fromkeys(warning for result in results for warning in result.warnings)
        return _Sifted([result.text for result in results], tuple(warnings))


class Screening:
    """Holds briefs to the guardrails whose scope they are in."""

    def __init__(self, guardrails: Guardrails, llm: LLMClient, model: BackgroundModel) -> None:
        self._guardrails = guardrails
        self._llm = llm
        self._model = model
        self._verdicts: dict[int, bool] = {}  # of the last pass, by a hash of the text and the rules

    async def sieve(self) -> Sieve:
        return Sieve(await self._guardrails.rules_for(Scope.BRIEFS))

    async def admitted(self, clusters: list[Cluster], inputs: RankingInputs) -> list[Cluster]:
        """The clusters that no rule blocks.

        A text is checked once under the same rules, so that it is not logged at each pass.
        """
        rules = await self._guardrails.rules_for(Scope.BRIEFS)
        if not rules:
            return clusters
        await self._llm.locate()
        target = self._model.target_for(LIBRARY_DATA)
        titles = {item.id: item.title for item in inputs.items}
        verdicts = {}
        admitted = []
        for cluster in clusters[:MOST_CHECKED]:
            text = "\n".join(f"{titles[line.document_id]}\n{line.quote}" for line in cluster.lines)
            key = hash((text, *rules, bool(target)))
            is_admitted = self._verdicts.get(key)
            if is_admitted is None:
                guarded = await self._guardrails.check(OCCASION, target, text)
                is_admitted = not guarded.notice
            verdicts[key] = is_admitted
            if is_admitted:
                admitted.append(cluster)
        self._verdicts = verdicts
        return admitted
