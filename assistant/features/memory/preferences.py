"""Preferences that show in what the user types or says to a model. Each pass derives them anew from the
recent chats, so they decay as their evidence grows old or is deleted."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.events import Changed, Events
from assistant.base.values import Sender, Trigger
from assistant.core.jobs.job import Job
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.memory.facts import stems_of, subject_of
from assistant.features.memory.tables import Candidate, Kind, Memory, Rejection, Source
from assistant.store.database import Database
from assistant.store.tables import InteractionSession, Message

DAYS_TO_PROMOTE = 3
EVIDENCE_LASTS = timedelta(days=60)
LONGEST_QUESTION, MOST_QUESTIONS = 600, 5000
_ASKED_FOR = {
    "I prefer short answers": r"\b(?:keep it (?:short|brief)|be (?:brief|concise)|(?:shorter|briefly),? please|too long)\b",
    "I prefer detailed answers": r"\b(?:in (?:more )?detail|more details?,? please)\b",
    "I prefer answers as bullet points": r"\b(?:as|in|use) bullet(?: point)?s\b",
    "I prefer metric units": r"\bin metric\b",
}
_SAID = re.compile(
    r"(?:^|[.!?,;] |\b(?:and|but|because|since|as) )(I (?:really |always |usually )?(prefer|like|love|enjoy|hate|dislike"
    r"|don't like|do not like|can't stand) (?!(?:it|this|that|these|those|you|your|how|what|the)\b)([^.!?,;:\n\"]{3,60}))(?=[.!?,;]|$)",
    re.IGNORECASE,
)


@dataclass
class _Evidence:
    text: str = ""
    session_id: int = 0
    days: set[str] = field(default_factory=set)


def preferences_in(question: str) -> Iterator[tuple[str, str]]:
    """Each with a key that its other wordings share. What stands in quotes is another's."""
    own = re.sub(r'"[^"]*"|“[^”]*”', "", question.replace("’", "'"))
    for text, pattern in _ASKED_FOR.items():
        if re.search(pattern, own, re.IGNORECASE):
            yield text, text
    for said, verb, thing in _SAID.findall(own):
        likes = verb.lower() in ("prefer", "like", "love", "enjoy")
        text = f"I{said[1:].rstrip()}"
        if stems := stems_of(thing):
            yield text if text in _ASKED_FOR else f"{likes} {sorted(stems)}", text


def _gather(db: Session) -> dict[str, _Evidence]:
    turn = InteractionSession
    asked = select(turn.session_id, turn.started_at, Message.text).join(Message)
    asked = asked.where(Message.sender == Sender.USER, func.length(Message.text) <= LONGEST_QUESTION)
    asked = asked.where(turn.started_at > now() - EVIDENCE_LASTS, turn.result_status.is_not(None))
    asked = asked.where(~turn.has_pasted_text, ~turn.is_command, turn.trigger_type != Trigger.PROACTIVE)
    found: dict[str, _Evidence] = defaultdict(_Evidence)
    for session_id, time, question in db.execute(
        asked.order_by(turn.session_id.desc()).limit(MOST_QUESTIONS)
    ):
        for key, text in preferences_in(question):
            evidence = found[hashlib.sha256(key.encode()).hexdigest()[:16]]
            evidence.text, evidence.session_id = evidence.text or text, evidence.session_id or session_id
            evidence.days.add(time.astimezone().date().isoformat())
    return found


def _update(db: Session, found: dict[str, _Evidence]) -> None:
    rejected, known = (
        set(db.scalars(select(Rejection.key))),
        {it.key: it for it in db.scalars(select(Candidate))},
    )
    for key in known.keys() - found.keys():
        db.delete(known[key])  # and its memory with it
    for key, evidence in sorted(found.items(), key=lambda each: -each[1].session_id):
        if key in rejected or db.get(InteractionSession, evidence.session_id) is None:
            continue
        candidate = known.get(key) or Candidate(key=key)
        candidate.text, candidate.session_id, candidate.days = (
            evidence.text,
            evidence.session_id,
            sorted(evidence.days),
        )
        db.add(candidate)
        db.flush()
        subject = subject_of(evidence.text)
        # What is known of the same subject stands: the user's own word, or the preference seen last.
        is_known = (Memory.candidate_id == candidate.candidate_id) | (
            (Memory.subject == subject) & (Memory.subject != "")
        )
        if len(evidence.days) >= DAYS_TO_PROMOTE and not db.scalar(select(Memory).where(is_known).limit(1)):
            noticed = {
                "kind": Kind.OBSERVATION,
                "source": Source.NOTICED,
                "candidate_id": candidate.candidate_id,
            }
            db.add(Memory(text=evidence.text, subject=subject, **noticed))


def job(database: Database, events: Events) -> Job:
    async def due(_: int) -> list[str]:
        newest = select(func.max(InteractionSession.session_id)).where(
            InteractionSession.result_status.is_not(None)
        )
        session_id = await database.read(lambda db: db.scalar(newest))
        return [f"{now().astimezone():%Y-%m-%d} {session_id}"] if session_id else []

    async def run(_: list[str]) -> None:
        found = await database.read(_gather)
        if found or await database.read(lambda db: db.scalar(select(Candidate).limit(1))):
            await database.write(lambda db: _update(db, found))
            events.publish(Changed(MEMORIES_TOPIC))

    return Job("preferences", "Noticing preferences", due, run, runs_once=True)
