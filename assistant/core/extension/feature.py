"""What a feature adds to the app, as one plain record. Its `feature.py` makes it from the core."""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from typing import Any

from msgspec import Struct

from assistant.base.events import Topic
from assistant.base.setting import Setting
from assistant.core.commands.router import Opening
from assistant.core.control.actions import Action
from assistant.core.evidence.source import EvidenceSource
from assistant.core.extension.briefing import BriefingSource, WeekNotes
from assistant.core.extension.findings import Finding
from assistant.core.extension.knobs import Knob
from assistant.core.extension.pages import Page
from assistant.core.extension.schedule import Schedule
from assistant.core.extension.terminal import Request, TerminalCommands
from assistant.core.guardrails.reply_checks import ReplyCheck
from assistant.core.importing.importer import Importer
from assistant.core.jobs.job import Job
from assistant.core.launcher.rows import RowSource
from assistant.core.nudges.trigger import Hold, NudgeTrigger
from assistant.core.senses.activity import Follower
from assistant.core.tools.tool import Tool
from assistant.core.tools.undo import ChangeLog
from assistant.store.settings import TunedValues

# The rarer things that a feature can add. Each type says what it is for.
Hook = ChangeLog | Follower | Hold | Knob | ReplyCheck | Schedule | TunedValues | WeekNotes


class Feature(Struct, frozen=True, kw_only=True):
    """All that one feature adds. Every field is optional."""

    # What the user can do and see.
    settings: tuple[Setting[Any], ...] = ()
    pages: tuple[Page, ...] = ()
    actions: tuple[Action, ...] = ()  # each has a hotkey
    terminal: TerminalCommands | None = None
    tools: tuple[Tool, ...] = ()
    commands: str = ""  # the module with its instant `COMMANDS`, which only the worker process imports
    openings: tuple[Opening, ...] = ()  # each reads a fixed opening, before any other command is tried
    rows: tuple[RowSource, ...] = ()  # below the overlay's box
    requests: Mapping[str, Request] = {}  # what its commands may ask of the tray app, by name

    # What it offers to the core and to other features.
    evidence: tuple[EvidenceSource, ...] = ()
    importers: tuple[Importer, ...] = ()
    jobs: tuple[Job, ...] = ()
    nudges: tuple[NudgeTrigger, ...] = ()
    briefing: BriefingSource | None = None
    examine: Callable[[], AsyncIterator[Finding]] | None = None  # its lines in `doctor`
    hooks: tuple[Hook, ...] = ()
    service: object = None  # what `Core.service` gives to another feature, or to a test

    # Its life.
    # Each is called before the settings are loaded, and again when another process has changed its topic.
    load: Mapping[Topic, Callable[[], Awaitable[None]]] = {}
    attach: Callable[[Any], None] | None = None  # given the windows' `Shell`, on Qt's thread, at the start
    watch: Callable[[], Coroutine[Any, Any, None]] | None = None  # runs as long as the tray app
    close: Callable[[], Awaitable[None]] | None = None
