from msgspec.structs import replace

from assistant.core.core import Core
from assistant.core.evidence.source import Evidence, Inquiry
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page
from assistant.core.tools.tool import tools_of
from assistant.features.memory import preferences
from assistant.features.memory.commitments import Commitments
from assistant.features.memory.memories import Memories
from assistant.features.memory.openings import read_opening
from assistant.features.memory.recall import MEMORIES, recall
from assistant.features.memory.tools import MemoryTools


def feature(core: Core) -> Feature:
    memories, commitments = Memories(core), Commitments(core.database, lambda: core.nudges.log.rows)

    async def offer(inquiry: Inquiry) -> Evidence:
        return Evidence(await recall(core, inquiry.subject))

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
        evidence=(replace(MEMORIES, offer=offer),),
        openings=(read_opening,),
        briefing=commitments.briefing,
    )
