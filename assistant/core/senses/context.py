"""What goes with a question: taken at the hotkey, or attached by the user."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from assistant.base.errors import AssistantError, InvalidInput, Unavailable
from assistant.base.events import Events, Forgetting
from assistant.base.picture import Picture
from assistant.base.tasks import Tasks
from assistant.base.text import storable
from assistant.base.values import AttachmentKind as Kind
from assistant.core.emotion.evidence import Signal
from assistant.core.emotion.store import EmotionSignalStore
from assistant.core.errors import ErrorHandler
from assistant.core.senses.attached_files import MAX_TEXT_BYTES, ReadDocument, text_of_file
from assistant.core.senses.attachments import Attachment, AttachmentChanged
from assistant.privacy.clipboard import Clipboard
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.permissions import ConsentNeeded
from assistant.privacy.screen import SCREEN_CAPTURE, PrivateWindow, Screen, Shot
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged, SettingsManager

MAX_ATTACHMENTS = 12
WINDOW_TEXT = "Window text"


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
        """For privacy mode, where a file that the user hands over is all that stays."""
        return Context(attachments=tuple(each for each in self.attachments if each.kind is Kind.FILE))


@dataclass
class _Unread:
    read: Callable[[], Awaitable[str]]
    of_same_window: tuple[Attachment, ...] = ()


class ContextCollector:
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
        # Weak, so that a picture goes with the last chip that shows it.
        self._unread: WeakKeyDictionary[Attachment, _Unread] = WeakKeyDictionary()
        self._wanted: WeakSet[Attachment] = WeakSet()
        self._tasks, self._one_at_a_time = Tasks(), asyncio.Lock()
        self._reading: dict[Attachment, asyncio.Task[None]] = {}
        events.subscribe(self._on_event)

    def collect(self) -> Context:
        """Call before a window of ours takes the focus. A failing sensor never blocks a question."""
        try:
            return self._collect()
        except Exception as error:
            self._errors.report(error, "ContextCollector")
            return Context()

    def _collect(self) -> Context:
        reading = self._sensors.read()
        texts = (
            (Kind.TITLE, "Window title", reading.title),
            (Kind.SELECTION, "Selection", reading.selection),
        )
        found = tuple(Attachment(*each, is_automatic=True) for each in texts if each[2])
        context = Context(reading.active_app, reading.idle_seconds, attachments=found)
        if self._settings.get(PRIVACY_MODE):
            return context
        context, window = replace(context, emotion=self._emotions.reading), None
        try:
            if self._settings.get(SCREEN_CAPTURE) and (
                shot := self._screen.window(self._sensors.focused_handle())
            ):
                window = self._pending(Kind.WINDOW, WINDOW_TEXT, partial(self._screen.text_of, shot))
                window.is_automatic, self._unread[window].of_same_window = True, found
        except ConsentNeeded:
            return replace(context, needs_consent=True)
        except AssistantError as error:
            window = Attachment(Kind.WINDOW, WINDOW_TEXT, problem=str(error), is_automatic=True)
        return replace(context, attachments=(*found, window)) if window else context

    def _pending(self, kind: Kind, name: str, read: Callable[[], Awaitable[str]]) -> Attachment:
        attachment = Attachment(kind, name, is_pending=True)
        self._unread[attachment] = _Unread(read)
        return attachment

    async def attach_window(self, handle: int | None) -> Attachment:
        """The window that was in front, once ours is out of its way."""
        if (shot := self._screen.window(handle)) is None:
            raise Unavailable("No window that may be read was in front.")
        return self._pending(Kind.WINDOW, WINDOW_TEXT, partial(self._screen.text_of, shot))

    async def attach_region(self, picture: Picture) -> Attachment:
        return self._pending(Kind.REGION, "Screen region", partial(self._screen.text_of, Shot(picture)))

    async def attach_clipboard(self) -> Attachment:
        if not (text := storable(await self._clipboard.capture()).strip()):
            raise InvalidInput("The clipboard holds no text.")
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise InvalidInput("The clipboard holds too much: the limit is 1 MB.")
        return Attachment(Kind.CLIPBOARD, "Clipboard", text)

    async def attach_file(self, path: Path) -> Attachment:
        name = storable(path.name)
        if (text := await text_of_file(path, self._read_document)) is None:
            return self._pending(Kind.FILE, name, partial(self._screen.text_of_file, path))
        return Attachment(Kind.FILE, name, text)

    def start_reading(self, context: Context) -> None:
        for each in context.attachments:
            self._wanted.add(each)
            if each in self._unread and each not in self._reading:
                self._reading[each] = self._tasks.start(self._read(each))

    def leave_unread(self, context: Context) -> None:
        """Those that still wait for their turn are skipped, unless they are asked for again."""
        self._wanted -= context.attachments

    async def finish_reading(self, context: Context) -> None:
        while pending := [each for each in context.attachments if each in self._unread]:
            self.start_reading(context)
            await asyncio.wait([self._reading[each] for each in pending])

    async def _read(self, attachment: Attachment) -> None:
        try:
            async with self._one_at_a_time:
                if attachment in self._wanted and (unread := self._unread.get(attachment)):
                    try:
                        self._settle(attachment, text=await unread.read())
                    except PrivateWindow as refusal:
                        for each in (*unread.of_same_window, attachment):
                            self._settle(each, problem=str(refusal))
                    except AssistantError as error:
                        self._settle(attachment, problem=str(error))
        except BaseException:
            self._settle(attachment)
            raise
        finally:
            self._reading.pop(attachment, None)

    def _settle(
        self, attachment: Attachment, text: str | None = None, problem: str = "It was not read."
    ) -> None:
        self._unread.pop(attachment, None)
        attachment.problem = problem if text is None else ("" if text else "No text was found in it.")
        attachment.text, attachment.is_pending = text or "", False
        self._events.publish(AttachmentChanged(attachment))

    def _on_event(self, event: object) -> None:
        if event == Forgetting() or (
            event == SettingChanged(PRIVACY_MODE) and self._settings.get(PRIVACY_MODE)
        ):
            for task in self._reading.values():
                task.cancel()
            self._reading.clear()
            for attachment in list(self._unread):
                self._settle(attachment)
            self._screen.forget()

    async def close(self) -> None:
        await self._tasks.cancel()
