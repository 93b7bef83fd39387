"""Wires the library into the app. Its parts, tables and views are imported only when they are first used."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from assistant.base.events import Topic
from assistant.core.core import Core
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.tools.tool import tools_of
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.events import CONNECTIONS_PAGE, LIBRARY_TOPIC, ConnectionsRequested
from assistant.features.library.jobs import LibraryJobs
from assistant.features.library.openings import CALLED, read_opening
from assistant.features.library.service import IN_USE, Library, PartBuilders
from assistant.features.library.settings import ADDRESSES, FRESHNESS_WEIGHT, RANKING, USE_MODEL, VOICES_WEIGHT
from assistant.features.library.tools import LibraryTools
from assistant.store.schema import late_tables

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.features.library.actions import ActionItems
    from assistant.features.library.briefs.service import Briefs
    from assistant.features.library.connections.service import Connections
    from assistant.features.library.feeds import Feeds
    from assistant.features.library.originals import Originals
    from assistant.features.library.runs import Runs
    from assistant.features.library.sources import Sources
    from assistant.features.library.wiki.polish import Polisher
    from assistant.features.library.wiki.study import Studier
    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    library = Library(core.database, core.events, core.new_worker, core.upgrade_notes, _part_builders(core))
    jobs = LibraryJobs(library, core.database, core.privacy, core.search, core.helper_models, core.jobs.wake)
    core.events.subscribe(jobs.wake_for_overlay)
    return Feature(
        service=library,
        settings=(USE_MODEL, VOICES_WEIGHT, FRESHNESS_WEIGHT, *ADDRESSES.values()),
        pages=_pages(core, library),
        terminal=TerminalCommands(
            ("sources", "feeds", "wiki", "briefs"), partial(_declare_commands, core, library)
        ),
        tools=tools_of("Library", LibraryTools(library, core.events)),
        openings=(read_opening,),
        evidence=_evidence(library),
        importers=(library.importer(),),
        jobs=jobs.in_order(),
        briefing=library.briefing,
        hooks=(RANKING,),
        examine=library.examine,
        attach=_attach,
        load={
            LIBRARY_TOPIC: library.rescreen_if_due,  # also after a restore
            Topic.DATA: library.connected.drop_erased_keys,
        },
    )


def _attach(shell: "Shell") -> None:
    def on_event(event: object) -> None:
        if isinstance(event, ConnectionsRequested):
            shell.open_settings(CONNECTIONS_PAGE)

    shell.bridge.announced.connect(on_event)


@late_tables(LIBRARY_DATA)
def _import_tables() -> None:
    import assistant.features.library.briefs.tables
    import assistant.features.library.tables
    import assistant.features.library.wiki.tables  # noqa: F401


def _part_builders(core: Core) -> PartBuilders:
    def sources(runs: "Runs") -> "Sources":
        from assistant.features.library.sources import Sources

        return Sources(core.database, core.events, core.search, core.paths.home / "library.lock", runs)

    def feeds(runs: "Runs") -> "Feeds":
        from assistant.features.library.feeds import Feeds

        return Feeds(core.database, core.events, core.network, core.background_worker, runs)

    def studier(runs: "Runs") -> "Studier":
        from assistant.features.library.wiki.study import Studier

        return Studier(core.database, core.background_worker, runs)

    def polisher(runs: "Runs") -> "Polisher":
        from assistant.features.library.wiki.polish import Polisher

        return Polisher(core.database, core.settings, core.llm, core.background_model, core.guardrails, runs)

    def briefs(runs: "Runs") -> "Briefs":
        from assistant.features.library.briefs.making import BriefMaker
        from assistant.features.library.briefs.screening import Screening
        from assistant.features.library.briefs.service import Briefs
        from assistant.features.library.briefs.writing import BriefWriter

        screening = Screening(core.guardrails, core.llm, core.background_model)
        maker = BriefMaker(core.database, core.settings, core.search, core.background_worker, screening, runs)
        writer = BriefWriter(
            core.database, core.settings, core.llm, core.background_model, core.guardrails, runs
        )
        return Briefs(core.database, core.events, core.privacy, screening, maker, writer)

    def actions() -> "ActionItems":
        from assistant.features.library.actions import ActionItems

        return ActionItems(core.database, core.events, core.orchestrator)

    def originals() -> "Originals":
        from assistant.features.library.originals import Originals

        return Originals(core.database, core.network)

    def connections() -> "Connections":
        from assistant.features.library.connections.service import Connections

        return Connections(
            core.database,
            core.events,
            core.settings,
            core.network,
            core.secrets,
            core.search,
            core.background_worker,
            core.paths.home,
        )

    return PartBuilders(sources, feeds, studier, polisher, briefs, actions, originals, connections)


def _pages(core: Core, library: Library) -> tuple[Page, ...]:
    def library_page(shell: "Shell") -> "QWidget":
        from assistant.features.library.views.page import LibraryPage

        return LibraryPage(shell, library, core.jobs.wake)

    def picks_card(shell: "Shell") -> "QWidget":
        from assistant.features.library.views.today import TodayPicks

        return TodayPicks(shell, library)

    def connections_page(shell: "Shell") -> "QWidget":
        from assistant.features.library.views.connections import ConnectionsPage

        return ConnectionsPage(shell, library)

    return (
        Page("connections", CONNECTIONS_PAGE, "plug", connections_page, place=Place.SETTINGS),
        Page("library", "Library", "library", library_page, IN_USE),
        Page("picks", "Worth your time", "feed", picks_card, place=Place.TODAY),
    )


def _evidence(library: Library) -> tuple[EvidenceSource, ...]:
    def load_passages(db: Session, ids: Sequence[int]) -> Mapping[int, Item]:
        from assistant.features.library.evidence import passage_items

        return passage_items(db, ids)

    def load_pages(db: Session, ids: Sequence[int]) -> Mapping[int, Item]:
        from assistant.features.library.evidence import page_items

        return page_items(db, ids)

    def tags_of_passages(db: Session, above_id: int) -> Iterable[tuple[int, str]]:
        from assistant.features.library.evidence import passage_tags

        return passage_tags(db, above_id)

    def show_passage(shell: "Shell", passage_id: int) -> None:
        from assistant.features.library.views.passage_window import open_passage

        open_passage(shell, library.originals, passage_id)

    def show_page(shell: "Shell", page_id: int) -> None:
        shell.open_page("library", page_id)

    return (
        EvidenceSource(
            "source",
            "Source",
            "file",
            load_passages,
            show_passage,
            called=CALLED,
            tags=tags_of_passages,
            on_embedded=library.note_embedded,
        ),
        EvidenceSource("wiki", "Wiki", "graph", load_pages, show_page, called=CALLED),
    )


def _declare_commands(core: Core, library: Library, commands: Commands) -> None:
    from assistant.features.library.cli.briefs import BriefCommands
    from assistant.features.library.cli.sources import FeedCommands, SourceCommands
    from assistant.features.library.cli.wiki import WikiCommands

    SourceCommands(library, core.imports).declare(commands)
    FeedCommands(library).declare(commands)
    WikiCommands(library, core.jobs).declare(commands)
    BriefCommands(library).declare(commands)
