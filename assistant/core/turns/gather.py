"""The second step of a turn: what do the features hold that bears on the question?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import Evidence, EvidenceSource, Inquiry


class Gathered(msgspec.Struct, frozen=True):
    """All the evidence for a question, before anything is decided about who may read it."""

    told: Sequence[Citation] = ()  # by the user, earlier
    sources: Evidence | None = None  # outside text, numbered; None where no source had anything to say


async def gather(inquiry: Inquiry, sources: Iterable[EvidenceSource]) -> Gathered:
    """Asks each source that offers evidence."""
    told: list[Citation] = []
    outside: list[Evidence] = []
    for source in sources:
        evidence = await source.offer(inquiry) if source.offer else None
        if evidence is None:
            continue
        if evidence.is_outside_text:
            outside.append(evidence)
        else:
            told += evidence.passages
    return Gathered(told, _joined(outside))


def _joined(offers: Sequence[Evidence]) -> Evidence | None:
    """One list of passages, numbered so that a model can cite them."""
    asked_for = [evidence for evidence in offers if evidence.was_asked_for]
    counting = asked_for or offers
    if not counting:
        return None
    passages = [passage for evidence in counting for passage in evidence.passages]
    numbered = [
        replace(passage, label=f"[{number}] {passage.label}") for number, passage in enumerate(passages, 1)
    ]
    return msgspec.structs.replace(counting[0], passages=numbered)
