"""All that the features add, sorted by kind."""

from assistant.core.commands.router import Opening
from assistant.core.evidence.source import EvidenceSource
from assistant.core.extension.briefing import BriefingSource, WeekNotes
from assistant.core.extension.feature import Feature, Hook
from assistant.core.extension.knobs import Knob
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.schedule import Schedule
from assistant.core.guardrails.reply_checks import ReplyCheck
from assistant.core.importing.importer import Importer
from assistant.core.jobs.job import Job
from assistant.core.launcher.rows import RowSource
from assistant.core.nudges.trigger import Hold, NudgeTrigger
from assistant.core.senses.activity import Follower
from assistant.core.tools.undo import ChangeLog
from assistant.store.settings import TunedValues


class Additions:
    """A feature is made from the core's services, and those services use what features add.

    So a service is handed its list from here while that is still empty. All are full before the core opens.
    """

    def __init__(self) -> None:
        self.pages: dict[Place, list[Page]] = {place: [] for place in Place}
        self.command_modules: list[str] = []
        self.openings: list[Opening] = []
        self.row_sources: list[RowSource] = []
        self.evidence: dict[str, EvidenceSource] = {}  # by kind
        self.importers: list[Importer] = []
        self.jobs: list[Job] = []
        self.nudges: list[NudgeTrigger] = []
        self.briefings: list[BriefingSource] = []
        self.change_logs: list[ChangeLog] = []
        self.followers: list[Follower] = []
        self.holds: list[Hold] = []
        self.schedules: list[Schedule] = []
        self.knobs: list[Knob] = []
        self.reply_checks: list[ReplyCheck] = []
        self.tuned_values: list[TunedValues] = []
        self.week_notes: list[WeekNotes] = []

    def include(self, feature: Feature) -> None:
        """Puts each thing that the feature adds after those of its kind that are there."""
        for page in feature.pages:
            self.pages[page.place].append(page)
            self.pages[page.place].sort(key=lambda each: each.comes_last)
        if feature.commands:
            self.command_modules.append(feature.commands)
        self.openings += feature.openings
        self.row_sources += feature.rows
        self.evidence |= {source.kind: source for source in feature.evidence}
        self.importers += feature.importers
        self.jobs += feature.jobs
        self.nudges += feature.nudges
        if feature.briefing:
            self.briefings.append(feature.briefing)
        for hook in feature.hooks:
            self._include_hook(hook)

    def _include_hook(self, hook: Hook) -> None:
        match hook:
            case ChangeLog():
                self.change_logs.append(hook)
            case Follower():
                self.followers.append(hook)
            case Hold():
                self.holds.append(hook)
            case Schedule():
                self.schedules.append(hook)
            case Knob():
                self.knobs.append(hook)
            case ReplyCheck():
                self.reply_checks.append(hook)
            case TunedValues():
                self.tuned_values.append(hook)
            case WeekNotes():
                self.week_notes.append(hook)
