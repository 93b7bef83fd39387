"""Whether the window that came with the hotkey has anything to do with the question.

Handed an unrelated window, a small model answers from that, and not from what the user has saved.
"""

from dataclasses import replace

from assistant.base.values import AttachmentKind
from assistant.core.search.inquiry import says, specific_terms
from assistant.core.search.words import share_of_terms
from assistant.core.senses.context import Context
from assistant.core.turns.gather import Gathered

_OF_THE_WINDOW = (AttachmentKind.TITLE, AttachmentKind.WINDOW)


def without_unrelated_window(context: Context, gathered: Gathered) -> Context:
    """Leaves the window out only where the question is plainly about something that is saved."""
    attachments = context.attachments
    is_all_unasked = all(each.is_automatic and each.kind in _OF_THE_WINDOW for each in attachments)
    if not (attachments and is_all_unasked and _is_about_what_is_saved(gathered)):
        return context
    question = gathered.inquiry.question
    if says("pointing_at_the_screen", question):
        return context
    if any(share_of_terms(specific_terms(question), each.text) for each in attachments):
        return context
    return replace(context, attachments=())


def _is_about_what_is_saved(gathered: Gathered) -> bool:
    found = gathered.found
    if not found.passages:
        return False
    if found.is_a_period or found.is_of_named_days:
        return True
    best = found.passages[0]
    return share_of_terms(specific_terms(gathered.inquiry.question), f"{best.label} {best.excerpt}") > 0
