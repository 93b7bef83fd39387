"""What this desktop does not let the assistant do, and why."""

import shutil

from assistant.base.values import Ability
from assistant.native.session import Session, current_session, desktop_is
from assistant.native.wayland import compositors

_PROGRAMS = {
    Ability.IDLE: ("swayidle",),
    Ability.SELECTION: ("wl-paste",),
    Ability.TYPING: ("wtype", "wl-copy"),
}
_PACKAGES = {"wl-paste": "wl-clipboard", "wl-copy": "wl-clipboard"}  # where it is not the program's name
_WITHHELD = {
    Ability.WINDOWS: "This desktop does not say where its windows are, or which is in front.",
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
        return "" if keeps_its_windows_to_itself() else why_not(Ability.SELECTION)
    if session is Session.NONE:
        return _WITHHELD[ability]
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


def keeps_its_windows_to_itself() -> bool:
    """Tells whether this is a Wayland desktop that says nothing of other windows, as GNOME and KDE are.

    There a popup takes the focus, and a full screen cannot be seen.
    """
    return current_session() is Session.WAYLAND and not compositors.running()
