from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Postponed, Unavailable, WorkerError
from assistant.base.text import count_text, one_line, storable
from assistant.core.evidence.source import EvidenceSource
from assistant.core.jobs.job import Job
from assistant.core.search import index, ranking
from assistant.core.search.dates import find_days
from assistant.core.search.index import Embedding
from assistant.core.search.items import Hit
from assistant.core.search.words import STOP_WORDS, excerpt_of, passages_of, terms_of
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.inference.catalogue import MINILM
from assistant.inference.downloads import ModelFolder
from assistant.inference.worker import Worker
from assistant.store.database import Database

EMBED = "assistant.inference.minilm:embed_for_index"
MODEL = "minilm-l6-v2"  # a change of this name embeds everything again
MAX_QUERY, MAX_LIMIT, EXCERPT = 2000, 200, 240
WORDS_AT_ONCE, EMBEDDED_FOR_A_SEARCH, CITED = 1000, 16, 6


class Search:
    def __init__(
        self,
        database: Database,
        models: ModelFolder,
        worker: Worker,
        background_worker: Worker,
        sources: Mapping[str, EvidenceSource],
    ) -> None:
        self._database = database
        self._models = models
        self._worker = worker
        self._background_worker = background_worker
        self.sources = sources
        self.model = MODEL
        self._last_query: dict[int, Embedding] = {}
        self.job = Job("embed", "Indexing for search", self._unembedded, self._embed_in_background, batch=64)

    @property
    def model_folder(self) -> Path | None:
        """None until it is downloaded. Search then goes by keyword."""
        return self._models.path_of(MINILM) if self._models.has(MINILM) else None

    async def index_words(self, kind: str = "") -> None:
        sources = {name: it for name, it in self.sources.items() if kind in ("", name)}
        while await self._database.read(lambda db: index.unindexed(db, sources, 1)):
            await self._database.write(lambda db: index.index_words(db, sources, WORDS_AT_ONCE))

    async def _unembedded(self, limit: int) -> list[str]:
        await self.index_words()
        if self.model_folder is None:
            return []
        return list(map(str, await self._database.read(lambda db: index.unembedded(db, self.model, limit))))

    async def lacks_model(self) -> bool:
        """Whether there are items to embed, and the model for that is not downloaded."""
        await self.index_words()
        waiting = await self._database.read(lambda db: index.unembedded(db, self.model, 1))
        return bool(waiting) and self.model_folder is None

    async def is_behind(self) -> bool:
        """More is to be embedded than a search does on its way."""
        return len(await self._unembedded(EMBEDDED_FOR_A_SEARCH + 1)) > EMBEDDED_FOR_A_SEARCH

    async def _embed_in_background(self, keys: list[str]) -> None:
        try:
            await self._embed_items(list(map(int, keys)), self._background_worker)
        except Unavailable as cause:
            raise Postponed(str(cause)) from cause
        for source in self.sources.values():
            if source.on_embedded:
                await source.on_embedded(keys)

    async def _embed_items(self, item_ids: list[int], worker: Worker) -> None:
        read = partial(index.load, sources=self.sources, item_ids=item_ids)
        items = await self._database.read(read)
        passages = {key: passages_of(f"{it.title}\n{it.text}") for key, (_, _, it) in items.items()}
        vectors = iter(await self._embed([each for all in passages.values() for each in all], worker))
        embeddings = {key: [next(vectors) for _ in all] for key, all in passages.items()}

        def store(db: Session) -> None:
            unchanged = [key for key, found in read(db).items() if found == items.get(key)]
            index.store_embeddings(db, self.model, {key: embeddings[key] for key in unchanged})

        await self._database.write(store)

    async def _embed(self, texts: Sequence[str], worker: Worker) -> list[Embedding]:
        pairs = await worker.call(EMBED, 300, folder=str(self.model_folder), texts=texts)
        return [(bytes.fromhex(signs), bytes.fromhex(vector)) for signs, vector in pairs]

    async def _embed_query(self, text: str) -> Embedding:
        """A turn searches the memories and the sources with the same words."""
        if (key := hash(text)) not in self._last_query:
            self._last_query = {key: (await self._embed([text], self._worker))[0]}
        return self._last_query[key]

    async def _query(self, text: str, kind: str, *, dated: bool) -> ranking.Query:
        """Catches up on its own kind only, or each question would wait until it is indexed itself."""
        await self.index_words(kind)
        days, rest = find_days(text, now().astimezone().date()) if dated else (None, text)
        terms, embedding = terms_of(text), None
        if days:  # its words still count: "summer" can also be what an item is about
            terms = terms if any(each not in STOP_WORDS for each in terms_of(rest)) else []
        if self.model_folder and (terms or not days):
            with suppress(Unavailable, WorkerError):  # the job reports it
                few = await self._database.read(
                    lambda db: index.unembedded(db, self.model, EMBEDDED_FOR_A_SEARCH + 1, kind)
                )
                if 0 < len(few) <= EMBEDDED_FOR_A_SEARCH:
                    await self._embed_items(few, self._worker)
                embedding = await self._embed_query(rest or text)
        return ranking.Query(
            terms, self.model, embedding, days, kind, {it.kind: it.weight for it in self.sources.values()}
        )

    async def find(self, text: str, limit: int = 10, kind: str = "") -> list[Hit]:
        """The best first. Any text is a query; its first 2,000 characters count."""
        if not 1 <= limit <= MAX_LIMIT:
            raise InvalidInput(f"A search gives from 1 to {MAX_LIMIT} hits.")
        if not (text := storable(text[:MAX_QUERY]).strip()):
            return []
        query = await self._query(text, kind, dated=True)

        def read(db: Session) -> list[Hit]:
            items = index.load(db, self.sources, ranked := ranking.rank(db, query, limit * 2))
            hits, above = list[Hit](), set[tuple[str, date]]()
            for source, ref_id, item in (items[each] for each in ranked if each in items):
                if len(hits) < limit and not item.sums_up & above:
                    hits.append(Hit(source, ref_id, item, excerpt_of(item.text, query.terms, EXCERPT)))
                    above.add((source.kind, item.time.date()))
            return hits

        return await self._database.read(read)

    async def likeness(self, text: str, kind: str) -> dict[int, tuple[float, float]]:
        """For the items of one kind, by their own ids: the cosine, and the keyword score out of 1."""
        query = await self._query(storable(text[-MAX_QUERY:]), kind, dated=False)

        def read(db: Session) -> dict[int, tuple[float, float]]:
            has_words = any(each not in STOP_WORDS for each in query.terms)
            words, cosines = (
                ranking.keyword_scores(db, query) if has_words else {},
                ranking.nearest(db, query),
            )
            found, best = words.keys() | cosines.keys(), max(words.values(), default=1)
            cosines |= ranking.cosines_of(db, query, found - cosines.keys())
            statement = f"SELECT item_id, ref_id FROM search_items WHERE item_id IN ({index.marks(found)})"
            rows = index.sql(db, f"{statement} AND +kind = ?", *found, kind)
            return {own: (cosines.get(key, 0), words.get(key, 0) / best) for key, own in rows}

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
        """Search the user's journal, reviews, memories, sources and earlier chats. In the answer, cite what
        you use by its label in square brackets."""
        hits = await self.find(query, CITED)
        found = (
            f"Found {count_text(len(hits), 'item')}." if hits else "Nothing that you have saved fits that."
        )
        return Done(found, cited=tuple(each.citation for each in hits))
