"""Finds what the user has saved, by its words and its meaning, and keeps the index for that up to date."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Annotated

from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Postponed, Unavailable, WorkerError
from assistant.base.text import count_text, one_line, storable
from assistant.core.evidence.source import EvidenceSource
from assistant.core.jobs.job import Job
from assistant.core.search import index, ranking
from assistant.core.search.filters import NO_FILTERS, Filters, Scope, commonest_tags, scope_of
from assistant.core.search.index import Embedding
from assistant.core.search.items import Hit
from assistant.core.search.passages import MOST_READ, candidates_in, texts_to_rerank
from assistant.core.search.reranking import Reranker, blended
from assistant.core.search.words import excerpt_of, has_telling_word, passages_of, terms_of
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.inference.catalogue import MINILM, RERANKER
from assistant.inference.downloads import ModelFolder
from assistant.inference.worker import Worker
from assistant.store.database import Database

EMBED = "assistant.inference.minilm:embed_for_index"
MODEL = "minilm-l6-v2"  # a change of this name embeds everything again
MAX_QUERY = 2000  # characters
MAX_LIMIT = 200  # hits
EXCERPT = 240  # characters
WORDS_AT_ONCE = 1000  # items whose words are indexed in one transaction
EMBEDDED_FOR_A_SEARCH = 16  # if no more items than these wait, a search embeds them on its way
EMBED_SECONDS = 300
CITED = 6  # hits that the tool gives
MOST_TAGS = 300  # to choose from
A_SENTENCE = 4  # words
MOST_OF_A_PERIOD = 20_000  # items
LOOKED_AT_IN_A_SHARE = 30


class Search:
    """Searches the items of every source. Its `jobs` embed them in the background."""

    def __init__(
        self,
        database: Database,
        models: ModelFolder,
        worker: Worker,
        background_worker: Worker,
        reranker: Reranker,
        sources: Mapping[str, EvidenceSource],
    ) -> None:
        self._reranker = reranker
        self._database = database
        self._models = models
        self._worker = worker
        self._background_worker = background_worker
        self.sources = sources
        self.model = MODEL
        self._last_query: dict[int, Embedding] = {}
        self.jobs = (
            Job("embed", "Indexing for search", self._unembedded, self._embed_in_background, batch=64),
            Job(
                "fetch_reranker", "Getting ready to answer", self._reranker_if_due, lambda _: reranker.fetch()
            ),
        )

    @property
    def model_folder(self) -> Path | None:
        """The embedding model's folder. Until that is downloaded it is None, and search goes by keyword."""
        return self._models.path_of(MINILM) if self._models.has(MINILM) else None

    async def index_words(self, *kinds: str) -> None:
        """Indexes the words of all that has changed, of these kinds or of all."""
        sources = {name: source for name, source in self.sources.items() if not kinds or name in kinds}
        while await self._database.read(lambda db: index.unindexed(db, sources, 1)):
            await self._database.write(lambda db: index.index_words(db, sources, self.model, WORDS_AT_ONCE))

    async def _unembedded(self, limit: int) -> list[str]:
        await self.index_words()
        if self.model_folder is None:
            return []
        item_ids = await self._database.read(lambda db: index.unembedded(db, self.model, limit))
        return [str(item_id) for item_id in item_ids]

    async def _reranker_if_due(self, limit: int) -> list[str]:
        """It is a download of 91 MB, which is not worth it for chats and reminders alone."""
        if self._reranker.is_there or self.model_folder is None:
            return []
        return [RERANKER.id] if await self.has_writings() else []

    async def has_writings(self) -> bool:
        """Whether the user has saved an entry, a memory or a source."""
        kinds = [kind for kind, source in self.sources.items() if source.called and not source.holds_chats]
        statement = f"SELECT 1 FROM search_items WHERE kind IN ({index.marks(kinds)}) LIMIT 1"
        return bool(await self._database.read(lambda db: index.sql(db, statement, *kinds)))

    async def lacks_model(self) -> bool:
        """Whether there are items to embed, and the model for that is not downloaded."""
        await self.index_words()
        waiting = await self._database.read(lambda db: index.unembedded(db, self.model, 1))
        return bool(waiting) and self.model_folder is None

    async def is_behind(self) -> bool:
        """Whether more is to be embedded than a search does on its way."""
        return len(await self._unembedded(EMBEDDED_FOR_A_SEARCH + 1)) > EMBEDDED_FOR_A_SEARCH

    async def _embed_in_background(self, keys: list[str]) -> None:
        try:
            await self._embed_items([int(key) for key in keys], self._background_worker)
        except Unavailable as cause:
            raise Postponed(str(cause)) from cause
        for source in self.sources.values():
            if source.on_embedded:
                await source.on_embedded(keys)

    async def _embed_items(self, item_ids: list[int], worker: Worker) -> None:
        read = partial(index.load, sources=self.sources, item_ids=item_ids)
        items = await self._database.read(read)
        passages = {item_id: passages_of(loaded.text) for item_id, loaded in items.items()}
        vectors = iter(await self._embed(list(chain.from_iterable(passages.values())), worker))
        embeddings = {item_id: list(islice(vectors, len(texts))) for item_id, texts in passages.items()}

        def store(db: Session) -> None:
            # An item may have been edited or deleted while the worker was busy.
            unchanged = [item_id for item_id, loaded in read(db).items() if loaded == items.get(item_id)]
            index.store_embeddings(db, self.model, {item_id: embeddings[item_id] for item_id in unchanged})

        await self._database.write(store)

    async def _embed(self, texts: Sequence[str], worker: Worker) -> list[Embedding]:
        pairs = await worker.call(EMBED, EMBED_SECONDS, folder=str(self.model_folder), texts=texts)
        return [Embedding(bytes.fromhex(signs), bytes.fromhex(vector)) for signs, vector in pairs]

    async def _embed_query(self, text: str) -> Embedding:
        """Keeps the last embedding, since a turn searches memories and sources with the same words."""
        key = hash(text)
        if key not in self._last_query:
            [embedding] = await self._embed([text], self._worker)
            self._last_query = {key: embedding}
        return self._last_query[key]

    async def _query(self, text: str, filters: Filters, *, dated: bool) -> ranking.Query:
        """Makes a query of the text, and first brings the index up to date for it."""
        await self.index_words(*filters.kinds)
        scope = await self._database.read(lambda db: scope_of(db, filters, self.sources))
        days = None
        rest = text
        if dated:
            from assistant.core.search.dates import find_days

            days, rest = find_days(text, now().astimezone())
        terms = terms_of(text)  # a date's words count too: "summer" can also be what an item is about
        if days and not has_telling_word(terms_of(rest)):
            terms = []
        embedding = None
        if self.model_folder and text and (terms or not days):
            with suppress(Unavailable, WorkerError):  # the job reports it
                await self._embed_if_few_wait(filters.kinds)
                embedding = await self._embed_query(rest or text)
        weights = {source.kind: source.weight for source in self.sources.values()}
        return ranking.Query(terms, self.model, embedding, days, scope, weights)

    async def _embed_if_few_wait(self, kinds: tuple[str, ...]) -> None:
        read = partial(index.unembedded, model=self.model, limit=EMBEDDED_FOR_A_SEARCH + 1, kinds=kinds)
        waiting = await self._database.read(read)
        if 0 < len(waiting) <= EMBEDDED_FOR_A_SEARCH:
            await self._embed_items(waiting, self._worker)

    async def find(self, text: str, limit: int = 10, filters: Filters = NO_FILTERS) -> list[Hit]:
        """Returns the items that fit, the best first. For a whole sentence, the re-ranker has a say."""
        if not 1 <= limit <= MAX_LIMIT:
            raise InvalidInput(f"A search gives from 1 to {MAX_LIMIT} hits.")
        if len(text.split(maxsplit=A_SENTENCE)) < A_SENTENCE or not self._reranker.is_there:
            return await self.ranked(text, limit, filters)
        hits = await self.ranked(text, max(limit, MOST_READ), filters)
        return (await self._reranked(storable(text[:MAX_QUERY]), hits))[:limit]

    async def _reranked(self, text: str, hits: list[Hit]) -> list[Hit]:
        if not any(hit.cosines for hit in hits):  # such as all those of a day, in the order of time
            return hits
        candidates = candidates_in(hits, terms_of(text))
        scores = await self._reranker.scores(text, texts_to_rerank(candidates, text))
        if scores is None:
            return hits
        places = [candidate.place for candidate in candidates]
        best_first = sorted(zip(blended(candidates, scores), places, strict=True), reverse=True)
        order = dict.fromkeys([*(place for _, place in best_first), *range(len(hits))])
        return [hits[place] for place in order]

    async def ranked(self, text: str, limit: int, filters: Filters = NO_FILTERS) -> list[Hit]:
        """Returns the items that fit by words and meaning alone. Filters with no text give the newest."""
        text = storable(text[:MAX_QUERY]).strip()
        if not text and filters == NO_FILTERS:
            return []
        query = await self._query(text, filters, dated=True)

        def read(db: Session) -> list[Hit]:
            # More than `limit`, since an item that only sums up one above it is left out.
            if text:
                return self._hits(db, query, ranking.rank(db, query, limit * 2), limit)
            newest = ranking.in_order(db, query.scope, limit * 2, newest_first=True)
            return self._hits(db, query, newest, limit)

        return await self._database.read(read)

    async def as_typed(self, text: str, kinds: Sequence[str], limit: int) -> list[Hit]:
        """Returns items that have all of the words, of which the last may be unfinished. It is quick."""
        terms = terms_of(storable(text))
        if not has_telling_word(terms):
            return []

        def read(db: Session) -> list[Hit]:
            ranked = ranking.with_all_terms(db, terms, kinds, limit * 2)
            return self._hits(db, ranking.Query(terms), ranked, limit)

        return await self._database.read(read)

    async def tags(self) -> list[str]:
        return await self._database.read(lambda db: commonest_tags(db, self.sources, MOST_TAGS))

    async def kinds_in_use(self) -> list[EvidenceSource]:
        def read(db: Session) -> list[EvidenceSource]:
            statement = "SELECT 1 FROM search_items WHERE kind = ? LIMIT 1"
            return [source for kind, source in self.sources.items() if index.sql(db, statement, kind)]

        return await self._database.read(read)

    async def of_days(self, days: ranking.Days, count: int) -> list[Hit]:
        """Returns up to so many items of each source that tells of days, from all over them, in order."""
        await self.index_words()

        def read(db: Session) -> list[Hit]:
            hits = []
            for source in self.sources.values():
                if source.tells_of_days:
                    scope = Scope().also("kind = ?", source.kind).on_days(*days)
                    item_ids = ranking.in_order(db, scope, MOST_OF_A_PERIOD)
                    shares = _in_shares(item_ids, round(count * source.weight**2))
                    hits += [
                        hit for share in shares for hit in self._longest(db, share[:LOOKED_AT_IN_A_SHARE])
                    ]
            return sorted(hits, key=lambda hit: hit.item.time)

        return await self._database.read(read)

    def _longest(self, db: Session, item_ids: Sequence[int]) -> list[Hit]:
        """People write more about what matters. It is empty where all of them are gone."""
        loaded = index.load(db, self.sources, item_ids).values()
        return [Hit(*each, "") for each in sorted(loaded, key=lambda each: len(each.item.text))[-1:]]

    def _hits(self, db: Session, query: ranking.Query, ranked: Sequence[int], limit: int) -> list[Hit]:
        """Leaves out an item that only sums up one that ranks above it."""
        items = index.load(db, self.sources, ranked)
        cosines = ranking.cosines_of_passages(db, query, ranked)
        hits: list[Hit] = []
        above: set[tuple[str, date]] = set()
        for item_id in ranked:
            if item_id not in items:
                continue
            source, ref_id, item = items[item_id]
            if len(hits) < limit and not item.sums_up & above:
                excerpt = excerpt_of(item.text, query.terms, EXCERPT)
                hits.append(Hit(source, ref_id, item, excerpt, tuple(cosines[item_id])))
                above.add((source.kind, item.time.date()))
        return hits

    async def likeness(self, text: str, kind: str) -> dict[int, tuple[float, float]]:
        """Returns the cosine and the keyword score out of 1 of one kind's nearest items, by their own ids."""
        query = await self._query(storable(text[-MAX_QUERY:]), Filters((kind,)), dated=False)

        def read(db: Session) -> dict[int, tuple[float, float]]:
            keywords = ranking.keyword_scores(db, query) if has_telling_word(query.terms) else {}
            top_keywords = max(keywords.values(), default=1)
            cosines = ranking.nearest(db, query)
            item_ids = keywords.keys() | cosines.keys()
            cosines |= ranking.cosines_of(db, query, item_ids - cosines.keys())
            statement = f"SELECT item_id, ref_id FROM search_items WHERE item_id IN ({index.marks(item_ids)})"
            rows = index.sql(db, f"{statement} AND +kind = ?", *item_ids, kind)
            return {
                ref_id: (cosines.get(item_id, 0), keywords.get(item_id, 0) / top_keywords)
                for item_id, ref_id in rows
            }

        return await self._database.read(read)

    @tool(
        Traits(
            "Search what you have saved",
            "search",
            outside_text=True,
            cues="search journal diary wrote written noted mentioned discussed earlier notes article wiki",
            seconds=120,
        ),
        lambda _, given: f"Search · {one_line(given.query, 80)}",
    )
    async def search(
        self, query: Annotated[str, about("Words, with a date if known", max_length=MAX_QUERY)]
    ) -> Done:
        """Search all that the user has saved: the journal, memories, notes, lists and earlier chats. In the
        answer, cite what you use by its label in square brackets."""
        hits = await self.find(query, CITED)
        if not hits:
            return Done("Nothing that you have saved fits that.")
        return Done(f"Found {count_text(len(hits), 'item')}.", cited=tuple(hit.citation for hit in hits))


def _in_shares(item_ids: Sequence[int], count: int) -> list[Sequence[int]]:
    """Cuts them into so many runs of about one length. None is empty."""
    cuts = sorted({number * len(item_ids) // count for number in range(count + 1)})
    return [item_ids[start:stop] for start, stop in pairwise(cuts)]
