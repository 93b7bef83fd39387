"""Holds what the library stored earlier to today's rules for secrets and lab results.

It also runs on backups of an older format, so it names only columns that they have.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection, inspect, text

from assistant.base.text import count_text
from assistant.features.library.documents import Genre, LabResults, Passage
from assistant.features.library.formats.passages import from_headings, with_headings
from assistant.features.library.lab_results import lab_results_in
from assistant.features.library.runs import Runs
from assistant.privacy.labelled_columns import folded_columns
from assistant.privacy.labels import MASK, Span, looks_secret
from assistant.privacy.masking import masked_at, masked_each_at, secrets_in
from assistant.store.database import Database

_OF_DOCUMENT = "SELECT id FROM source_passages WHERE document_id = :document"
_ITEMS = f"SELECT item_id FROM search_items WHERE kind = 'source' AND ref_id IN ({_OF_DOCUMENT})"
# The turns that cited the document, and the later ones of their chats, which may repeat them.
_TURNS = (
    "SELECT later.session_id FROM citations JOIN interaction_sessions AS citing USING (session_id) "
    "JOIN interaction_sessions AS later ON later.conversation_id = citing.conversation_id "
    f"AND later.session_id >= citing.session_id WHERE item_id IN ({_ITEMS})"
)
_LABEL_TURNS = text(
    "UPDATE interaction_sessions SET categories = json_insert(categories, '$[#]', 'LABS') "
    f"WHERE session_id IN ({_TURNS}) AND NOT instr(categories, 'LABS')"
)
_REQUESTS = f"SELECT llm_request_id FROM llm_requests WHERE session_id IN ({_TURNS})"
_PAGES = f"SELECT page_id FROM wiki_claims WHERE passage_id IN ({_OF_DOCUMENT})"
# Where words of a document are copied to: the table, the column, and the rows.
_COPIES = (
    ("wiki_claims", "quote", f"passage_id IN ({_OF_DOCUMENT})"),
    ("brief_items", "quote", "document_id = :document"),
    ("action_items", "text", "document_id = :document"),
    ("citations", "excerpt", f"item_id IN ({_ITEMS})"),
    ("citations", "label", f"item_id IN ({_ITEMS})"),
    ("messages", "text", f"sender = 'ASSISTANT' AND session_id IN ({_TURNS})"),
    ("messages", "reasoning", f"session_id IN ({_TURNS})"),
    ("llm_responses", "response_text", f"llm_request_id IN ({_REQUESTS})"),
    ("tool_executions", "result_details", f"session_id IN ({_TURNS})"),
)
# What derives from the document is made anew. Triggers take the old words out of the index.
_RENEWALS = (
    f"UPDATE wiki_entries SET summary = NULL, reviewed = '' WHERE id IN ({_PAGES})",
    f"UPDATE interaction_sessions SET result_status = result_status WHERE session_id IN ({_TURNS})",
    f"UPDATE search_items SET day = NULL, embedded_with = '' WHERE item_id IN ({_ITEMS})",
    "UPDATE briefs SET synthesis = NULL, angles = '[]' "
    "WHERE id IN (SELECT brief_id FROM brief_items WHERE document_id = :document)",
    "DELETE FROM wiki_mentions WHERE document_id = :document",
    "UPDATE source_documents SET is_studied = 0 WHERE id = :document",
)
_LABEL_DOCUMENT = "UPDATE source_documents SET facts = json_set(facts, '$.lab_results', ?) WHERE id = ?"
_PASSAGES = text(
    "SELECT document_id, genre, passage.id, text, place FROM source_passages AS passage "
    "JOIN source_documents AS document ON document.id = document_id ORDER BY document_id, position"
)


class _Rescreened(NamedTuple):
    """What today's rules find in one stored document."""

    document_id: int
    lab_results: LabResults
    masked_passages: dict[int, Passage]  # by id
    secrets: list[str]


async def rescreen(database: Database, runs: Runs) -> str:
    """Goes through the database and its backups. Returns what to tell the user, if anything."""
    async with runs.logged("rescreen") as run:
        count = await database.scrub(_rescreen_file)
        run.cursor = "done"
        run.summary = f"{count_text(count, 'secret')} masked."
    if not count:
        return ""
    return (
        f"Masked {count_text(count, 'more secret')} in the library's copies of your sources, in answers that "
        "quoted them, and in the backups. Your own files are unchanged."
    )


def _rescreen_file(db: Connection) -> int:
    """Returns how many secrets it masked."""
    if not inspect(db).has_table("source_passages"):
        return 0
    documents = list(_documents_to_change(db))  # all are read before any is written
    for document in documents:
        if document.lab_results:
            db.exec_driver_sql(_LABEL_DOCUMENT, (document.lab_results.value, document.document_id))
            db.execute(_LABEL_TURNS, {"document": document.document_id})
        if document.secrets:
            _replace_passages(db, document.masked_passages)
            _mask_copies(db, document.document_id, document.secrets)
    return sum(len(document.secrets) for document in documents)


def _documents_to_change(db: Connection) -> Iterator[_Rescreened]:
    for (document_id, genre), rows in groupby(db.execute(_PASSAGES), attrgetter("document_id", "genre")):
        passages = {row.id: Passage(row.text, row.place) for row in rows}
        lab_results = LabResults.NONE
        if genre != Genre.FEED_ITEM:
            lab_results = lab_results_in([passage.text for passage in passages.values()])
        masked, secrets = _masked(list(passages.values()))
        if secrets or lab_results:
            yield _Rescreened(document_id, lab_results, dict(zip(passages, masked, strict=True)), secrets)


def _masked(passages: list[Passage]) -> tuple[list[Passage], list[str]]:
    """The passages with their secrets masked, and those secrets."""
    texts = with_headings(passages)
    whole = "\n".join(texts)
    spans = _unmasked_spans(whole)
    secrets = [whole[start:end] for start, end in spans]
    return from_headings(masked_each_at(texts, spans), passages), secrets


def _unmasked_spans(whole: str) -> list[Span]:
    """Where the text has secrets that are not masked yet. One that lies inside another is left out."""

    def earliest_then_longest(span: Span) -> tuple[int, int]:
        start, end = span
        return start, -end

    spans: list[Span] = []
    covered_until = 0
    for start, end in sorted({*secrets_in(whole), *folded_columns(whole)}, key=earliest_then_longest):
        is_masked = whole[start:end].strip("[]") == MASK.strip("[]")
        if start < end and end > covered_until and not is_masked:
            spans.append((start, end))
            covered_until = end
    return spans


def _replace_passages(db: Connection, passages: dict[int, Passage]) -> None:
    """They keep their rows, so that citations, claims and answered action items stay with them."""
    values = [(passage.text, passage.place, passage_id) for passage_id, passage in passages.items()]
    db.exec_driver_sql("UPDATE source_passages SET text = ?, place = ? WHERE id = ?", values)


def _masker(secrets: list[str]) -> Callable[[str], str]:
    """A function that masks these secrets in a text that quotes them.

    A secret such as "admin" or 2019 is also an ordinary word, and goes only where it has its label.
    """
    unmistakable = [secret for secret in secrets if " " in secret or looks_secret(secret)]
    # A sentence that quotes one may have dropped the mark at its end.
    spellings = sorted((re.escape(secret.rstrip("!?")) for secret in unmistakable), key=len, reverse=True)
    any_spelling = "|".join(spellings) or "(?!)"  # which matches nothing
    anywhere = re.compile(rf"(?<!\w)(?:{any_spelling})(?!\w)")

    def masked(copy: str) -> str:
        spans = [
            (start, end)
            for start, end in secrets_in(copy)
            if any(secret in copy[start:end] for secret in secrets)
        ]
        spans += [match.span() for match in anywhere.finditer(copy)]
        return masked_at(copy, spans)

    return masked


def _mask_copies(db: Connection, document_id: int, secrets: list[str]) -> None:
    """Masks a document's secrets wherever its words were copied to."""
    masked = _masker(secrets)
    document = {"document": document_id}
    for table, column, condition in _COPIES:
        copies = text(f"SELECT rowid, {column} FROM {table} WHERE {condition}")
        for row_id, copy in db.execute(copies, document).all():
            if not copy:
                continue
            masked_copy = masked(copy)
            if masked_copy != copy:
                db.exec_driver_sql(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (masked_copy, row_id))
    pages = text(f"SELECT id, title FROM wiki_entries WHERE NOT is_edited AND id IN ({_PAGES})")
    for page_id, title in db.execute(pages, document).all():
        if masked(title) == MASK:  # the secret itself had become a topic
            db.exec_driver_sql("DELETE FROM wiki_entries WHERE id = ?", (page_id,))
    for statement in _RENEWALS:
        db.execute(text(statement), document)
