"""What the memory adds to the app."""

from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page
from assistant.core.tools.tool import tools_of
from assistant.features.memory.evidence import Recall
from assistant.features.memory.jobs import PreferenceNoticer
from assistant.features.memory.nudges import Commitments
from assistant.features.memory.openings import read_opening
from assistant.features.memory.service import Memories
from assistant.features.memory.tools import MemoryTools

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell

SHOWN_TABLES = ("memories", "preference_candidates", "soul_narrative")


def feature(core: Core) -> Feature:
    memories = Memories(core.database, core.events, core.eraser, core.worker)
    recall = Recall(core.database, core.search)
    commitments = Commitments(core.database, core.nudges.log)

    def memory_page(shell: "Shell") -> "QWidget":
        from assistant.features.memory.views.page import MemoryPage

        return MemoryPage(shell.bridge, memories)

    return Feature(
        pages=(Page("memory", "Memory", "memory", memory_page, SHOWN_TABLES),),
        tools=tools_of("Memory", MemoryTools(memories, recall, core.events)),
        openings=(read_opening,),
        evidence=(recall.source,),
        jobs=(PreferenceNoticer(core.database, core.events).job,),
        nudges=(commitments.trigger,),
        briefing=commitments.briefing,
        service=memories,
    )
