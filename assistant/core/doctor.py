"""What works on this desktop, and how to fix what does not."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from assistant.base.errors import AssistantError, Unavailable
from assistant.base.values import Ability, Permission, PermissionStatus, Remedy
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.core import Core
from assistant.core.emotion.settings import CAMERA
from assistant.core.extension.findings import Finding as Finding
from assistant.core.extension.findings import Standing as Standing
from assistant.core.llm.keys import KEY_VARIABLE
from assistant.inference.catalogue import MINILM
from assistant.native import desktop
from assistant.native.session import Session, current_session
from assistant.native.volume import get_volume
from assistant.native.wayland.abilities import why_not
from assistant.privacy.screen import SCREEN_CAPTURE
from assistant.store import upgrade

OWN_SHORTCUT = (
    "In your desktop's keyboard settings, bind a key to `assistant trigger ASK`; `assistant hotkeys "
    "lines` prints the exact lines."
)
WITHHELD = {Ability.IDLE: "Idle time", Ability.SELECTION: "Selection", Ability.TYPING: "Typing"}


async def examine(core: Core, hotkey_problems: dict[str, str] | None) -> AsyncIterator[Finding]:
    """`hotkey_problems` comes from the tray app, by action; None when it is not running."""
    yield await _database(core)
    yield await _model(core)
    yield _commands(core)
    try:
        desktop.require_windows()
    except Unavailable as error:
        yield Finding("Desktop", Standing.LIMITED, str(error))
    else:
        yield Finding("Desktop", Standing.OK, current_session())
        yield _tray()
        yield await _hotkeys(core, hotkey_problems)
        yield _active_app(core)
        for ability, check in WITHHELD.items():
            if why := why_not(ability):
                yield Finding(check, Standing.LIMITED, why)
        for finding in _senses(core):
            yield finding
        yield await _volume()
    for feature in core.features:
        if feature.examine:
            async for finding in feature.examine():
                yield finding
    yield await _keyring(core)
    statuses = await core.permissions.statuses()
    yield Finding(
        "Permissions", Standing.OK, ", ".join(f"{name} {it}".lower() for name, it in statuses.items())
    )


async def _database(core: Core) -> Finding:
    try:
        await asyncio.to_thread(upgrade.check, core.paths.database, core.database.key)
    except AssistantError as error:
        return Finding("Database", Standing.BROKEN, str(error))
    return Finding("Database", Standing.OK, str(core.paths.database))


async def _model(core: Core) -> Finding:
    try:
        target = core.llm.target()
        seconds = await core.llm.test()
    except AssistantError as error:
        missing = isinstance(error, Unavailable) or error.remedy is Remedy.LEAVE_PRIVACY_MODE
        fix = "Run `assistant models install`." if error.remedy is Remedy.GET_MODEL else ""
        return Finding("Model", Standing.LIMITED if missing else Standing.BROKEN, str(error), fix)
    detail = f"{target.name} answered in {seconds:.1f} s"
    if target.weak:
        return Finding(
            "Model", Standing.LIMITED, f"{detail}, but is a weak stand-in.", "Run `assistant models install`."
        )
    return Finding("Model", Standing.OK, detail)


def _commands(core: Core) -> Finding:
    if not core.settings.get(COMMANDS_ENABLED):
        return Finding("Commands", Standing.OK, "switched off")
    if core.models.folder.has(MINILM):
        return Finding("Commands", Standing.OK, "ready")
    detail = "Their model is not downloaded yet, so only the plainest wordings work."
    return Finding("Commands", Standing.LIMITED, detail, "Run `assistant models install minilm`.")


async def _volume() -> Finding:
    try:
        return Finding("Volume", Standing.OK, f"{(await get_volume()).percent}%")
    except Unavailable as error:
        return Finding("Volume", Standing.LIMITED, str(error))


def _tray() -> Finding:
    if desktop.has_tray():
        return Finding("Tray", Standing.OK, "found")
    fix = "On GNOME, install the AppIndicator extension. The hotkey and `assistant` work without a tray."
    return Finding("Tray", Standing.LIMITED, "This desktop shows no tray.", fix)


async def _hotkeys(core: Core, known_problems: dict[str, str] | None) -> Finding:
    enabled = [binding for binding in core.hotkeys.bindings if binding.enabled]
    if known_problems is not None:
        problems = list(dict.fromkeys(filter(None, known_problems.values())))
    else:
        try:
            refused = await core.hotkeys.probe([binding.combo for binding in enabled])
        except Unavailable as error:
            return Finding("Hotkeys", Standing.LIMITED, str(error), OWN_SHORTCUT)
        problems = [f"{combo} {why}." for combo, why in refused.items()]
    if problems:
        fix = (
            "Choose other keys with `assistant hotkeys set`. Or: "
            * (current_session() is not Session.WAYLAND)
            + OWN_SHORTCUT
        )
        return Finding("Hotkeys", Standing.LIMITED, " ".join(problems), fix)
    return Finding(
        "Hotkeys", Standing.OK, ", ".join(f"{b.combo} ({b.action.label})" for b in enabled) or "all off"
    )


def _active_app(core: Core) -> Finding:
    if core.sensors.open():
        return Finding("Active app", Standing.OK, "can be read")
    return Finding("Active app", Standing.LIMITED, "This desktop does not tell. Questions work without it.")


def _senses(core: Core) -> Iterator[Finding]:
    """Those that are switched on. Neither is used for this."""
    for check, switch, permission in (
        ("Screen text", SCREEN_CAPTURE, Permission.SCREEN),
        ("Camera", CAMERA, Permission.CAMERA),
    ):
        if not core.settings.get(switch):
            continue
        if core.permissions.known[permission] is not PermissionStatus.GRANTED:
            fix = f"`assistant config set {switch.key} true` allows it."
            yield Finding(check, Standing.LIMITED, "It is switched on, but not allowed.", fix)
        elif permission is Permission.SCREEN and not core.sensors.open():
            yield Finding(check, Standing.LIMITED, "This desktop does not say where its windows are.")
        else:
            yield Finding(check, Standing.OK, "switched on and allowed; not tried here")


async def _keyring(core: Core) -> Finding:
    try:
        return Finding("Keyring", Standing.OK, await core.secrets.keyring_name())
    except Unavailable as error:
        return Finding(
            "Keyring",
            Standing.LIMITED,
            str(error),
            f"Encryption and API keys need it; {KEY_VARIABLE} also works for a key.",
        )
