"""The script that makes KWin tell of its windows.

Each process loads a copy that answers it alone, so nothing runs inside KWin while nobody asks.
"""

import contextlib
import json
import secrets
import shutil
import tempfile
import time
from typing import Any

from jeepney import DBusAddress, MatchRule, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from platformdirs import user_data_path

from assistant.base.paths import RESOURCES
from assistant.native.wayland.bus import FAULTS, PATIENCE_SECONDS, Bus

KWIN = "org.kde.KWin"
SCRIPTING = DBusAddress("/Scripting", KWIN, "org.kde.kwin.Scripting")
WAITS_SECONDS = 20  # for the next request. Qt gives a call up after 25.


class KWinScript:
    """The `Addon` of KDE Plasma."""

    name = "KWin script"
    if_silent = "KWin does not run it. Remove it, and install it again."

    def __init__(self) -> None:
        self._file = user_data_path() / "kwin" / "assistant-windows.js"
        self._bus = Bus()
        self._loaded_as = ""
        self._answers: Any = None  # the rule that tells the script's calls from other messages
        self._last_answer: Any = None  # a call, whose reply is the next request
        self._answered_at = 0.0

    def is_installed(self) -> bool:
        return self._file.exists()

    async def install(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(RESOURCES / "addons" / "kwin.js", self._file)

    async def remove(self) -> None:
        self._file.unlink()

    def ask(self, window_to_activate: str = "") -> str | None:
        is_waiting = self._last_answer and time.monotonic() - self._answered_at < WAITS_SECONDS
        try:
            self._last_answer = (self._ask_again if is_waiting else self._load)(window_to_activate)
        except FAULTS:
            self.close()
            return None
        self._answered_at = time.monotonic()
        return str(self._last_answer.body[0])

    def _ask_again(self, request: str) -> Any:
        connection = self._bus.connection
        with connection.filter(self._answers) as answers:
            connection.send(new_method_return(self._last_answer, "s", (request,)))
            return connection.recv_until_filtered(answers, timeout=PATIENCE_SECONDS)

    def _load(self, request: str) -> Any:
        self._unload()
        connection = self._bus.connection
        [kwin] = self._bus.ask(message_bus.GetNameOwner(KWIN))
        self._answers = MatchRule(type="method_call", sender=kwin, member="Answer")
        self._loaded_as = f"assistant-{secrets.token_hex(4)}"
        constants = {"ASKER": connection.unique_name, "FIRST_REQUEST": request}
        lines = [f"const {name} = {json.dumps(value)};" for name, value in constants.items()]
        with (
            tempfile.NamedTemporaryFile("w", suffix=".js", encoding="utf-8") as copy,
            connection.filter(self._answers) as answers,
        ):
            print(*lines, self._file.read_text(encoding="utf-8"), sep="\n", file=copy, flush=True)
            self._bus.ask(new_method_call(SCRIPTING, "loadScript", "ss", (copy.name, self._loaded_as)))
            self._bus.ask(new_method_call(SCRIPTING, "start"))
            return connection.recv_until_filtered(answers, timeout=PATIENCE_SECONDS)

    def _unload(self) -> None:
        name = self._loaded_as
        self._loaded_as = ""
        self._last_answer = None
        if name:
            self._bus.ask(new_method_call(SCRIPTING, "unloadScript", "s", (name,)))

    def close(self) -> None:
        with contextlib.suppress(*FAULTS):
            self._unload()
        self._bus.close()
