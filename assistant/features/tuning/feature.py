import json

from sqlalchemy import text
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.values import Category
from assistant.core.core import Core
from assistant.core.extension.feature import Feature, Page, late, view
from assistant.core.extension.knobs import TUNING
from assistant.core.jobs.job import Job
from assistant.features.tuning.trial import FIRST_BATCH
from assistant.store.schema import LATE_TABLES

LATE_TABLES[f"{__package__}.tables"] = (Category.MEMORY,)


def _newest_values(db: Session) -> dict[str, object]:
    """In plain SQL, so that the tables need not be mapped at the start."""
    return dict(
        json.loads(db.scalar(text("SELECT config FROM agent_versions ORDER BY id DESC LIMIT 1")) or "{}")
    )


def feature(core: Core) -> Feature:
    core.settings.load_tuned = _newest_values

    async def due(_: int) -> list[str]:
        if not core.settings.get(TUNING) or core.privacy.is_on:
            return []
        queries = [
            text(f"SELECT count(*) FROM ({it.history})") for each in core.features for it in each.knobs
        ]
        counts = await core.database.read(lambda db: [db.scalars(each).one() for each in queries])
        return [f"{now().astimezone():%Y-%m-%d} {sum(counts) // FIRST_BATCH}"] * (
            max(counts) >= 2 * FIRST_BATCH
        )

    async def run(_: list[str]) -> None:
        await late(f"{__package__}.service:Tuner")(core).run()

    return Feature(
        settings=(TUNING,),
        settings_pages=(
            Page(
                "tuning",
                "Self-tuning",
                "gauge",
                view(f"{__package__}.page:TuningPage"),
                ("tuning_trials", "agent_versions"),
            ),
        ),
        jobs=(Job("tuning", "Self-tuning", due, run, runs_once=True),),
    )
