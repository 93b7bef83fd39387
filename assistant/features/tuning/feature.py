import json

from sqlalchemy import text
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.core.core import Core
from assistant.core.extension.feature import Feature, late, view
from assistant.core.extension.knobs import TUNING
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.jobs.job import Job
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.tuning.trial import FIRST_BATCH
from assistant.store.schema import late_tables
from assistant.store.settings import TunedValues


@late_tables(MEMORY_DATA)
def _import_tables() -> None:
    import assistant.features.tuning.tables  # noqa: F401


def _newest_values(db: Session) -> dict[str, object]:
    """In plain SQL, so that the tables need not be mapped at the start."""
    return dict(
        json.loads(db.scalar(text("SELECT config FROM agent_versions ORDER BY id DESC LIMIT 1")) or "{}")
    )


def feature(core: Core) -> Feature:

    async def due(_: int) -> list[str]:
        if not core.settings.get(TUNING) or core.privacy.is_on:
            return []
        queries = [text(f"SELECT count(*) FROM ({it.history})") for it in core.added.knobs]
        counts = await core.database.read(lambda db: [db.scalars(each).one() for each in queries])
        return [f"{now().astimezone():%Y-%m-%d} {sum(counts) // FIRST_BATCH}"] * (
            max(counts) >= 2 * FIRST_BATCH
        )

    async def run(_: list[str]) -> None:
        await late(f"{__package__}.service:Tuner")(core).run()

    def declare_commands(commands: Commands) -> None:
        from assistant.features.tuning.cli import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("tuning",), declare_commands),
        settings=(TUNING,),
        hooks=(TunedValues(_newest_values),),
        pages=(
            Page(
                "tuning",
                "Self-tuning",
                "gauge",
                view(f"{__package__}.page:TuningPage"),
                ("tuning_trials", "agent_versions"),
                Place.SETTINGS,
            ),
        ),
        jobs=(Job("tuning", "Self-tuning", due, run, runs_once=True),),
    )
