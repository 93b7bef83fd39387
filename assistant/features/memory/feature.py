from functools import partial

from assistant.core.core import Core
from assistant.core.extension.feature import Feature, Page, view
from assistant.core.tools.tool import tools_of
from assistant.features.memory import preferences
from assistant.features.memory.commitments import Commitments
from assistant.features.memory.memories import Memories
from assistant.features.memory.openings import read_opening
from assistant.features.memory.recall import MEMORIES, recall
from assistant.features.memory.tools import MemoryTools


def feature(core: Core) -> Feature:
    memories, commitments = Memories(core), Commitments(core.database, lambda: core.nudges.log.rows)

    return Feature(
        pages=(
            Page(
                "memory",
                "Memory",
                "memory",
                view(f"{__package__}.page:MemoryPage", memories),
                ("memories", "preference_candidates", "soul_narrative"),
            ),
        ),
        tools=tools_of("Memory", MemoryTools(core, memories)),
        service=memories,
        nudges=(commitments.trigger,),
        jobs=(preferences.job(core.database, core.events),),
        searchable=(MEMORIES,),
        openings=(read_opening,),
        recall=partial(recall, core),
        briefing=commitments.briefing,
    )
