"""Every page by keyboard alone, on a small screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollArea,
    QSlider,
    QStackedWidget,
)

from assistant.base.clock import now
from assistant.features.journal.service import Journal
from tests.support.bodies import lively, write_exports
from tests.support.importing import import_path

CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QSlider)


def tab_round(user):
    met = []
    while (focused := QApplication.focusWidget()) not in met:
        met.append(focused)
        user.press("Tab")
    return met


def out_of_reach(user, page):
    """Of a group of buttons, Tab meets one and the arrows the others."""
    met = tab_round(user)
    groups = {each.group() for each in met if isinstance(each, QAbstractButton)} - {None}
    controls = (
        it for kind in CONTROLS for it in page.findChildren(kind) if it.isVisible() and it.isEnabled()
    )
    return [
        each.accessibleName() or each
        for each in controls
        if not isinstance(each.parent(), QLineEdit | QComboBox)
        and each.objectName() != "qt_spinbox_lineedit"
        and not (each.accessibleName() and (each in met or getattr(each, "group", bool)() in groups))
    ]


@pytest.mark.parametrize("window", ["main_window", "settings_dialog"])
def test_tab_reaches_every_control_and_no_page_is_too_wide(user, window):
    user.do(user.core.service(Journal).entries.add("A first line."))
    user.shell.present(window := getattr(user.shell, window))
    user.enter(window).resize(min(window.width(), 1248), 664)
    user.click("More")
    found, stack = {}, window.pages.findChild(QStackedWidget)
    for link in (it for it in window.pages.findChildren(QAbstractButton) if it.group()):
        link.click()
        user.do(user.core.database.read(bool))  # after what the page has asked for
        QApplication.processEvents()
        areas = [
            each for each in user.visible(QScrollArea) if each.widget().width() > each.viewport().width()
        ]
        found[link.accessibleName()] = out_of_reach(user, stack.currentWidget()) + areas
    assert len(found) >= 9 and not {name: each for name, each in found.items() if each}


def test_a_pages_key_leads_to_its_box_and_page_down_scrolls(user, tmp_path):
    exports = write_exports(tmp_path / "exports", lively(now().date(), 20))
    user.do(import_path(user.core, exports))
    user.shell.open_page()
    user.enter(user.shell.main_window).resize(1100, 500)
    user.press("Ctrl+4")
    assert "entry" in QApplication.focusWidget().accessibleName().lower()
    user.press("Ctrl+7")
    user.sees("Trends")
    [bar] = user.wait(
        lambda: [
            it.verticalScrollBar() for it in user.visible(QScrollArea) if it.verticalScrollBar().maximum()
        ]
    )
    user.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_PageDown)
    assert bar.value() > 0
