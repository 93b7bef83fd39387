"""Adds self-tuning to the app. Its tables and its service load only when they are needed."""

from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.knobs import TUNING
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.jobs.job import Job
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.tuning.jobs import TuningJob
from assistant.features.tuning.tuned_values import newest_values
from assistant.store.schema import late_tables
from assistant.store.settings import TunedValues

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.features.tuning.service import Tuner
    from assistant.ui.shell import Shell


@late_tables(MEMORY_DATA)
def _import_tables() -> None:
    import assistant.features.tuning.tables  # noqa: F401


def feature(core: Core) -> Feature:
    def make_tuner() -> "Tuner":
        from assistant.features.tuning.service import Tuner

        return Tuner(core.database, core.settings, core.events, core.added.knobs)

    def tuning_page(shell: "Shell") -> "QWidget":
        from assistant.features.tuning.views.page import TuningPage

        return TuningPage(shell, make_tuner())

    def declare_commands(commands: Commands) -> None:
        from assistant.features.tuning.cli import TuningCommands

        TuningCommands(make_tuner()).declare(commands)

    job = TuningJob(core.database, core.settings, core.privacy, core.added.knobs, make_tuner)
    tables = ("tuning_trials", "agent_versions")
    return Feature(
        terminal=TerminalCommands(("tuning",), declare_commands),
        settings=(TUNING,),
        hooks=(TunedValues(newest_values),),
        pages=(Page("tuning", "Self-tuning", "gauge", tuning_page, tables, Place.SETTINGS),),
        jobs=(Job("tuning", "Self-tuning", job.due, job.run, runs_once=True),),
    )
