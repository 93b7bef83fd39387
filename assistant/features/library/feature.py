from datetime import datetime
from typing import Any

from assistant.base.clock import now
from assistant.base.events import Topic
from assistant.base.values import Category
from assistant.core.commands.router import Route
from assistant.core.control.actions import OverlayRequested
from assistant.core.core import Core
from assistant.core.extension.briefing import BriefingItem
from assistant.core.extension.feature import Feature, Page, late, view
from assistant.core.search.items import Searchable
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool, tools_of
from assistant.core.turns.consulting import Consulted
from assistant.features.library.jobs import jobs
from assistant.features.library.openings import asked_of_sources, asks_for_actions, asks_for_picks
from assistant.features.library.service import IN_USE, Library
from assistant.features.library.settings import RANKING, USE_MODEL, WEIGHTS

VIEWS = f"{__package__}.views"
NO_PICKS = "Nothing new fits your memories or your wiki today."


def _late(name: str) -> Any:
    return late(f"{__package__}.{name}")


def _read_opening(text: str) -> Call | Route | None:
    """A question to the sources is no command, whatever it sounds like."""
    if asks_for_actions(text):
        return Call("show_action_items")
    return Call("show_picks") if asks_for_picks(text) else Route() if asked_of_sources(text) else None


class Picks:
    def __init__(self, library: Library) -> None:
        self._library = library

    async def briefing(self, start: datetime, _: datetime) -> list[BriefingItem]:
        return await self._library.briefs.briefing(start) if await self._library.is_in_use() else []

    @tool(Traits("Worth your time", "feed", outside_text=True, gives=Category.LIBRARY, internal=True))
    async def show_picks(self) -> Done:
        for each in await self.briefing(now().astimezone(), now()):
            assert each.headline
            return Done("\n".join(each.headline.details), categories=each.headline.also)
        return Done(NO_PICKS)

    @tool(Traits("Action items", "list", outside_text=True, gives=Category.LIBRARY, internal=True))
    async def show_action_items(self) -> Done:
        offers = await self._library.actions.waiting()
        lines = "\n".join(f"{it.words} ({it.document.title})" for it in offers)
        has_results = any(it.document.facts.get("lab_results") for it in offers)
        categories = frozenset({Category.LABS} if has_results else ())
        return Done(lines or "No action item is waiting.", categories=categories)


def feature(core: Core) -> Feature:
    picks = Picks(library := Library(core))

    async def consult(question: str, with_the_last: str) -> Consulted | None:
        asked = asked_of_sources(question)
        if not await library.is_in_use():
            return (
                Consulted([], True, "You have no sources yet. Add some on the Library page.")
                if asked
                else None
            )
        from assistant.features.library.answers import fitting

        return Consulted(await fitting(core, asked or with_the_last, is_asked=bool(asked)), bool(asked))

    def look_for_changes(event: object) -> None:
        """What was just written may be what is asked about."""
        if isinstance(event, OverlayRequested) and library.was_in_use:
            core.jobs.wake()

    core.events.subscribe(look_for_changes)
    return Feature(
        settings=(USE_MODEL, *WEIGHTS),
        knobs=(RANKING,),
        pages=(Page("library", "Library", "library", view(f"{VIEWS}.page:LibraryPage", library), IN_USE),),
        today=(view(f"{VIEWS}.today:TodayPicks", library),),
        tools=tools_of("Library", picks),
        service=library,
        open=library.rescreen_if_due,
        reload={Topic.LIBRARY: library.rescreen_if_due},  # as after a restore
        jobs=jobs(core, library),
        searchable=(
            Searchable(
                "source", "Source", "file", _late("answers:passages"), _late("views.reader:open_passage")
            ),
            Searchable(
                "wiki",
                "Wiki",
                "graph",
                _late("answers:pages"),
                lambda shell, page: shell.open_page("library", page),
            ),
        ),
        importers=(library.importer(),),
        read_document=library.read_document,
        openings=(_read_opening,),
        consult=consult,
        briefing=picks.briefing,
    )
