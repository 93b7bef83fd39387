"""What the popups' buttons and the user's own words call. No model is told of these."""

from assistant.base.events import Events
from assistant.core.tools.tool import Done, Traits, tool
from assistant.features.meetings.events import MeetingRequested
from assistant.features.meetings.service import Meetings

OPENING_SECONDS = 30


class MeetingTools:
    """Begins, ends and shows a meeting's notes."""

    def __init__(self, meetings: Meetings, events: Events) -> None:
        self._meetings = meetings
        self._events = events

    @tool(
        Traits(
            "Take meeting notes", "microphone", internal=True, needs_tray_app=True, seconds=OPENING_SECONDS
        )
    )
    async def take_meeting_notes(self) -> Done:
        await self._meetings.set_off()
        return Done("Taking notes." if self._meetings.taking else "The notes begin once you have agreed.")

    @tool(Traits("Stop the meeting notes", "stop", internal=True, needs_tray_app=True))
    async def stop_meeting_notes(self) -> Done:
        await self._meetings.stop()
        return Done("Stopped. The note is under Meetings.")

    @tool(Traits("Show a meeting", "microphone", internal=True, needs_tray_app=True))
    async def show_meeting(self, meeting_id: int) -> Done:
        self._events.publish(MeetingRequested(meeting_id))
        return Done("It is under Meetings.")
