"""The job that notices preferences in what the user types or says to a model.

Each pass derives them anew from the recent chats, so they decay as their evidence grows old or is deleted.
"""

from datetime import timedelta
from functools import partial

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.base.clock import local_time, now
from assistant.base.events import Changed, Events
from assistant.base.values import Sender, Trigger
from assistant.core.jobs.job import Job
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.memory.facts import subject_of
from assistant.features.memory.tables import Candidate, Memory, MemoryKind, MemorySource, Rejection
from assistant.store.database import Database
from assistant.store.tables import InteractionSession, Message

DAYS_TO_PROMOTE = 3
EVIDENCE_LASTS = timedelta(days=60)
LONGEST_QUESTION = 600
MOST_QUESTIONS = 5000


class _Sightings(Struct, frozen=True):
    """The days on which one preference showed, with the wording and the turn of its latest time."""

    text: str
    session_id: int
    days: set[str]


class PreferenceNoticer:
    """Keeps the candidates in step with the recent questions, and makes a memory of one that recurs."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._events = events
        self.job = Job("preferences", "Noticing preferences", self._due, self._notice, runs_once=True)

    async def _due(self, limit: int) -> list[str]:
        """A pass is due on each new day, and after each finished turn."""
        is_finished = InteractionSession.result_status.is_not(None)
        newest = select(func.max(InteractionSession.session_id)).where(is_finished)
        session_id = await self._database.read(lambda db: db.scalar(newest))
        if not session_id:
            return []
        return [f"{now().astimezone():%Y-%m-%d} {session_id}"]

    async def _notice(self, keys: list[str]) -> None:
        sightings = await self._database.read(_sightings_by_key)
        has_candidates = await self._database.read(_has_candidates)
        if sightings or has_candidates:
            await self._database.write(partial(_update_candidates, sightings))
            self._events.publish(Changed(MEMORIES_TOPIC))


def _has_candidates(db: Session) -> bool:
    return db.scalar(select(Candidate).limit(1)) is not None


def _sightings_by_key(db: Session) -> dict[str, _Sightings]:
    """The preferences in the user's recent questions, the one that was seen last first."""
    from assistant.features.memory.preferences import preferences_in

    turn = InteractionSession
    questions = (
        select(turn.session_id, turn.started_at, Message.text)
        .join(Message)
        .where(Message.sender == Sender.USER, func.length(Message.text) <= LONGEST_QUESTION)
        .where(turn.started_at > now() - EVIDENCE_LASTS, turn.result_status.is_not(None))
        .where(~turn.has_pasted_text, ~turn.is_command, turn.trigger_type != Trigger.PROACTIVE)
        .order_by(turn.session_id.desc())
        .limit(MOST_QUESTIONS)
    )
    sightings: dict[str, _Sightings] = {}
    for session_id, asked_at, question in db.execute(questions):
        for preference in preferences_in(question):
            seen = sightings.setdefault(preference.key, _Sightings(preference.text, session_id, set()))
            seen.days.add(local_time(asked_at).date().isoformat())
    return sightings


def _update_candidates(sightings: dict[str, _Sightings], db: Session) -> None:
    rejected = set(db.scalars(select(Rejection.key)))
    candidates = {candidate.key: candidate for candidate in db.scalars(select(Candidate))}
    for key in candidates.keys() - sightings.keys():
        db.delete(candidates[key])  # and its memory with it
    for key, seen in sightings.items():
        if key in rejected or db.get(InteractionSession, seen.session_id) is None:
            continue
        candidate = candidates.get(key) or Candidate(key=key)
        candidate.text = seen.text
        candidate.session_id = seen.session_id
        candidate.days = sorted(seen.days)
        db.add(candidate)
        db.flush()
        if len(seen.days) >= DAYS_TO_PROMOTE:
            _promote(db, candidate)


def _promote(db: Session, candidate: Candidate) -> None:
    """What is known of the same subject stands: the user's own word, or the preference seen last."""
    subject = subject_of(candidate.text)
    is_known = (Memory.candidate_id == candidate.candidate_id) | Memory.is_on(subject)
    if db.scalar(select(Memory).where(is_known).limit(1)):
        return
    db.add(
        Memory(
            kind=MemoryKind.OBSERVATION,
            text=candidate.text,
            subject=subject,
            source=MemorySource.NOTICED,
            candidate_id=candidate.candidate_id,
        )
    )
