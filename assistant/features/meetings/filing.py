"""The worker's entry that makes a meeting's document, with its Markdown read and its secrets masked."""

import msgspec

from assistant.features.library.formats.calls import CallNotes, call_document


def document_of(call: object) -> object:
    return msgspec.to_builtins(call_document(msgspec.convert(call, CallNotes)))
