from datetime import datetime
from typing import Any

from assistant.base.clock import now
from assistant.core.commands.router import Route
from assistant.core.control.actions import OverlayRequested
from assistant.core.core import Core
from assistant.core.evidence.source import Evidence, EvidenceSource, Inquiry
from assistant.core.extension.briefing import BriefingItem
from assistant.core.extension.feature import Feature, late, view
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool, tools_of
from assistant.features.health.data import LAB_DATA
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.jobs import jobs
from assistant.features.library.openings import asked_of_sources, asks_for_actions, asks_for_picks
from assistant.features.library.service import IN_USE, Library
from assistant.features.library.settings import RANKING, USE_MODEL, WEIGHTS
from assistant.store.schema import late_tables

VIEWS = f"{__package__}.views"
NO_SOURCES = "You have no sources yet. Add some on the Library page."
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

    @tool(Traits("Worth your time", "feed", outside_text=True, gives=LIBRARY_DATA, internal=True))
    async def show_picks(self) -> Done:
        for each in await self.briefing(now().astimezone(), now()):
            assert each.headline
            return Done("\n".join(each.headline.details), categories=each.headline.also)
        return Done(NO_PICKS)

    @tool(Traits("Action items", "list", outside_text=True, gives=LIBRARY_DATA, internal=True))
    async def show_action_items(self) -> Done:
        offers = await self._library.actions.waiting()
        lines = "\n".join(f"{it.words} ({it.document.title})" for it in offers)
        has_results = any(it.document.facts.get("lab_results") for it in offers)
        categories = frozenset({LAB_DATA} if has_results else ())
        return Done(lines or "No action item is waiting.", categories=categories)


@late_tables(LIBRARY_DATA)
def _import_tables() -> None:
    import assistant.features.library.briefs.tables
    import assistant.features.library.tables
    import assistant.features.library.wiki.tables  # noqa: F401


def feature(core: Core) -> Feature:
    picks = Picks(library := Library(core))

    async def offer(inquiry: Inquiry) -> Evidence | None:
        asked = asked_of_sources(inquiry.question)
        if await library.is_in_use():
            from assistant.features.library.answers import fitting

            passages = await fitting(
                core, asked or inquiry.subject, is_asked=bool(asked), has_model=inquiry.has_model
            )
            return Evidence(passages, is_outside_text=True, was_asked_for=bool(asked))
        if asked:
            return Evidence((), is_outside_text=True, was_asked_for=True, nothing=NO_SOURCES)
        return None

    async def note_embedded(items: list[str]) -> None:
        if await library.is_in_use():
            await library.runs.note_embedded(items)

    def look_for_changes(event: object) -> None:
        """What was just written may be what is asked about."""
        if isinstance(event, OverlayRequested) and library.was_in_use:
            core.jobs.wake()

    core.events.subscribe(look_for_changes)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.library.cli.arguments import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("sources", "feeds", "wiki", "briefs"), declare_commands),
        settings=(USE_MODEL, *WEIGHTS),
        hooks=(RANKING,),
        pages=(
            Page("library", "Library", "library", view(f"{VIEWS}.page:LibraryPage", library), IN_USE),
            Page(
                "picks",
                "Worth your time",
                "feed",
                view(f"{VIEWS}.today:TodayPicks", library),
                place=Place.TODAY,
            ),
        ),
        tools=tools_of("Library", picks),
        service=library,
        load={LIBRARY_TOPIC: library.rescreen_if_due},  # as after a restore
        jobs=jobs(core, library),
        evidence=(
            EvidenceSource(
                "source",
                "Source",
                "file",
                _late("answers:passages"),
                _late("views.reader:open_passage"),
                offer=offer,
                on_embedded=note_embedded,
            ),
            EvidenceSource(
                "wiki",
                "Wiki",
                "graph",
                _late("answers:pages"),
                lambda shell, page: shell.open_page("library", page),
            ),
        ),
        importers=(library.importer(),),
        openings=(_read_opening,),
        briefing=picks.briefing,
    )
