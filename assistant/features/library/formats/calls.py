"""Makes a document of a call, whoever has taken its notes."""

from datetime import datetime

import msgspec

from assistant.features.library.documents import ACTION_ITEMS, PROPERTIES, Document, Facts, Genre, Passage
from assistant.features.library.formats.markdown import NoteReader
from assistant.features.library.formats.passages import packed, short
from assistant.features.library.formats.transcripts import as_turns
from assistant.features.library.lab_results import lab_results_in

OWN_NOTES = "My notes"
SUMMARY = "Summary"


class CallNotes(msgspec.Struct):
    """All that is known of a call. The notes and the summary are in Markdown."""

    identity: str
    title: str
    time: datetime
    url: str = ""
    attendees: list[str] = []
    own_notes: str = ""
    summary: str = ""
    actions: list[tuple[str, str]] = []  # each one's words, and its owner
    transcript: list[Passage] = []


def call_document(call: CallNotes) -> Document:
    facts = Facts()
    attendees = ", ".join(dict.fromkeys(map(short, call.attendees)))
    passages = packed(
        [
            Passage(f"Attendees: {attendees}" if attendees else "", PROPERTIES),
            *_under(OWN_NOTES, call.own_notes, facts),
            *_under(SUMMARY, call.summary, facts),
            *(Passage(short(words, 400), ACTION_ITEMS, short(owner)) for words, owner in call.actions),
            *as_turns(Passage(part.text, part.place, short(part.speaker)) for part in call.transcript),
        ]
    )
    facts.lab_results = lab_results_in([passage.text for passage in passages])
    return Document(
        Genre.TRANSCRIPT,
        short(call.title) or "Untitled call",
        passages,
        url=call.url,
        time=call.time,
        identity=call.identity,
        facts=facts,
        key=call.identity,
    )


def _under(heading: str, markdown: str, facts: Facts) -> list[Passage]:
    paragraphs = NoteReader(facts).paragraphs(markdown)
    return [Passage(paragraph.text, paragraph.place or heading) for paragraph in paragraphs]
