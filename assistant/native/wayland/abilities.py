"""What this desktop does not let the assistant do, and why."""

import shutil

from assistant.base.values import Ability
from assistant.native.session import Session, current_session, desktop_is
from assistant.native.wayland import compositors
from assistant.native.wayland.addons import addon_for_this_desktop

_PROGRAMS = {
    Ability.IDLE: ("swayidle",),
    Ability.SELECTION: ("wl-paste",),
    Ability.TYPING: ("wtype", "wl-copy"),
}
_PACKAGES = {"wl-paste": "wl-clipboard", "wl-copy": "wl-clipboard"}  # where it is not the program's name
_WITHHELD = {
    Ability.WINDOWS: "This desktop does not say which window is in front.",
    Ability.PLACES: "This desktop does not say where its windows are.",
    Ability.IDLE: "This desktop does not tell when you pause.",
    Ability.SELECTION: "This desktop does not tell what is selected.",
    Ability.TYPING: "This desktop does not let an application type into another unasked.",
}


def why_not(ability: Ability | None) -> str:
    """Says in a sentence why the assistant lacks an ability here. It is empty where it has it."""
    session = current_session()
    if ability is None or session not in (Session.WAYLAND, Session.NONE):
        return ""
    if ability is Ability.ASKED_SELECTION:
        return "" if confines_applications() else why_not(Ability.SELECTION)
    if session is Session.NONE:
        return _WITHHELD[ability]
    if ability is Ability.WINDOWS and (addon := addon_for_this_desktop()):
        return "" if addon.is_installed() else f"It needs the {addon.name}: see Settings, under Senses."
    if ability is Ability.IDLE and desktop_is("gnome"):
        return ""
    if compositors.running() or (ability is Ability.IDLE and desktop_is("kde")):
        return _missing_program(ability)
    return _WITHHELD[ability]


def _missing_program(ability: Ability) -> str:
    for program in _PROGRAMS.get(ability, ()):
        if not shutil.which(program):
            return f"It needs the program {_PACKAGES.get(program, program)}."
    return ""


def confines_applications() -> bool:
    """Tells whether this is a Wayland desktop that keeps applications apart, as GNOME and KDE do.

    There a popup takes the focus, and typing and the selection go through the desktop's own ways.
    """
    return current_session() is Session.WAYLAND and not compositors.running()
