"""The tools for the volume and the media player."""

from typing import Annotated, Any, Literal

from assistant.base.errors import InvalidInput
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.inference.worker import Worker
from assistant.native.volume import Volume, get_volume, set_volume

# Each action: its name, what is said once it is done, and the action that reverses it.
_MEDIA = {
    "play": ("Play", "Playing.", "pause"),
    "pause": ("Pause", "Paused.", "play"),
    "next": ("Next track", "Skipped to the next track.", "previous"),
    "previous": ("Previous track", "Went back a track.", "next"),
}


def _says_volume(_: object, given: Any) -> str:
    if given.level is not None:
        return f"Volume · {given.level}%"
    if given.change:
        return f"Volume · {'up' if given.change > 0 else 'down'} by {abs(given.change)}%"
    if given.mute is None:
        raise InvalidInput("Give a level, a change or mute.")
    return "Mute" if given.mute else "Unmute"


class Sound:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    @tool(Traits("Set the volume", "volume", changes=True, cues="louder quieter mute unmute"), _says_volume)
    async def set_volume(
        self,
        level: Annotated[int, about("In percent", ge=0, le=100)] | None = None,
        change: Annotated[int, about("In percent; negative is quieter", ge=-100, le=100)] = 0,
        mute: bool | None = None,
    ) -> Done:
        """Set the speakers' volume, make it louder or quieter, or mute it."""
        before = await get_volume()
        percent = (
            level if level is not None else max(0, min(max(100, before.percent), before.percent + change))
        )
        after = Volume(percent, (before.muted and change < 0) if mute is None else mute)
        await set_volume(after)
        undo = Call("restore_volume", {"percent": before.percent, "muted": before.muted})
        return Done("Muted." if after.muted else f"The volume is at {after.percent}%.", undo=undo)

    @tool(Traits("Restore the volume", "volume", changes=True, internal=True))
    async def restore_volume(self, percent: int, muted: bool) -> Done:
        await set_volume(Volume(percent, muted))
        return Done("Restored.")

    @tool(
        Traits("Control the media player", "play", changes=True, cues="pause resume skip"),
        lambda _, given: _MEDIA[given.action][0],
    )
    async def control_media(self, action: Literal["play", "pause", "next", "previous"]) -> Done:
        """Pause or resume the music or video that is playing, or skip to the next or previous track."""
        await self._worker.call("assistant.native.media:control", action=action)
        _, said, reverse = _MEDIA[action]
        return Done(said, undo=Call("control_media", {"action": reverse}))
