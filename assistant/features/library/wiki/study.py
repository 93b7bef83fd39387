"""Has a worker find the topics and action items of new documents, and stores them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.text import count_text
from assistant.core.search.index import for_each, sql
from assistant.features.library.runs import Runs
from assistant.features.library.tables import ActionItem, RunCursor, StoredDocument
from assistant.features.library.wiki.stretches import is_cut_from
from assistant.features.library.wiki.tables import StoredMention
from assistant.inference.worker import Worker
from assistant.store.database import Database

STUDY = "assistant.features.library.wiki.mentions:study"
STUDY_SECONDS = 300
DOCUMENTS_AT_ONCE = 100
PASSAGES_AT_ONCE = 2000  # this is also all that is studied of one document
_PASSAGES = (
    "SELECT id, text, place, speaker FROM source_passages WHERE document_id = ? ORDER BY position LIMIT ?"
)
_INSERT = (
    "INSERT INTO wiki_mentions (document_id, key, name, how, passage_id, quote, is_person, field) "
    "VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
)


class _Unstudied(NamedTuple):
    """A document that is given to the worker."""

    id: int
    digest: str
    fields: list[object]  # those of a `Studied`


class Studier:
    """Goes through the documents that are new or have changed."""

    def __init__(self, database: Database, worker: Worker, runs: Runs) -> None:
        self._database = database
        self._worker = worker
        self._runs = runs

    async def study(self) -> None:
        """Studies them all, a batch at a time."""
        await self._database.write(_begin_anew_if_asked)
        count = select(func.count()).select_from(StoredDocument).filter_by(is_studied=False)
        total = await self._database.read(lambda db: db.scalars(count).one())
        async with self._runs.logged("study", total=total) as run:
            while batch := await self._database.read(_next_batch):
                documents = [document.fields for document in batch]
                results = await self._worker.call(STUDY, STUDY_SECONDS, documents=documents)
                await self._database.write(partial(_store, batch, results))
                newest_id = max(document.id for document in batch)
                await self._runs.advance(run, run.done + len(batch), f"document {newest_id}")
            run.summary = f"{count_text(run.done, 'document')}."


def _begin_anew_if_asked(db: Session) -> None:
    """An upgrade that studies documents differently asks for that."""
    if request := db.get(RunCursor, "restudy"):
        db.delete(request)
        db.execute(update(StoredDocument).values(is_studied=False))


def _next_batch(db: Session) -> list[_Unstudied]:
    batch = []
    passage_count = 0
    unstudied = select(StoredDocument).filter_by(is_studied=False).limit(DOCUMENTS_AT_ONCE)
    for document in db.scalars(unstudied).all():
        passages = [tuple(row) for row in sql(db, _PASSAGES, document.id, PASSAGES_AT_ONCE)]
        fields: list[object] = [document.genre, document.title, document.author, document.facts, passages]
        batch.append(_Unstudied(document.id, document.digest, fields))
        passage_count += len(passages)
        if passage_count >= PASSAGES_AT_ONCE:
            break
    return batch


def _store(batch: list[_Unstudied], results: Sequence[Any], db: Session) -> None:
    """Stores the worker's results, but not for a document that has changed meanwhile."""
    ids = [document.id for document in batch]
    query = select(StoredDocument.id, StoredDocument.digest).where(StoredDocument.id.in_(ids))
    current_digests = dict(db.execute(query).all())
    mention_rows = []
    actions_by_document = {}
    for document, (mentions, actions) in zip(batch, results, strict=True):
        if current_digests.get(document.id) == document.digest:
            mention_rows += [(document.id, *mention) for mention in mentions]
            actions_by_document[document.id] = actions
    studied_ids = list(actions_by_document)
    db.execute(delete(StoredMention).where(StoredMention.document_id.in_(studied_ids)))
    for_each(db, _INSERT, mention_rows)
    _replace_action_items(db, actions_by_document)
    db.execute(update(StoredDocument).where(StoredDocument.id.in_(studied_ids)).values(is_studied=True))


def _replace_action_items(db: Session, actions_by_document: dict[int, Any]) -> None:
    """An item whose words are the same keeps its row, and so the user's answer."""
    stored = db.scalars(select(ActionItem).where(ActionItem.document_id.in_(actions_by_document)))
    unclaimed = {(item.document_id, item.text): item for item in stored}
    new_items = []
    for document_id, actions in actions_by_document.items():
        for passage_id, text, owner, due in actions:
            item = unclaimed.pop((document_id, text), None)
            if item is None:
                item = ActionItem(document_id=document_id, text=text)
                new_items.append(item)
            item.passage_id = passage_id
            item.owner = owner
            item.due = due
            db.add(item)
    for gone in unclaimed.values():
        _hand_answer_on(gone, new_items)
        db.delete(gone)


def _hand_answer_on(gone: ActionItem, new_items: list[ActionItem]) -> None:
    """The answer also holds for the same words, where their sentence now ends in another place."""
    if gone.answered_at is None:
        return
    for item in new_items:
        is_recut = is_cut_from(item.text, gone.text) or is_cut_from(gone.text, item.text)
        if item.document_id == gone.document_id and is_recut:
            item.answered_at = gone.answered_at
