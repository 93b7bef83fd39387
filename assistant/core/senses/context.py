"""Collects what goes with a question: what is sensed at the hotkey, and what the user attaches."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from assistant.base.errors import AssistantError, InvalidInput, Unavailable
from assistant.base.events import Events, Forgetting
from assistant.base.picture import Picture
from assistant.base.tasks import Tasks
from assistant.base.text import size_text, storable
from assistant.base.values import AttachmentKind
from assistant.core.errors import ErrorHandler
from assistant.core.senses.attached_files import MAX_IMAGE_BYTES, MAX_TEXT_BYTES, ReadDocument, text_of_file
from assistant.core.senses.attachments import Attachment, AttachmentChanged, AttachmentHandle
from assistant.core.senses.emotion.evidence import Signal
from assistant.core.senses.emotion.store import EmotionSignalStore
from assistant.privacy.clipboard import Clipboard
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.permissions import ConsentNeeded
from assistant.privacy.screen import SCREEN_CAPTURE, PrivateWindow, Screen, Shot
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged, SettingsManager

MAX_ATTACHMENTS = 12
WINDOW_TEXT = "Window text"
PASTED_PICTURE = "Picture"
NOT_READ = "It was not read."
NO_TEXT = "No text was found in it."


@dataclass(frozen=True)
class Context:
    """What the user was doing when they asked."""

    active_app: str | None = None
    idle_seconds: int | None = None
    pasted: bool = False  # some of the question was pasted, so it may hold another's words
    attachments: tuple[Attachment, ...] = ()
    emotion: Signal | None = None
    needs_consent: bool = False  # the window would have been read, had the screen been allowed

    def unsensed(self) -> "Context":
        """Returns the context for privacy mode, in which only the files that the user handed over stay."""
        files = [attachment for attachment in self.attachments if attachment.kind is AttachmentKind.FILE]
        return Context(attachments=tuple(files))

    def with_newer(self, newer: Attachment) -> "Context":
        """Returns the context with this attachment in the place of its earlier self, if it has that."""
        attachments = [newer if old.handle is newer.handle else old for old in self.attachments]
        return replace(self, attachments=tuple(attachments))


@dataclass
class _Unread:
    """How to read an attachment's picture, and what else to withhold if the window proves private."""

    read: Callable[[], Awaitable["_Outcome"]]
    of_same_window: tuple[Attachment, ...] = ()


class _Outcome(NamedTuple):
    """What came of reading a picture."""

    text: str = ""
    picture: str = ""  # only of one that the user handed over
    problem: str = ""

    def applied_to(self, attachment: Attachment) -> Attachment:
        return replace(
            attachment, text=self.text, picture=self.picture, problem=self.problem, is_pending=False
        )


class ContextCollector:
    """Makes contexts and attachments, and reads the text in their pictures, one at a time."""

    def __init__(
        self,
        sensors: Sensors,
        screen: Screen,
        clipboard: Clipboard,
        emotions: EmotionSignalStore,
        read_document: ReadDocument,
        settings: SettingsManager,
        events: Events,
        errors: ErrorHandler,
    ) -> None:
        self._sensors = sensors
        self._screen = screen
        self._clipboard = clipboard
        self._emotions = emotions
        self._read_document = read_document
        self._settings = settings
        self._events = events
        self._errors = errors
        # Weak, so that a picture and its text go with the last chip or turn that has the attachment.
        self._unread: WeakKeyDictionary[Attachment, _Unread] = WeakKeyDictionary()
        self._outcomes: WeakKeyDictionary[AttachmentHandle, _Outcome] = WeakKeyDictionary()
        self._wanted: WeakSet[Attachment] = WeakSet()
        self._tasks = Tasks()
        self._one_at_a_time = asyncio.Lock()
        self._reading: dict[Attachment, asyncio.Task[None]] = {}
        events.subscribe(self._on_event)

    def collect(self) -> Context:
        """Senses what the user is doing. Call it before a window of ours takes the focus.

        A failing sensor never blocks a question: it gives an empty context.
        """
        try:
            return self._collect()
        except Exception as error:
            self._errors.report(error, "ContextCollector")
            return Context()

    def _collect(self) -> Context:
        reading = self._sensors.read()
        texts = []
        if reading.title:
            texts.append(Attachment(AttachmentKind.TITLE, "Window title", reading.title, is_automatic=True))
        if reading.selection:
            texts.append(
                Attachment(AttachmentKind.SELECTION, "Selection", reading.selection, is_automatic=True)
            )
        context = Context(reading.active_app, reading.idle_seconds, attachments=tuple(texts))
        if self._settings.get(PRIVACY_MODE):
            return context
        context = replace(context, emotion=self._emotions.reading)
        if not self._settings.get(SCREEN_CAPTURE):
            return context
        return self._with_window(context)

    def _with_window(self, context: Context) -> Context:
        """Adds the window in front, as a picture whose text is still to be read."""
        try:
            shot = self._screen.window(self._sensors.focused_handle())
        except ConsentNeeded:
            return replace(context, needs_consent=True)
        except AssistantError as error:
            window = Attachment(AttachmentKind.WINDOW, WINDOW_TEXT, problem=str(error), is_automatic=True)
        else:
            if shot is None:
                return context
            window = Attachment(AttachmentKind.WINDOW, WINDOW_TEXT, is_pending=True, is_automatic=True)
            self._unread[window] = _Unread(partial(self._read_shot, shot), context.attachments)
        return replace(context, attachments=(*context.attachments, window))

    def _pending(
        self, kind: AttachmentKind, name: str, read: Callable[[], Awaitable[_Outcome]]
    ) -> Attachment:
        attachment = Attachment(kind, name, is_pending=True)
        self._unread[attachment] = _Unread(read)
        return attachment

    async def _read_shot(self, shot: Shot) -> _Outcome:
        text = await self._screen.text_of(shot)
        return _Outcome(text, problem="" if text else NO_TEXT)

    async def _read_given(self, picture: Path | bytes) -> _Outcome:
        return _Outcome(*await self._screen.read_given(picture))

    async def attach_picture(self, content: bytes) -> Attachment:
        """Takes a pasted picture, as the content of an image file."""
        if len(content) > MAX_IMAGE_BYTES:
            raise InvalidInput(f"The picture is too large: the limit is {size_text(MAX_IMAGE_BYTES)}.")
        return self._pending(AttachmentKind.CLIPBOARD, PASTED_PICTURE, partial(self._read_given, content))

    async def attach_window(self, handle: int | None) -> Attachment:
        """Takes a picture of the window that was in front. Call it once ours is out of its way."""
        shot = self._screen.window(handle)
        if shot is None:
            raise Unavailable("No window that may be read was in front.")
        return self._pending(AttachmentKind.WINDOW, WINDOW_TEXT, partial(self._read_shot, shot))

    async def attach_region(self, picture: Picture) -> Attachment:
        return self._pending(AttachmentKind.REGION, "Screen region", partial(self._read_shot, Shot(picture)))

    async def attach_clipboard(self) -> Attachment:
        text = storable(await self._clipboard.capture()).strip()
        if not text:
            raise InvalidInput("The clipboard holds no text.")
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise InvalidInput("The clipboard holds too much: the limit is 1 MB.")
        return Attachment(AttachmentKind.CLIPBOARD, "Clipboard", text)

    async def attach_file(self, path: Path) -> Attachment:
        name = storable(path.name)
        text = await text_of_file(path, self._read_document)
        if text is None:
            return self._pending(AttachmentKind.FILE, name, partial(self._read_given, path))
        return Attachment(AttachmentKind.FILE, name, text)

    def up_to_date(self, context: Context) -> Context:
        """The context with all that has been read since it was made, or has proved to be private."""
        for attachment in context.attachments:
            if outcome := self._outcomes.get(attachment.handle):
                context = context.with_newer(outcome.applied_to(attachment))
        return context

    def start_reading(self, context: Context) -> None:
        """Begins to read the context's pictures in the background."""
        for attachment in context.attachments:
            self._wanted.add(attachment)
            if attachment in self._unread and attachment not in self._reading:
                self._reading[attachment] = self._tasks.start(self._read(attachment))

    def leave_unread(self, context: Context) -> None:
        """Skips the context's pictures that still wait for their turn, unless they are asked for again."""
        self._wanted -= context.attachments

    async def finish_reading(self, context: Context) -> Context:
        """Returns the context once each of its pictures is read, or has a problem."""
        while pending := [attachment for attachment in context.attachments if attachment in self._unread]:
            self.start_reading(context)
            await asyncio.wait([self._reading[attachment] for attachment in pending])
        return self.up_to_date(context)

    async def _read(self, attachment: Attachment) -> None:
        try:
            async with self._one_at_a_time:
                if attachment in self._wanted and attachment in self._unread:
                    await self._read_now(attachment, self._unread[attachment])
        except BaseException:
            self._settle(attachment, _Outcome(problem=NOT_READ))
            raise
        finally:
            self._reading.pop(attachment, None)

    async def _read_now(self, attachment: Attachment, unread: _Unread) -> None:
        try:
            outcome = await unread.read()
        except PrivateWindow as refusal:
            for withheld in (*unread.of_same_window, attachment):
                self._settle(withheld, _Outcome(problem=str(refusal)))
        except AssistantError as error:
            self._settle(attachment, _Outcome(problem=str(error)))
        else:
            self._settle(attachment, outcome)

    def _settle(self, attachment: Attachment, outcome: _Outcome) -> None:
        self._unread.pop(attachment, None)
        self._outcomes[attachment.handle] = outcome
        self._events.publish(AttachmentChanged(outcome.applied_to(attachment)))

    def _on_event(self, event: object) -> None:
        is_now_private = event == SettingChanged(PRIVACY_MODE) and self._settings.get(PRIVACY_MODE)
        if is_now_private or event == Forgetting():
            self._drop_pictures()

    def _drop_pictures(self) -> None:
        for task in self._reading.values():
            task.cancel()
        self._reading.clear()
        for attachment in list(self._unread):
            self._settle(attachment, _Outcome(problem=NOT_READ))
        self._screen.forget()

    async def close(self) -> None:
        await self._tasks.cancel()
