"""Queries for the stored memories, which other features may use too."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.features.memory.tables import Memory

CURRENT = select(Memory).filter_by(superseded_by=None)  # those that no newer one has replaced


def predecessors_of(db: Session, memory: Memory) -> list[Memory]:
    """The memories that this one replaced, directly or through others, the newest first."""
    predecessors: list[Memory] = []
    waiting = [memory]
    while waiting:
        successor = waiting.pop(0)
        replaced = db.scalars(select(Memory).filter_by(superseded_by=successor.memory_id)).all()
        predecessors += replaced
        waiting += replaced
    return predecessors
