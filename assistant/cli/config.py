"""Settings, the API key and hotkeys."""

import json
from argparse import Namespace
from typing import Any

from assistant.base.combo import Combo
from assistant.base.errors import InvalidInput
from assistant.base.setting import Setting
from assistant.cli.headless import with_core
from assistant.core.control.hotkeys import Binding, caution_for, own_shortcut
from assistant.core.core import Core
from assistant.core.llm.keys import KEY_VARIABLE
from assistant.core.llm.settings import BASE_URL
from assistant.native import local_socket
from assistant.native.wayland.shortcuts import PLACES
from assistant.terminal import output


def _describe(core: Core, setting: Setting[Any]) -> tuple[dict[str, object], str]:
    value = core.settings.get(setting)
    record = {"key": setting.key, "value": value, "default": setting.default, "allowed": setting.allowed}
    return record, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _find(core: Core, key: str) -> Setting[Any]:
    if key.lower().endswith("api_key"):
        raise InvalidInput(f"API keys are not settings. Use `assistant key set`, or set {KEY_VARIABLE}.")
    return core.settings.find(key)


@with_core
async def list_settings(core: Core, arguments: Namespace) -> None:
    described = {key: _describe(core, setting) for key, setting in sorted(core.settings.declared.items())}
    output.table(arguments, [(record, [key, text]) for key, (record, text) in described.items()])


@with_core
async def get_setting(core: Core, arguments: Namespace) -> None:
    output.result(arguments, *_describe(core, _find(core, arguments.key)))


@with_core
async def set_setting(core: Core, arguments: Namespace) -> None:
    setting = _find(core, arguments.key)
    if lost := await core.data.loss_from(setting, arguments.value):
        output.note("\n  ".join(["This will be deleted for good, and no backup keeps it:", *lost]))
        output.require_consent(arguments, "Set it? This cannot be undone.")
    await core.settings.set(setting, arguments.value)
    if arguments.json:
        output.result(arguments, *_describe(core, setting))


@with_core
async def key_status(core: Core, arguments: Namespace) -> None:
    base_url = core.settings.get(BASE_URL)
    source = core.keys.variable_in_use(base_url) or ("the keyring" if await core.keys.get(base_url) else None)
    text = f"The key comes from {source}." if source else "There is no key for this server."
    output.result(arguments, {"base_url": base_url, "source": source}, text)


@with_core
async def set_key(core: Core, arguments: Namespace) -> None:
    key = output.read_secret("API key")
    if not key.strip():
        raise InvalidInput("No key was given.")
    await core.keys.set(core.settings.get(BASE_URL), key)


@with_core
async def remove_key(core: Core, arguments: Namespace) -> None:
    await core.keys.set(core.settings.get(BASE_URL), "")


def _hotkey_row(binding: Binding, problem: str = "") -> tuple[dict[str, object], list[str]]:
    name, combo = binding.action.name, str(binding.combo)
    record = {"action": name, "combo": combo, "enabled": binding.enabled, "problem": problem or None}
    return record, [name, combo, "on" if binding.enabled else "off", problem]


@with_core
async def list_hotkeys(core: Core, arguments: Namespace) -> None:
    problems = (local_socket.request(core.paths.home, "status") or {}).get("hotkey_problems", {})
    output.table(
        arguments, [_hotkey_row(each, problems.get(each.action.name, "")) for each in core.hotkeys.bindings]
    )


@with_core
async def set_hotkey(core: Core, arguments: Namespace) -> None:
    choice = arguments.combo.strip().lower()
    combo = None if choice in ("on", "off") else Combo.parse(arguments.combo)
    await core.hotkeys.set(arguments.action, combo, enabled=choice != "off")
    if combo and (caution := caution_for(combo)):
        output.note(caution)
    output.table(arguments, [_hotkey_row(core.hotkeys.binding(arguments.action))])


@with_core
async def hotkey_lines(core: Core, arguments: Namespace) -> None:
    desktop = next((each for each in PLACES if each.lower() == arguments.desktop), "")
    for number, binding in enumerate(each for each in core.hotkeys.bindings if each.enabled):
        place, lines = own_shortcut(binding, core.paths, desktop)
        if not number:
            output.note(f"{place}:")
        keys = "" if lines[0].startswith("bind") else f"{binding.combo}  "
        output.result(arguments, {"action": binding.action.name, "lines": lines}, keys + "\n".join(lines))
