"""The worker's entry for what a connected service has given."""

import msgspec

from assistant.features.library.documents import Document
from assistant.features.library.formats.calls import CallNotes, call_document
from assistant.features.library.formats.notion import NotionPage, page_document
from assistant.features.library.wiki.actions import actions_in
from assistant.features.library.wiki.names import StudiedPassage
from assistant.features.library.wiki.prose import Studied


def read_page(content: object) -> object:
    return _with_action_count(page_document(msgspec.convert(content, NotionPage)))


def read_call(content: object) -> object:
    return _with_action_count(call_document(msgspec.convert(content, CallNotes)))


def _with_action_count(document: Document) -> object:
    passages = [StudiedPassage(0, part.text, part.place, part.speaker) for part in document.passages]
    studied = Studied(document.genre, document.title, document.author, document.facts, passages)
    return msgspec.to_builtins((document, len(actions_in(studied))))
