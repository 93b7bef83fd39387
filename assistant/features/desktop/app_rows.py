"""Installed applications and open windows as rows of the overlay."""

import asyncio

from assistant.core.launcher.rows import Row, RowAction
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.native.applications import Application, installed
from assistant.privacy.sensors import OpenWindow, Sensors

OF_AN_APPLICATION = 0.1
OF_A_WINDOW = 0.04


async def application_rows() -> list[Row]:
    return [_application_row(each) for each in await asyncio.to_thread(installed)]


def _application_row(application: Application) -> Row:
    start = Call("open_app", {"name": application.name, "file": str(application.file)})
    return Row(
        "application",
        str(application.file),
        application.name,
        "window",
        (RowAction("Open", start),),
        kind_label="Application",
        picture=application.icon,
        aliases=tuple(dict.fromkeys(filter(None, (*application.aliases, *application.keywords)))),
        weight=OF_AN_APPLICATION,
        is_learnt=True,
    )


class WindowRows:
    """Lists the windows that may be sensed, and switches to one."""

    def __init__(self, sensors: Sensors) -> None:
        self._sensors = sensors

    async def listed(self) -> list[Row]:
        return [_window_row(window) for window in self._sensors.open_windows()]

    @tool(Traits("Switch to a window", "window", internal=True))
    async def switch_to_window(self, handle: int) -> Done:
        """Gives a window the focus. It takes no title, so that none is recorded."""
        self._sensors.give_focus_to(handle)
        return Done("Switched to it.")


def _window_row(window: OpenWindow) -> Row:
    switch = RowAction("Switch to", Call("switch_to_window", {"handle": window.handle}))
    return Row(
        "window",
        str(window.handle),
        window.title or window.app,
        "window",
        (switch,),
        detail=window.app if window.title else "",
        kind_label="Window",
        aliases=(window.app,),
        weight=OF_A_WINDOW,
    )
