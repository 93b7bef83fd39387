"""From the hotkey to the window, with the text that it is to work on."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from assistant.base.categories import Category
from assistant.features.writing.service import ActionsRequested, Writing
from assistant.features.writing.views.action_window import TITLE, ActionWindow, Target
from assistant.features.writing.views.other_apps import OtherApps
from assistant.ui.clipboard import selected_text
from assistant.ui.shell import Shell

LOOKS, LOOK_MS = 50, 10


def action_window(shell: Shell, writing: Writing) -> ActionWindow:
    return shell.window(TITLE, lambda: ActionWindow(shell, writing))


def summon(shell: Shell, writing: Writing, request: ActionsRequested) -> None:
    window, found = action_window(shell, writing), request.selected
    if window.hotkey_finds_in_use(found.window):
        if not window.warns_of_loss():
            window.dismiss()
        return
    if offer_own := getattr(QApplication.focusWidget(), "offer_actions", None):  # a draft's editor
        offer_own(request.action)
        return
    if found.comes_with_focus:
        if not (window.isVisible() and window.warns_of_loss()):
            window.summon(Target("", Category.SCREEN, None), None, "Reading the selection…")
            _fill_at_focus(shell, window, LOOKS)
        return
    apps = shell.findChild(OtherApps) or OtherApps(shell, writing)

    def restore() -> None:
        window.dismiss()
        apps.restore(bool(found.text) and last is not None and found.text == last.result)

    more = [("undo", "Restore the original", restore)] * bool(
        (last := apps.last) and last.window == found.window
    )
    can_replace = found.window is not None and not found.is_in_terminal
    put = partial(apps.replace, found.window or 0, found.text) if can_replace else None
    window.summon(
        Target(found.text, Category.SCREEN, put, more), request.action, request.problem, behind=found.window
    )


def _fill_at_focus(shell: Shell, window: ActionWindow, looks: int) -> None:
    """It may be an old selection of any window, so no action starts before the user has seen it."""
    if not window.isVisible():
        return
    text = shell.core.sensors.selection_at_focus(selected_text) if window.isActiveWindow() else ""
    if text or not looks:
        why = "Copy it, and paste it over the selection"
        window.summon(Target(text, Category.SCREEN, None, why_copied=why), None)
    else:
        QTimer.singleShot(LOOK_MS, window, partial(_fill_at_focus, shell, window, looks - 1))
