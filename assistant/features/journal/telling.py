"""Has a capable model tell an entry's moments in sentences of its own, and keeps those that are borne out."""

import re
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from assistant.base.text import one_line, storable
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Scope
from assistant.core.guardrails.service import Guardrails
from assistant.core.language.sentences import sentences_of
from assistant.core.llm.background import BackgroundModel
from assistant.core.llm.client import Target
from assistant.core.llm.retelling import only_shortens
from assistant.core.llm.support import is_borne_out
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.model_reading import (
    CLAIMS,
    CONFIRMING,
    INSTRUCTIONS,
    RETELLING,
    SORTING,
    Telling,
    findings_of,
    sentences_around,
    stands_alone,
)
from assistant.features.journal.moments import with_what_it_needs
from assistant.features.journal.reading import NOTABLE, EntryFinding, EntryReading, Moment
from assistant.features.journal.wordlists import says

CATEGORIES = frozenset({JOURNAL_DATA})
MOST_TOKENS = 400
RETELLING_TOKENS = 100
LONGEST_SENTENCE = 400
MOST_RETOLD = 2  # of an entry's moments that the model has passed over
MOST_CONFIRMED = 2  # of an entry's sentences that may show a need, a tension or a pattern
CONTEXT_CHARACTERS = 600  # on each side of a quote, for the check of its sentence

# What the model's view does to a moment's weight.
FOR_THE_MODELS_CHOICE = 0.6
AGAINST_THE_PASSED_OVER = 0.8
USUAL_ODDS = 2.3  # a model calls much major, so only better odds than these count for a moment
MOST_FROM_THE_ODDS = 2.0
# A sentence that weighs less than both of these allow has told only a detail of its moment.
LOST_IN_RETELLING = 1.0
SURELY_THE_GIST = 2.5
_LOUD_END = re.compile(r"[!?]{2,}$|!$")


class Teller:
    """One model at work on the journal. `weigh` gives the weight of a sentence."""

    def __init__(
        self,
        model: BackgroundModel,
        target: Target,
        guardrails: Guardrails,
        weigh: Callable[[str], Awaitable[float]],
    ) -> None:
        self._model = model
        self._target = target
        self._guardrails = guardrails
        self._weigh = weigh

    async def add_to(self, local: EntryReading, entry: str) -> EntryReading:
        """The local reading with the model's sentences, needs, tensions and patterns."""
        telling = await self._ask(entry)
        chosen = await self._chosen_moment(telling, entry, local.moments)
        moments = [moment for moment in local.moments if not (chosen and moment.overlaps(chosen, entry))]
        for moment in moments:
            moment.weight -= AGAINST_THE_PASSED_OVER
        if chosen:
            moments += await self._left_over(chosen, local.moments, entry)
        moments.sort(key=lambda moment: moment.weight, reverse=True)
        for moment in moments[:MOST_RETOLD]:
            await self._retell(moment, entry)
        return replace(
            local,
            moments=[chosen, *moments] if chosen else moments,
            unmet_needs=await self._found("need", telling, entry),
            tensions=await self._found("tension", telling, entry),
            patterns=await self._found("pattern", telling, entry),
        )

    async def _ask(self, text: str) -> Telling:
        question = f"Entry: {text}"
        telling = await self._model.ask_for(
            Telling, self._target, CATEGORIES, INSTRUCTIONS, question, MOST_TOKENS
        )
        telling.sentence = next(iter(sentences_of(telling.sentence)), "")  # what follows is mostly padding
        return telling

    async def _chosen_moment(self, telling: Telling, entry: str, local: list[Moment]) -> Moment | None:
        """What the model holds to matter most. It names something even in an entry that is all routine."""
        quote = sentences_around(telling.quote, entry)
        if not quote:
            return None
        chosen = Moment(quote, await self._weigh(quote))
        same = [moment for moment in local if moment.overlaps(chosen, entry)]
        if same and not await self._tells_the_gist(telling.sentence, same[0]):
            return None
        chosen.weight = max(moment.weight for moment in [chosen, *same]) + FOR_THE_MODELS_CHOICE
        if await self._stays_notable(chosen, telling.sentence):
            chosen.told = await self._checked(telling.sentence, quote, entry)
        if not chosen.told:
            chosen.quote = with_what_it_needs(quote, entry)
        if not chosen.told and chosen.weight >= NOTABLE:
            chosen.told = await self._retold(chosen, entry)
        return chosen

    async def _left_over(self, chosen: Moment, local: list[Moment], entry: str) -> list[Moment]:
        """What led up to the chosen words in their moment, as the news does to the anger at it."""
        start = entry.find(chosen.quote)
        leads = [
            entry[entry.find(moment.quote) : start].strip()
            for moment in local
            if moment.overlaps(chosen, entry)
        ]
        return [Moment(lead, await self._weigh(lead)) for lead in leads if lead]

    async def _found(self, kind: str, telling: Telling, entry: str) -> list[EntryFinding]:
        """The first sentence that plainly shows this kind, and that the model has noted or else confirms."""
        noted = [sentences_around(note.quote, entry) for note in telling.notes if note.kind == kind]
        for finding in findings_of(kind, entry)[:MOST_CONFIRMED]:
            if any(finding.evidence in quote for quote in noted):
                return [finding]
            question = f"Line: {finding.evidence}\nClaim: The writer {CLAIMS[kind].format(finding.label)}."
            odds = await self._model.log_odds(self._target, CATEGORIES, CONFIRMING, question, ("yes", "no"))
            if odds is not None and odds > 0:
                return [finding]
        return []

    async def _retell(self, moment: Moment, entry: str) -> None:
        if moment.weight >= NOTABLE - AGAINST_THE_PASSED_OVER and await self._stays_notable(
            moment, moment.quote
        ):
            moment.told = await self._retold(moment, entry)

    async def _retold(self, moment: Moment, entry: str) -> str:
        """The model keeps closer to the words where it gets only these, and has nothing else to do."""
        lines = f"Lines: {one_line(moment.quote, LONGEST_SENTENCE)}"
        reply = await self._model.text_reply(self._target, CATEGORIES, RETELLING, lines, RETELLING_TOKENS)
        sentence = one_line(reply, LONGEST_SENTENCE)
        if not (sentence and await self._tells_the_gist(sentence, moment)):
            return ""
        return await self._checked(sentence, moment.quote, entry)

    async def _stays_notable(self, moment: Moment, words: str) -> bool:
        """Adds the model's view of these words to the moment's weight, where that can make a difference."""
        if moment.weight + MOST_FROM_THE_ODDS < NOTABLE:
            return False
        line = f"Line: {one_line(words, LONGEST_SENTENCE)}"
        odds = await self._model.log_odds(self._target, CATEGORIES, SORTING, line, ("major", "minor"))
        if odds is not None:
            moment.weight += min(max(odds - USUAL_ODDS, -MOST_FROM_THE_ODDS), MOST_FROM_THE_ODDS)
        return moment.weight >= NOTABLE

    async def _tells_the_gist(self, sentence: str, moment: Moment) -> bool:
        return await self._weigh(sentence) >= min(moment.weight - LOST_IN_RETELLING, SURELY_THE_GIST)

    async def _checked(self, sentence: str, quote: str, entry: str) -> str:
        """The sentence as it may be shown. It is empty where it cannot stand alone, or is not borne out."""
        sentence = _LOUD_END.sub(".", one_line(storable(sentence), LONGEST_SENTENCE))
        start = entry.find(quote)
        context = entry[max(start - CONTEXT_CHARACTERS, 0) : start + len(quote) + CONTEXT_CHARACTERS]
        drops_a_denial = says("takes_back", quote) and not says("takes_back", sentence)
        if drops_a_denial or not stands_alone(sentence) or not only_shortens(sentence, context):
            return ""
        if not await is_borne_out(self._model, self._target, CATEGORIES, sentence, context):
            return ""
        occasion = Occasion(session_id=0, categories=CATEGORIES, read="", scope=Scope.ALL)
        guarded = await self._guardrails.check(occasion, self._target, sentence)
        return guarded.text
