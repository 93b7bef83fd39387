"""What a feature adds to the app, as one plain record. A function of the core makes it."""

import pkgutil
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from assistant.base.events import Topic
from assistant.base.setting import Setting
from assistant.core.commands.router import Opening
from assistant.core.control.actions import Action
from assistant.core.extension.briefing import BriefingSource, WeekNotes
from assistant.core.extension.findings import Finding
from assistant.core.extension.knobs import Knob
from assistant.core.guardrails.reply_checks import ReplyCheck
from assistant.core.importing.importer import Importer
from assistant.core.jobs.job import Job
from assistant.core.nudges.preview import PastSamples
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.core.search.items import Citation, Searchable
from assistant.core.senses.attached_files import ReadDocument
from assistant.core.tools.tool import Tool
from assistant.core.tools.undo import LastChange
from assistant.core.turns.consulting import Consult


class Page(Struct, frozen=True):
    id: str
    title: str
    icon: str
    # Given the windows' `Shell`, returns the page's widget. It imports its Qt code when called.
    build: Callable[[Any], Any]
    # Its link waits under More while all these tables are empty.
    tables: tuple[str, ...] = ()


def view(name: str, *arguments: object) -> Callable[[Any], Any]:
    """A `build` that imports "module:class" when it is called, and gives it the shell and `arguments`."""
    return lambda shell: pkgutil.resolve_name(name)(shell, *arguments)


def late(name: str) -> Any:
    """A stand-in for "module:function", which it imports when it is called."""
    return lambda *arguments: pkgutil.resolve_name(name)(*arguments)


@dataclass(frozen=True)
class Feature:
    settings: tuple[Setting[Any], ...] = ()
    pages: tuple[Page, ...] = ()
    # Like a page's `build`, for its cards on the Today page.
    today: tuple[Callable[[Any], Any], ...] = ()
    settings_pages: tuple[Page, ...] = ()
    tools: tuple[Tool, ...] = ()
    commands: str = ""  # the module that has its `COMMANDS`; only the worker imports it
    service: object = None  # what its own commands in `cli` work on
    open: Callable[[], Awaitable[None]] | None = None  # before the settings are loaded
    reload: Mapping[Topic, Callable[[], Awaitable[None]]] = field(
        default_factory=dict
    )  # another process wrote
    watch: Callable[[], Coroutine[Any, Any, None]] | None = None  # runs as long as the tray app
    close: Callable[[], Awaitable[None]] | None = None
    actions: tuple[Action, ...] = ()
    attach: Callable[[Any], None] | None = None  # given the windows' `Shell`, on Qt's thread, at the start
    examine: Callable[[], AsyncIterator[Finding]] | None = None  # its lines in `doctor`
    nudges: tuple[NudgeTrigger, ...] = ()
    jobs: tuple[Job, ...] = ()
    searchable: tuple[Searchable, ...] = ()
    importers: tuple[Importer, ...] = ()
    read_document: ReadDocument | None = None  # for a file that is attached to a question
    # Each reads a fixed opening, with a text of any length after it, before any other command is tried.
    openings: tuple[Opening, ...] = ()
    recall: Callable[[str], Awaitable[list[Citation]]] | None = (
        None  # what a model should know for a question
    )
    consult: Consult | None = None
    briefing: BriefingSource | None = None
    week_notes: WeekNotes | None = None
    reply_checks: tuple[ReplyCheck, ...] = ()
    knobs: tuple[Knob, ...] = ()
    optional_steps: tuple[Page, ...] = ()  # of the first run; each is there only if it is asked for
    last_change: LastChange | None = None  # for a bare "undo", where it changes things without a tool
    past_samples: PastSamples | None = None  # for the preview of nudges
