"""Bringing what is held in memory up to date, after the stored data has changed beneath it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping

from assistant.base.events import Changed, Events, Topic

Load = Callable[[], Awaitable[None]]


class Reloader:
    """Knows who holds a copy of each topic's data, and has them read it again."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._loads: defaultdict[Topic, list[Load]] = defaultdict(list)

    def add(self, loads: Mapping[Topic, Load]) -> None:
        for topic, load in loads.items():
            self._loads[topic].append(load)

    async def reload(self, topic: Topic) -> None:
        """Reloads one topic and announces it. `Topic.DATA` takes all the others with it."""
        for load in self._loads[topic]:
            await load()
        if topic is Topic.DATA:
            for other in Topic.all():
                if other is not Topic.DATA:
                    await self.reload(other)
        self._events.publish(Changed(topic))

    async def reload_saved(self) -> None:
        """After some of the user's data has come or gone, but none of the set-up.

        `Topic.DATA` would also clear the private chats, which are stored nowhere.
        """
        for topic in Topic.all():
            if not topic.is_set_up:
                await self.reload(topic)
