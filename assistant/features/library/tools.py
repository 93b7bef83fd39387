"""The tools that show today's picks and the action items that wait."""

from assistant.base.clock import now
from assistant.base.events import Events
from assistant.core.tools.tool import Done, Traits, tool
from assistant.features.health.data import LAB_DATA
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.events import ConnectionsRequested
from assistant.features.library.service import Library

NO_PICKS = "Nothing new fits your memories or your wiki today."


class LibraryTools:
    """Answers "what should I read" and "what are my action items", with no model."""

    def __init__(self, library: Library, events: Events) -> None:
        self._library = library
        self._events = events

    @tool(Traits("Connections", "plug", internal=True))
    async def show_connections(self) -> Done:
        self._events.publish(ConnectionsRequested())
        return Done("The connections are in Settings.")

    @tool(Traits("Worth your time", "feed", outside_text=True, gives=LIBRARY_DATA, internal=True))
    async def show_picks(self) -> Done:
        items = await self._library.briefing(now().astimezone(), now())
        headline = items[0].headline if items else None
        if headline is None:
            return Done(NO_PICKS)
        return Done("\n".join(headline.details), categories=headline.also)

    @tool(Traits("Action items", "list", outside_text=True, gives=LIBRARY_DATA, internal=True))
    async def show_action_items(self) -> Done:
        offers = await self._library.actions.waiting()
        lines = "\n".join(f"{offer.words} ({offer.document.title})" for offer in offers)
        has_lab_results = any(offer.document.facts.get("lab_results") for offer in offers)
        categories = frozenset({LAB_DATA} if has_lab_results else ())
        return Done(lines or "No action item is waiting.", categories=categories)
