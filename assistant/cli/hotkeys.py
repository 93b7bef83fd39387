"""The command `hotkeys`."""

from argparse import Namespace

from assistant.base.combo import Combo
from assistant.base.paths import Paths
from assistant.core.control.hotkeys import Binding, HotkeyManager, caution_for, own_shortcut
from assistant.core.extension.terminal import Commands
from assistant.native import local_socket
from assistant.native.wayland.shortcuts import PLACES
from assistant.terminal import output


class HotkeyCommands:
    """Reads and changes the keys of the actions."""

    def __init__(
        self,
        hotkeys: HotkeyManager,
        paths: Paths,
    ) -> None:
        self._hotkeys = hotkeys
        self._paths = paths

    def declare(self, commands: Commands) -> None:
        hotkeys = commands.add_family("hotkeys", self.list_hotkeys, "read and change hotkeys")
        hotkeys.add("list", self.list_hotkeys, "list the actions and their keys")
        lines = hotkeys.add("lines", self.print_lines, "print what a Wayland desktop's own shortcuts need")
        desktops = ("gnome", "kde", "sway", "hyprland")
        lines.add_argument("desktop", nargs="?", choices=desktops, type=str.lower, help="default: this one")
        change = hotkeys.add("set", self.set_hotkey, "change an action's keys")
        change.add_argument("action", metavar="ACTION")
        change.add_argument("combo", metavar="COMBO", help="such as Super+Alt+A, or off, or on")

    async def list_hotkeys(self, arguments: Namespace) -> None:
        status = local_socket.request(self._paths.home, "status") or {}
        problems = status.get("hotkey_problems", {})
        rows = [_row(binding, problems.get(binding.action.name, "")) for binding in self._hotkeys.bindings]
        output.table(arguments, rows)

    async def set_hotkey(self, arguments: Namespace) -> None:
        choice = arguments.combo.strip().lower()
        combo = None if choice in ("on", "off") else Combo.parse(arguments.combo)
        await self._hotkeys.set(arguments.action, combo, enabled=choice != "off")
        if combo and (caution := caution_for(combo)):
            output.note(caution)
        output.table(arguments, [_row(self._hotkeys.binding(arguments.action))])

    async def print_lines(self, arguments: Namespace) -> None:
        desktop = next((name for name in PLACES if name.lower() == arguments.desktop), "")
        enabled = [binding for binding in self._hotkeys.bindings if binding.enabled]
        for binding in enabled:
            place, lines = own_shortcut(binding, self._paths, desktop)
            if binding is enabled[0]:
                output.note(f"{place}:")
            text = "\n".join(lines)
            if not text.startswith("bind"):  # such a line names its keys itself
                text = f"{binding.combo}  {text}"
            output.result(arguments, {"action": binding.action.name, "lines": lines}, text)


def _row(binding: Binding, problem: str = "") -> tuple[dict[str, object], list[str]]:
    name = binding.action.name
    combo = str(binding.combo)
    record = {"action": name, "combo": combo, "enabled": binding.enabled, "problem": problem or None}
    return record, [name, combo, "on" if binding.enabled else "off", problem]
