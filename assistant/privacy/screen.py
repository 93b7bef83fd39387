"""The only way to the screen's pixels, and from them to text."""

import asyncio
import base64
import zlib
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from assistant.base.errors import Refused
from assistant.base.picture import Picture, Rect
from assistant.base.setting import Section, Switch
from assistant.base.tasks import Tasks
from assistant.base.values import Ability, Permission, PermissionStatus
from assistant.inference.worker import Worker
from assistant.native import screenshot
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask
from assistant.privacy.permissions import PermissionManager
from assistant.privacy.sensors import Pane, Sensors

SCREEN_CAPTURE = Switch(
    "context.screen_capture",
    False,
    "The text in the window",
    "Read on this machine, when you ask or a nudge looks for an error. No picture is ever saved.",
    section=Section.SENSES,
    needs=Ability.PLACES,
)
OCR = "assistant.inference.ocr"
READ_SECONDS = 120
MAY_BE_PRIVATE = (
    "This browser does not show whether a window is private, so it is left out. "
    "Settings can include it, under Privacy."
)
TOOLBAR_LINES = 4
TOOLBAR_END = 32


class PrivateWindow(Refused):
    """The window is, or may be, a browser's private one."""


class Shot(Struct, frozen=True):
    """A picture that is yet to be read."""

    picture: Picture
    browser: int | None = None  # the window's handle, if it is a browser's


def hidden_areas(panes: Sequence[Pane]) -> list[Rect]:
    """What shows of the windows that may not be read."""
    hidden: list[Rect] = []
    for pane in panes:
        if not pane.may_be_read:
            hidden.append(pane.outline)
        elif pane.content:
            hidden = [part for area in hidden for part in area.without(pane.content)]
    return hidden


class Screen:
    """Takes pictures with the excluded windows blanked, and reads them with their secrets masked."""

    def __init__(
        self, privacy: PrivacyManager, permissions: PermissionManager, sensors: Sensors, worker: Worker
    ) -> None:
        self._privacy = privacy
        self._permissions = permissions
        self._sensors = sensors
        self._worker = worker
        self._recording = Tasks()

    def _layout(self) -> list[Pane]:
        self._permissions.require(Permission.SCREEN)
        if not screenshot.system_allows():
            self._recording.start(self._permissions.record(Permission.SCREEN, PermissionStatus.DENIED))
            raise Refused("The system does not let Assistant see the screen. Allow Screen Recording there.")
        return self._sensors.layout()

    def _grab(self, area: Rect, before: list[Pane]) -> Picture:
        picture = screenshot.grab(area)
        for hidden in hidden_areas(before) + hidden_areas(self._sensors.layout()):  # one may have moved
            picture.blank(hidden)
        return picture

    def region(self, area: Rect) -> Picture:
        return self._grab(area, self._layout())

    async def chosen_region(self) -> Picture:
        """Where no window can be told from another, the user picks in the desktop's own dialog."""
        self._permissions.require(Permission.SCREEN)
        with self._privacy.interrupting():
            return await asyncio.to_thread(screenshot.chosen_by_user)

    def window(self, handle: int | None) -> Shot | None:
        """A picture of the window. None where it does not show, or may not be read."""
        panes = self._layout()
        showing = [pane for pane in panes if pane.handle == handle and pane.content]
        front = showing[-1] if showing else None
        if front and front.may_be_private:
            raise PrivateWindow(MAY_BE_PRIVATE)
        if not (front and front.content and front.may_be_read):
            return None
        return Shot(self._grab(front.content, panes), front.handle if front.is_browser else None)

    async def text_of(self, shot: Shot) -> str:
        self._permissions.require(Permission.SCREEN)
        with self._privacy.interrupting(), self._permissions.in_use(Permission.SCREEN):
            packed = await asyncio.to_thread(_packed, shot.picture)
            text: str = await self._worker.call(
                f"{OCR}:read_pixels", READ_SECONDS, packed=packed, width=shot.picture.width
            )
        # Some browsers mark a private window only at the end of their toolbar.
        ends = (line[-TOOLBAR_END:] for line in text.splitlines()[:TOOLBAR_LINES])
        if shot.browser is not None and any(map(self._privacy.excludes_title, ends)):
            self._sensors.found_private(shot.browser)
            raise PrivateWindow("It looks like a private window, so it is left out.")
        return mask(text)

    async def read_given(self, picture: Path | bytes) -> tuple[str, str]:
        """Returns the text of a picture that the user has handed over, and the picture as a model gets it."""
        source = (
            {"path": str(picture)}
            if isinstance(picture, Path)
            else {"encoded": base64.b64encode(picture).decode()}
        )
        text = await self._worker.call(f"{OCR}:read_file", READ_SECONDS, **source)
        return mask(text), await self._worker.call("assistant.inference.pictures:prepared", **source)

    def forget(self) -> None:
        """Ends the worker, which keeps the lines that it has read so as to read the next picture sooner."""
        self._worker.stop()

    async def close(self) -> None:
        await self._recording.wait()
        await self._worker.close()


def _packed(picture: Picture) -> str:
    """The pixels as text, for the worker's pipe."""
    return base64.b64encode(zlib.compress(picture.pixels, 1)).decode()
