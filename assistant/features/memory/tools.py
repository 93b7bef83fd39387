"""Remembering and forgetting in a chat."""

from dataclasses import replace
from typing import Annotated, Literal

from assistant.base.clock import date_text, local_time
from assistant.base.errors import Unavailable
from assistant.base.events import Events, Forgetting
from assistant.base.text import listed, one_line
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, offered_with, tool
from assistant.core.tools.tool import about as described
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.evidence import Recall, citation_of
from assistant.features.memory.profile import MEMORIES_LOOKED_AT
from assistant.features.memory.service import ErasedRows, Memories
from assistant.features.memory.tables import Memory, MemoryKind, MemorySource

MOST_LISTED = 8


def _unlisted(memory: Memory) -> Citation:
    """Cites a memory that the answer's own words draw on, without listing it below them."""
    return replace(citation_of(memory), excerpt="")


class MemoryTools:
    """The tools by which a command or a model keeps, shows and erases memories."""

    def __init__(self, memories: Memories, recall: Recall, events: Events) -> None:
        self._memories = memories
        self._recall = recall
        self._forgotten: dict[int, ErasedRows] = {}  # for Undo, and only in memory
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Forgetting():
            self._forgotten.clear()

    @tool(
        Traits(
            "Remember",
            "memory",
            changes=True,
            stores=MEMORY_DATA,
            own_words_only=True,
            cues="remember memorise memorize mind note",
        ),
        lambda _, given: f"Remember · {one_line(given.text, 120)}",
    )
    async def remember(
        self,
        text: Annotated[str, described("One fact, as the user would say it of themselves")],
        kind: Literal["", "profile", "goal", "constraint", "commitment", "observation"] = "",
        replaces: Annotated[
            str,
            described("Words of a remembered fact that no longer holds", max_length=300),
            offered_with("outdated"),
        ] = "",
    ) -> Done:
        """Remember a lasting fact about the user, to keep it in mind in later chats."""
        outdated = await self._memories.named(replaces) if replaces else []
        if len(outdated) > 1:
            outdated = []  # it is not clear which is meant
        chosen_kind = MemoryKind(kind.upper()) if kind else None
        remembered = await self._memories.add(text, MemorySource.TOLD, chosen_kind, outdated)
        if remembered.was_known:
            return Done("I know that already.")
        memory = remembered.memory
        sentences = ["I will remember that."]
        if remembered.superseded:
            quoted = [f"“{older.text}”" for older in remembered.superseded]
            sentences.append(f"It replaces {listed(quoted)}.")
        if memory.due_at:
            sentences.append(f"I will bring it up on {date_text(local_time(memory.due_at).date())}.")
        undo = Call("take_memory_back", {"id": memory.memory_id})
        cited = (_unlisted(memory),) if remembered.superseded else ()
        return Done(" ".join(sentences), undo=undo, cited=cited)

    @tool(
        Traits(
            "Forget",
            "memory",
            changes=True,
            stores=MEMORY_DATA,
            own_words_only=True,
            cues="forget",
        ),
        lambda _, given: f"Forget · {one_line(given.about, 120)}",
    )
    async def forget(
        self, about: Annotated[str, described("Words of the remembered fact", max_length=300)]
    ) -> Done:
        """Erase one remembered fact about the user."""
        named = await self._memories.named(about)
        if len(named) != 1:
            return await self._list_instead_of_forgetting(about, named)
        [memory] = named
        self._forgotten[memory.memory_id] = await self._memories.erase(memory.memory_id)
        undo = Call("restore_memory", {"id": memory.memory_id})
        return Done("Forgotten.", memory.text, undo, names_erased=True)

    async def _list_instead_of_forgetting(self, about: str, named: list[Memory]) -> Done:
        if named:
            reason = f"{len(named)} memories fit"
            cited = [citation_of(memory) for memory in named[:MOST_LISTED]]
        else:
            reason = "No memory has those words"
            cited = await self._recall.fitting(about)
        if not cited:
            raise Unavailable(f"I remember nothing that fits “{one_line(about, 60)}”.")
        text = f"{reason}, so none was forgotten. Name one in its own words."
        return Done(text, failed=True, cited=tuple(cited))

    @tool(Traits("Show memories", "memory", gives=MEMORY_DATA, cues="remember memories"))
    async def list_memories(
        self, about: Annotated[str, described("A topic; empty for all", max_length=300)] = ""
    ) -> Done:
        """Tell what is remembered about the user."""
        if not about:
            return await self._tell_profile()
        cited = await self._recall.fitting(about)
        return Done("You told me:" if cited else "I remember nothing of that.", cited=tuple(cited))

    async def _tell_profile(self) -> Done:
        """Tells the profile, and lists below it those of the newest memories that it leaves out."""
        lines = [f"{part.section}: {part.text}" for part in await self._memories.profile() if part.text]
        newest = await self._memories.current(MEMORIES_LOOKED_AT)
        profile = "\n".join(lines)
        left_out = [memory for memory in newest[:MOST_LISTED] if memory.text not in profile]
        cited = tuple(citation_of(memory) if memory in left_out else _unlisted(memory) for memory in newest)
        if len(newest) > MOST_LISTED:
            lines.append("The Memory page has them all.")
        if lines:
            return Done("\n".join(lines), cited=cited)
        if left_out:
            return Done("You told me:", cited=cited)
        return Done("Nothing yet. Say “remember that…”, and I will.")

    @tool(Traits("Take a memory back", "memory", changes=True, stores=MEMORY_DATA, internal=True))
    async def take_memory_back(self, id: int) -> Done:
        memory = await self._memories.find(id)
        if memory and memory.source is not MemorySource.TOLD:
            raise Unavailable("You have edited that memory since. To erase it, use the Memory page.")
        await self._memories.erase(id, history_too=False)
        return Done("Forgotten.", memory.text if memory else "", names_erased=True)

    @tool(Traits("Bring a memory back", "memory", changes=True, stores=MEMORY_DATA, internal=True))
    async def restore_memory(self, id: int) -> Done:
        rows = self._forgotten.pop(id, None)
        if rows is None:
            raise Unavailable("It was erased, and only the process that did so could bring it back.")
        await self._memories.restore(rows)
        return Done("It is back.")

    @tool(Traits("Mark a commitment as kept", "check", changes=True, stores=MEMORY_DATA, internal=True))
    async def keep_commitment(self, id: int, is_done: bool = True) -> Done:
        await self._memories.mark_done(id, is_done)
        return Done("Marked as done.", undo=Call("keep_commitment", {"id": id, "is_done": not is_done}))
