"""Reads the values that self-tuning has given to settings."""

import json

from sqlalchemy import text
from sqlalchemy.orm import Session


def newest_values(db: Session) -> dict[str, object]:
    """The newest version's values by key. It is plain SQL, so that no table is mapped at the start."""
    config = db.scalar(text("SELECT config FROM agent_versions ORDER BY id DESC LIMIT 1"))
    return dict(json.loads(config or "{}"))
