"""Holding what the library stored earlier to today's rules for secrets and lab results.

It also runs on backups of an older format, so it names only columns that they have.
"""

import re
from collections.abc import Callable
from itertools import groupby
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, inspect, text

from assistant.base.text import count_text
from assistant.features.library.documents import Genre, LabResults, Passage
from assistant.features.library.formats.passages import from_headings, with_headings
from assistant.features.library.lab_results import lab_results_in
from assistant.features.library.runs import Runs
from assistant.privacy.labelled_columns import folded_columns
from assistant.privacy.labels import MASK, Span, looks_secret
from assistant.privacy.masking import masked_at, masked_each_at, secrets_in

if TYPE_CHECKING:
    from assistant.core.core import Core

_OF_DOCUMENT = "SELECT id FROM source_passages WHERE document_id = :document"
_ITEMS = f"SELECT item_id FROM search_items WHERE kind = 'source' AND ref_id IN ({_OF_DOCUMENT})"
# Those that cited it, and the later ones of their chats, which may repeat them.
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
# What derives from it is made anew. Triggers take the old words out of the index.
_RENEWALS = (
    f"UPDATE wiki_entries SET summary = NULL, reviewed = '' WHERE id IN ({_PAGES})",
    f"UPDATE interaction_sessions SET result_status = result_status WHERE session_id IN ({_TURNS})",
    f"UPDATE search_items SET day = NULL, embedded_with = '' WHERE item_id IN ({_ITEMS})",
    "DELETE FROM wiki_mentions WHERE document_id = :document",
    "UPDATE source_documents SET is_studied = 0 WHERE id = :document",
)
_PASSAGES = text(
    "SELECT document_id, genre, passage.id, text, place FROM source_passages AS passage "
    "JOIN source_documents AS document ON document.id = document_id ORDER BY document_id, position"
)


async def rescreen(core: "Core", runs: Runs) -> str:
    """Returns what to tell the user, if anything."""
    async with runs.logged("rescreen") as run:
        count = await core.database.scrub(_rescreen_file)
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
    changes = []
    for (document_id, genre), group in groupby(db.execute(_PASSAGES), lambda row: (row[0], row[1])):
        rows = list(group)
        extent = lab_results_in([row.text for row in rows]) if genre != Genre.FEED_ITEM else LabResults.NONE
        masked, secrets = _masked([Passage(row.text, row.place) for row in rows])
        if secrets or extent:
            changes.append((document_id, extent, rows, masked, secrets))
    for document_id, extent, rows, masked, secrets in changes:
        if extent:
            label = "UPDATE source_documents SET facts = json_set(facts, '$.lab_results', ?) WHERE id = ?"
            db.exec_driver_sql(label, (extent.value, document_id))
            db.execute(_LABEL_TURNS, {"document": document_id})
        if secrets:
            _replace_passages(db, rows, masked)
            _mask_copies(db, document_id, secrets)
    return sum(len(secrets) for *_, secrets in changes)


def _masked(passages: list[Passage]) -> tuple[list[Passage], list[str]]:
    texts = with_headings(passages)
    whole = "\n".join(texts)
    spans: list[Span] = []
    for start, end in sorted({*secrets_in(whole), *folded_columns(whole)}, key=lambda it: (it[0], -it[1])):
        is_new = whole[start:end].strip("[]") != MASK.strip("[]") and start < end
        if is_new and not (spans and end <= spans[-1][1]):
            spans.append((start, end))
    return from_headings(masked_each_at(texts, spans), passages), [whole[start:end] for start, end in spans]


def _replace_passages(db: Connection, rows: list[Any], masked: list[Passage]) -> None:
    """In place, so that citations, claims and answered action items stay with them."""
    values = [(new.text, new.place, row.id) for row, new in zip(rows, masked, strict=True)]
    db.exec_driver_sql("UPDATE source_passages SET text = ?, place = ? WHERE id = ?", values)


def _masker(secrets: list[str]) -> Callable[[str], str]:
    """A secret such as "admin" or 2019 is also an ordinary word, and goes only where it has its label."""
    telling = (each for each in secrets if " " in each or looks_secret(each))
    # A sentence that quotes one may have dropped the mark at its end.
    spellings = sorted((re.escape(each.rstrip("!?")) for each in telling), key=len, reverse=True)
    anywhere = re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)")

    def masked(copy: str) -> str:
        labelled = (span for span in secrets_in(copy) if any(each in copy[slice(*span)] for each in secrets))
        return masked_at(copy, [*labelled, *(each.span() for each in anywhere.finditer(copy))])

    return masked


def _mask_copies(db: Connection, document_id: int, secrets: list[str]) -> None:
    masked = _masker(secrets)
    document = {"document": document_id}
    for table, column, rows in _COPIES:
        for row_id, copy in db.execute(
            text(f"SELECT rowid, {column} FROM {table} WHERE {rows}"), document
        ).all():
            if copy and (new := masked(copy)) != copy:
                db.exec_driver_sql(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (new, row_id))
    pages = text(f"SELECT id, title FROM wiki_entries WHERE NOT is_edited AND id IN ({_PAGES})")
    for page_id, title in db.execute(pages, document).all():
        if masked(title) == MASK:
            db.exec_driver_sql("DELETE FROM wiki_entries WHERE id = ?", (page_id,))
    for statement in _RENEWALS:
        db.execute(text(statement), document)
