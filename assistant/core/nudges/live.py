"""Runs the nudge engine on the real desktop: it follows the samples, and puts up one nudge at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from msgspec import Struct

from assistant.base.clock import local_time
from assistant.base.events import Events, Forgetting
from assistant.base.tasks import Tasks
from assistant.base.values import Breakpoint, NudgeOutcome
from assistant.core.control.actions import OverlayRequested
from assistant.core.errors import ErrorHandler
from assistant.core.nudges.arbiter import Arbiter, Nudge
from assistant.core.nudges.calls import looks_like_call
from assistant.core.nudges.learning import part_of_day, rest_ends
from assistant.core.nudges.log import NudgeLog
from assistant.core.nudges.preview import DayPreview, preview
from assistant.core.nudges.recent import Recent
from assistant.core.nudges.settings import ENABLED
from assistant.core.nudges.situation import LULL, Situation
from assistant.core.nudges.trigger import Hold, NudgeTrigger
from assistant.core.senses.activity import Activity, Follower, Sample
from assistant.core.senses.emotion.store import EmotionSignalStore
from assistant.core.settings import SETUP_DONE
from assistant.privacy.attention import Attention
from assistant.privacy.manager import EXCLUDED_APPS, EXCLUDED_TITLES, PrivacyManager
from assistant.privacy.screen import SCREEN_CAPTURE
from assistant.privacy.sensors import ACTIVE_APP, IDLE_TIME, WINDOW_TITLE, Sensors
from assistant.store.database import Database
from assistant.store.settings import SettingChanged, SettingsManager

# How long to wait before the desktop is asked again whether it may be disturbed.
FIRST_WAIT = timedelta(seconds=4)
LONGEST_WAIT = timedelta(minutes=2)
WAIT_AFTER_FAULT = timedelta(minutes=30)
WORDS_KEPT = timedelta(days=1)
# When one of these is switched off, what was gathered with it is dropped.
CONSENTS = (ENABLED, IDLE_TIME, ACTIVE_APP, WINDOW_TITLE, SCREEN_CAPTURE)
SAME_LULL = timedelta(seconds=LULL - 1)  # triggers read the database, so they are not asked at each sample
HEEDED_WITHIN = timedelta(minutes=10)


class NudgeShown(Struct, frozen=True):
    """A nudge's popup is to go up. `id` is that of its row in the log."""

    id: int
    nudge: Nudge


class NudgeClosed(Struct, frozen=True):
    """A nudge's popup is to come down."""

    id: int


class SamplesDropped(Struct, frozen=True):
    """The samples were dropped, so what a trigger has gathered by itself must go too."""


class Nudges:
    """Asks the arbiter at each pause, shows what it chooses, and logs what came of a nudge with no answer."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        privacy: PrivacyManager,
        sensors: Sensors,
        activity: Activity,
        emotions: EmotionSignalStore,
        events: Events,
        errors: ErrorHandler,
        is_turn_running: Callable[[], bool],
        overlay_is_open: Callable[[], Awaitable[bool]],
        triggers: Sequence[NudgeTrigger],
        holds: Sequence[Hold],
    ) -> None:
        self._get = settings.get
        self._sensors = sensors
        self._activity = activity
        self._emotions = emotions
        self._events = events
        self._errors = errors
        self._is_turn_running = is_turn_running
        self.triggers = triggers
        self.log = NudgeLog(database, events)
        self.situation = Situation()
        self.recent = Recent()
        self._arbiter = Arbiter(self.triggers, self._get, self.situation, holds)
        self._attention = Attention(privacy)
        self.showing: NudgeShown | None = None
        self.shown: dict[int, Nudge] = {}  # of the last day, with the words that are not stored
        self.overlay_is_open = overlay_is_open
        self._sampled = asyncio.Event()
        self._saving = Tasks()
        self._wait = FIRST_WAIT
        self._waits_until = timedelta()  # in watched time
        self._worked_on = False  # while the nudge showed
        self._may_be_heeded: NudgeShown | None = None
        self.follower = Follower(self.observe, self._is_on, wants_titles=partial(self._get, WINDOW_TITLE))
        events.subscribe(self._on_event)

    def _is_on(self) -> bool:
        """Nudges wait until the first run is over, since that offers them."""
        return all(self._get(switch) for switch in (ENABLED, IDLE_TIME, SETUP_DONE))

    async def preview(self, day: date) -> DayPreview:
        """Works out what that day would have shown, with today's settings."""
        return await preview(day, self.recent, self._activity.followers, self.triggers, self._get)

    def trigger_named(self, name: str) -> NudgeTrigger | None:
        return next((trigger for trigger in self.triggers if trigger.name == name), None)

    def observe(self, sample: Sample) -> None:
        """Takes in a sample, and wakes `watch` if there may be something to decide."""
        reading = self._emotions.reading
        sample = replace(
            sample,
            time=local_time(sample.time),
            app=sample.app if self._get(ACTIVE_APP) else None,
            emotion=reading.state if reading else None,
            in_call=looks_like_call(sample.app, sample.title),
        )
        self.situation.observe(sample)
        self.recent.observe(sample)
        for trigger in self.triggers:
            if trigger.observe:
                trigger.observe(self.situation)
        if self.showing:
            last_input = sample.time - timedelta(seconds=sample.idle_seconds)
            if not sample.is_blind and last_input > self.showing.nudge.time:
                self._worked_on = True
            self._withdraw_if_held()
        self._note_leaving()
        if self.situation.breakpoint or self.showing:
            self._sampled.set()

    def _note_leaving(self) -> None:
        """Logs a nudge as heeded if the user left the machine soon after it, without answering."""
        shown = self._may_be_heeded
        if shown is None:
            return
        left = self.situation.away_since
        if left is None and self.situation.last_break:
            left = self.situation.last_break.start
        if left is None or left <= shown.nudge.time:
            return
        self._may_be_heeded = None
        row = self.log.find(shown.id)
        if row and row.is_unanswered and left - shown.nudge.time <= HEEDED_WITHIN:
            self._saving.start(self.log.record_unasked(shown.id, NudgeOutcome.HEEDED))

    async def watch(self) -> None:
        """Decides after each sample that may matter, until it is cancelled."""
        await self.log.load()
        while True:
            await self._sampled.wait()
            self._sampled.clear()
            try:
                await self._consider()
            except Exception as error:  # one faulty trigger must not end the watch
                self._errors.report(error, "Nudges")
                self._rest_for(WAIT_AFTER_FAULT)

    def _rest_for(self, wait: timedelta) -> None:
        self._waits_until = self.situation.watched + wait

    async def _consider(self) -> None:
        if self.situation.watched < self._waits_until:
            return
        if self.showing:
            await self._withdraw_if_claimed(self.showing)
        else:
            await self._show_if_due()

    async def _withdraw_if_claimed(self, showing: NudgeShown) -> None:
        self._rest_for(FIRST_WAIT)
        is_claimed = await self._attention.claimed_by()
        if is_claimed and self.showing is showing:
            self._end_unanswered(NudgeOutcome.UNSEEN)

    async def _show_if_due(self) -> None:
        if not await self._arbiter.choose(self.log.rows):
            if self.situation.breakpoint is Breakpoint.LULL:
                self._rest_for(SAME_LULL)
            return
        if await self._is_user_occupied():
            self._rest_for(self._wait)
            self._wait = min(self._wait * 2, LONGEST_WAIT)
            return
        self._wait = FIRST_WAIT
        # Asking the desktop took time, so the choice is made again, on the log as it is now.
        await self.log.load()
        if nudge := await self._arbiter.choose(self.log.rows):
            await self._show(nudge)

    async def _show(self, nudge: Nudge) -> None:
        """Logs the nudge and then shows it: what cannot be counted is not shown."""
        nudge_id = await self.log.add(nudge.as_row())
        self._activity.sample_now()  # the user may have gone on meanwhile
        if self._arbiter.hold() or not self.situation.breakpoint:
            await self.log.remove(nudge_id)
            return
        self._arbiter.note_shown(nudge)
        self._keep_words(nudge_id, nudge)
        self.showing = NudgeShown(nudge_id, nudge)
        self._worked_on = False
        self._rest_for(FIRST_WAIT)
        can_be_heeded = nudge.trigger.heeded_by_leaving and not nudge.is_question
        self._may_be_heeded = self.showing if can_be_heeded else None
        self._events.publish(self.showing)
        if nudge.proposal.on_shown and not nudge.is_question:
            await nudge.proposal.on_shown()

    def _keep_words(self, nudge_id: int, nudge: Nudge) -> None:
        kept = {
            key: earlier for key, earlier in self.shown.items() if abs(nudge.time - earlier.time) < WORDS_KEPT
        }
        self.shown = kept | {nudge_id: nudge}

    async def _is_user_occupied(self) -> bool:
        """Whether something that no sample shows has the user's attention, such as the assistant itself."""
        if self._is_turn_running() or await self.overlay_is_open():
            return True
        return bool(await self._attention.claimed_by())

    def could_show(self, trigger: NudgeTrigger) -> bool:
        """Whether a nudge of this trigger stands a chance now, so that costly evidence is worth gathering."""
        now = self.situation.time
        earlier = [row for row in self.log.rows if row.trigger == trigger.name]
        if earlier and abs(now - earlier[-1].shown_at) < trigger.spacing:
            return False
        if self._arbiter.hold() or not self._arbiter.has_room_for(trigger, self.log.rows):
            return False
        return rest_ends(earlier, now, part_of_day(now)) is None

    async def why_silent(self) -> str:
        """Says why no nudge can show now. The text is empty if only a reason and a pause are missing."""
        if not self._sensors.tells_pauses():
            return "this desktop does not tell when you pause"
        await self.log.load()
        reason = self._arbiter.hold() or self._arbiter.limit(self.log.rows)
        return reason or await self._attention.claimed_by()

    def close_popup(self, nudge_id: int) -> None:
        if self.showing and self.showing.id == nudge_id:
            self.showing = None
            self._events.publish(NudgeClosed(nudge_id))

    def note_answer(self, nudge_id: int, outcome: NudgeOutcome) -> None:
        """Tells the arbiter how a nudge was answered."""
        if nudge := self.shown.get(nudge_id):
            self._arbiter.note_answer(nudge, outcome)

    def faded(self, nudge_id: int) -> None:
        """Ends a nudge whose popup timed out. It counts as ignored only if the user worked on meanwhile."""
        if self.showing and self.showing.id == nudge_id:
            self._activity.sample_now()
            self._end_unanswered(NudgeOutcome.IGNORED if self._worked_on else NudgeOutcome.UNSEEN)

    def _withdraw_if_held(self) -> None:
        is_held = self._arbiter.hold() or self.situation.sample.is_blind
        if self.showing and (is_held or not self._get(self.showing.nudge.trigger.switch)):
            self._end_unanswered(NudgeOutcome.UNSEEN)

    def _end_unanswered(self, outcome: NudgeOutcome) -> None:
        if showing := self.showing:
            self.close_popup(showing.id)
            self._saving.start(self.log.record_unasked(showing.id, outcome))

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged):
            self._withdraw_if_held()
            is_off = event.setting in CONSENTS and not self._get(event.setting)
            if is_off or event.setting in (EXCLUDED_APPS, EXCLUDED_TITLES):
                self._forget()
        elif isinstance(event, OverlayRequested):
            self._end_unanswered(NudgeOutcome.UNSEEN)
        elif event == Forgetting():
            self._forget()

    def _forget(self) -> None:
        self._end_unanswered(NudgeOutcome.UNSEEN)
        self.shown = {}
        self._may_be_heeded = None
        for memory in (self.situation, self.recent, self._arbiter):
            memory.forget()
        self._events.publish(SamplesDropped())

    async def close(self) -> None:
        await self._saving.wait()
        await self._attention.close()
