"""Has a capable model tell an entry's moments in sentences of its own, and keeps those that are borne out."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from assistant.base.text import one_line, storable
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Scope
from assistant.core.guardrails.service import Guardrails
from assistant.core.llm.background import BackgroundModel
from assistant.core.llm.client import Target
from assistant.core.llm.support import is_borne_out
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.model_reading import INSTRUCTIONS, Telling, findings_of, sentences_around
from assistant.features.journal.reading import MAIN_EVENT, NOTABLE, EntryReading, Moment

CATEGORIES = frozenset({JOURNAL_DATA})
MOST_TOKENS = 400
LONGEST_SENTENCE = 400
MOST_RETOLD = 2  # of an entry's moments that the model has passed over
CONTEXT_CHARACTERS = 600  # on each side of a quote, for the check of its sentence
FOR_THE_MODELS_CHOICE = 1.0
LOST_IN_RETELLING = 1.5
AGAINST_THE_PASSED_OVER = 0.7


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
        still_notable = [moment for moment in moments if moment.weight >= NOTABLE]
        for moment in still_notable[:MOST_RETOLD]:
            retelling = await self._ask(moment.quote)
            if await self._tells_the_gist(retelling.sentence, moment):
                moment.told = await self._checked(retelling.sentence, moment.quote, entry)
        return replace(
            local,
            moments=[chosen, *moments] if chosen else moments,
            needs=findings_of("need", telling, entry),
            tensions=findings_of("tension", telling, entry),
            possible_patterns=findings_of("pattern", telling, entry),
        )

    async def _ask(self, text: str) -> Telling:
        question = f"Entry: {text}"
        return await self._model.ask_for(
            Telling, self._target, CATEGORIES, INSTRUCTIONS, question, MOST_TOKENS
        )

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
        if chosen.weight < NOTABLE:
            return None
        chosen.told = await self._checked(telling.sentence, quote, entry)
        if same and not chosen.told and quote in same[0].quote:  # that has the neighbours which a quote needs
            chosen.quote = same[0].quote
        return chosen

    async def _tells_the_gist(self, sentence: str, moment: Moment) -> bool:
        """A sentence that weighs much less than its moment has only told a detail of it."""
        return await self._weigh(sentence) >= min(moment.weight - LOST_IN_RETELLING, MAIN_EVENT)

    async def _checked(self, sentence: str, quote: str, entry: str) -> str:
        """The sentence as it may be shown. It is empty where the entry does not bear it out."""
        sentence = one_line(storable(sentence), LONGEST_SENTENCE)
        start = entry.find(quote)
        context = entry[max(start - CONTEXT_CHARACTERS, 0) : start + len(quote) + CONTEXT_CHARACTERS]
        if not await is_borne_out(self._model, self._target, CATEGORIES, sentence, context):
            return ""
        occasion = Occasion(session_id=0, categories=CATEGORIES, read="", scope=Scope.ALL)
        guarded = await self._guardrails.check(occasion, self._target, sentence)
        return guarded.text
