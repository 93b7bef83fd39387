"""Remembering and forgetting in a chat."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from assistant.base.clock import date_text
from assistant.base.errors import Unavailable
from assistant.base.events import Forgetting
from assistant.base.text import listed, one_line
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.core.tools.tool import about as described
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.memories import Memories
from assistant.features.memory.profile import LOOKED_AT, profile_of
from assistant.features.memory.recall import citation_of, recall
from assistant.features.memory.tables import Kind, Memory, Source

if TYPE_CHECKING:
    from assistant.core.core import Core

LISTED = 8


def _unlisted(memory: Memory) -> Citation:
    return replace(citation_of(memory), excerpt="")


class MemoryTools:
    def __init__(self, core: "Core", memories: Memories) -> None:
        self._core, self._memories = core, memories
        self._forgotten: dict[int, list[dict[str, Any]]] = {}  # for Undo, and only in memory
        core.events.subscribe(lambda event: self._forgotten.clear() if event == Forgetting() else None)

    @tool(
        Traits(
            "Remember",
            "memory",
            changes=True,
            stores=MEMORY_DATA,
            own_words_only=True,
            cues="remember memorise memorize",
        ),
        lambda _, given: f"Remember · {one_line(given.text, 120)}",
    )
    async def remember(
        self,
        text: Annotated[str, described("One fact, as the user would say it of themselves")],
        kind: Literal["", "profile", "goal", "constraint", "commitment", "observation"] = "",
        replaces: Annotated[
            str, described("Words of a remembered fact that no longer holds", max_length=300)
        ] = "",
    ) -> Done:
        """Keep a lasting fact about the user for later chats."""
        outdated = await self._memories.named(replaces) if replaces else []
        chosen = Kind(kind.upper()) if kind else None
        memory, older = await self._memories.add(
            text, Source.TOLD, chosen, outdated if len(outdated) == 1 else ()
        )
        if older is None:
            return Done("I know that already.")
        said = ["I will remember that."]
        said += [f"It replaces {listed([f'“{each.text}”' for each in older])}."] if older else []
        said += (
            [f"I will bring it up on {date_text(memory.due_at.astimezone().date())}."]
            if memory.due_at
            else []
        )
        undo = Call("take_memory_back", {"id": memory.memory_id})
        return Done(" ".join(said), undo=undo, cited=(_unlisted(memory),) if older else ())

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
        if len(found := await self._memories.named(about)) != 1:
            if not (near := list(map(citation_of, found[:LISTED])) or await recall(self._core, about)):
                raise Unavailable(f"I remember nothing that fits “{one_line(about, 60)}”.")
            said = f"{len(found)} memories fit" if found else "No memory has those words"
            return Done(
                f"{said}, so none was forgotten. Name one in its own words.", failed=True, cited=tuple(near)
            )
        key = found[0].memory_id
        self._forgotten[key] = await self._memories.erase(key)
        return Done("Forgotten.", found[0].text, Call("restore_memory", {"id": key}), names_erased=True)

    @tool(Traits("Show memories", "memory", gives=MEMORY_DATA, cues="remember memories"))
    async def list_memories(
        self, about: Annotated[str, described("A topic; empty for all", max_length=300)] = ""
    ) -> Done:
        """Tell what is remembered about the user."""
        if about:
            cited = await recall(self._core, about)
            return Done("You told me:" if cited else "I remember nothing of that.", cited=tuple(cited))
        parts = [f"{it.section}: {it.text}" for it in await self._core.database.read(profile_of) if it.text]
        newest = await self._memories.current(LOOKED_AT)
        more = ["The Memory page has them all."] * (len(newest) > LISTED)
        left_out = [each for each in newest[:LISTED] if not any(each.text in it for it in parts)]
        cited = [citation_of(each) if each in left_out else _unlisted(each) for each in newest]
        empty = "You told me:" if left_out else "Nothing yet. Say “remember that…”, and I will."
        return Done("\n".join([*parts, *more]) or empty, cited=tuple(cited))

    @tool(Traits("Take a memory back", "memory", changes=True, stores=MEMORY_DATA, internal=True))
    async def take_memory_back(self, id: int) -> Done:
        memory = await self._memories.find(id)
        if memory and memory.source is not Source.TOLD:
            raise Unavailable("You have edited that memory since. To erase it, use the Memory page.")
        await self._memories.erase(id, history_too=False)
        return Done("Forgotten.", memory.text if memory else "", names_erased=True)

    @tool(Traits("Bring a memory back", "memory", changes=True, stores=MEMORY_DATA, internal=True))
    async def restore_memory(self, id: int) -> Done:
        if (rows := self._forgotten.pop(id, None)) is None:
            raise Unavailable("It was erased, and only the process that did so could bring it back.")
        await self._memories.restore(rows)
        return Done("It is back.")

    @tool(Traits("Mark a commitment as kept", "check", changes=True, stores=MEMORY_DATA, internal=True))
    async def keep_commitment(self, id: int, is_done: bool = True) -> Done:
        await self._memories.mark_done(id, is_done)
        return Done("Marked as done.", undo=Call("keep_commitment", {"id": id, "is_done": not is_done}))
