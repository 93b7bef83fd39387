"""Brings up the window of actions at a hotkey, with the text that it is to work on."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from assistant.features.writing.actions import TextAction
from assistant.features.writing.events import ActionsRequested
from assistant.features.writing.service import Writing
from assistant.features.writing.views.action_menu import MenuRow
from assistant.features.writing.views.action_target import ActionTarget
from assistant.features.writing.views.action_window import TITLE, ActionWindow
from assistant.features.writing.views.other_apps import OtherApps
from assistant.privacy.sensors import Selected, Sensors
from assistant.ui.clipboard import selected_text
from assistant.ui.shell import Shell

# How often, and at what interval, to look for a selection that can be read only with the focus.
LOOKS = 50
LOOK_MS = 10


def action_window(shell: Shell, writing: Writing) -> ActionWindow:
    """The one window of actions, which is built on first use."""
    return shell.window(TITLE, lambda: ActionWindow(shell, writing))


def summon(shell: Shell, writing: Writing, sensors: Sensors, request: ActionsRequested) -> None:
    """Answers a hotkey. Inside the window it closes that, and in a draft it works on the draft's text."""
    window = action_window(shell, writing)
    selected = request.selected
    if window.hotkey_finds_in_use(selected.window):
        if not window.warns_of_loss():
            window.dismiss()
    elif offer_in_draft := getattr(QApplication.focusWidget(), "offer_actions", None):
        offer_in_draft(request.action)
    elif selected.comes_with_focus:
        if not (window.isVisible() and window.warns_of_loss()):
            window.summon(ActionTarget(), None, "Reading the selection…")
            _fill_at_focus(window, sensors, LOOKS)
    else:
        apps = shell.findChild(OtherApps) or OtherApps(shell, writing.replacements)
        target = _target_in_other_app(selected, apps, window)
        window.summon(target, request.action, request.problem, behind=selected.window)


def _target_in_other_app(selected: Selected, apps: OtherApps, window: ActionWindow) -> ActionTarget:
    def restore(*, is_selected: bool) -> None:
        window.dismiss()
        apps.restore(is_selected=is_selected)

    def replace(behind: int, result: str, _: TextAction) -> None:
        apps.replace(behind, selected.text, result)

    extra_rows = []
    if apps.last and apps.last.window == selected.window:
        is_selected = bool(selected.text) and selected.text == apps.last.result
        extra_rows.append(MenuRow("undo", "Restore the original", partial(restore, is_selected=is_selected)))
    if selected.window is None or selected.is_in_terminal:
        return ActionTarget(selected.text, extra_rows=extra_rows)
    return ActionTarget(selected.text, put=partial(replace, selected.window), extra_rows=extra_rows)


def _fill_at_focus(window: ActionWindow, sensors: Sensors, looks_left: int) -> None:
    """Shows the selection once the window has the focus, and so may read it.

    It may be an old selection of any window, so no action starts before the user has seen it.
    """
    if not window.isVisible():
        return
    text = sensors.selection_at_focus(selected_text) if window.isActiveWindow() else ""
    if text or not looks_left:
        window.summon(ActionTarget(text, why_copied="Copy it, and paste it over the selection"), None)
    else:
        QTimer.singleShot(LOOK_MS, window, partial(_fill_at_focus, window, sensors, looks_left - 1))
