"""The ways in which the user attaches something: a menu, and dropping files."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from assistant.base.picture import Picture
from assistant.base.values import Ability, AttachmentKind, Permission, PermissionStatus
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import MAX_ATTACHMENTS
from assistant.native.wayland.abilities import why_not
from assistant.ui.chat.composer import local_files
from assistant.ui.chat.context_bar import ContextBar
from assistant.ui.theme import icon
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import choose_files
from assistant.ui.widgets.layout import shortcut

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

KEYS = "Ctrl+K"
STEP_ASIDE_MS = 250  # for our window to fade, and the one below to draw itself
CONSENT = "May Assistant read your screen when you ask? It is read on this machine, and no picture is saved."
ONE_OF_EACH = (AttachmentKind.WINDOW, AttachmentKind.CLIPBOARD)


class Attacher(QObject):
    needs_focus = Signal()  # its window was out of the way, or something was dropped on it

    def __init__(self, host: QWidget, shell: "Shell", bar: ContextBar, notice: Notice) -> None:
        super().__init__(host)
        self._host, self._bar, self._notice = host, bar, notice
        self._bridge, self._core = shell.bridge, shell.core
        self._summoner = shell.summoner
        self.origin: Callable[[], QPoint] = lambda: host.mapToGlobal(QPoint())
        self._picker: QWidget | None = None
        self.button = Button("Attach", self._open_menu, "icon", "clip", KEYS)
        shortcut(KEYS, host, self._open_menu)
        host.setAcceptDrops(True)
        host.installEventFilter(self)

    @property
    def _window_behind(self) -> int | None:
        return self._summoner.behind(self._host.window())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and (files := local_files(event.mimeData())):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would make its source delete the file
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self.attach_files(files)
            return True
        return False

    def _open_menu(self) -> None:
        menu = QMenu(self._host)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, picture, action, is_offered in (
            ("The &window's text", "text", partial(self._with_consent, self._window), self._window_behind),
            ("A screen &region", "region", partial(self._with_consent, self._region), True),
            ("The &clipboard", "copy", lambda: self._add(self._core.context.attach_clipboard()), True),
            ("A &file…", "file", self._choose_files, True),
        ):
            if is_offered:
                item = menu.addAction(icon(picture), name, action)
                item.setEnabled(picture == "file" or not self._core.privacy.is_on)
        corner = self.origin() + self.button.mapTo(self._host, self.button.rect().bottomRight())
        corner.setX(corner.x() - menu.sizeHint().width())
        menu.popup(corner)
        menu.setActiveAction(next(each for each in menu.actions() if each.isEnabled()))

    def _add(self, attaching: Coroutine[Any, Any, Attachment], then: Callable[[], object] = bool) -> None:
        def add(new: Attachment) -> None:
            context = self._bar.context
            kept = [
                each
                for each in context.attachments
                if each.kind is not new.kind or new.kind not in ONE_OF_EACH
            ]
            if len(kept) >= MAX_ATTACHMENTS:
                self._notice.fail(f"A question takes at most {MAX_ATTACHMENTS} attachments.")
            else:
                self._bar.show_context(replace(context, attachments=(*kept, new)))
            then()

        def fail(message: str) -> None:
            self._notice.fail(message)
            then()

        self._bridge.run(attaching, add, fail)

    def attach_files(self, files: list[Path]) -> None:
        self._notice.dismiss()
        self.needs_focus.emit()
        self._attach_in_turn(files[: MAX_ATTACHMENTS + 1])

    def _attach_in_turn(self, files: list[Path]) -> None:
        if files:
            self._add(self._core.context.attach_file(files[0]), lambda: self._attach_in_turn(files[1:]))

    def _choose_files(self) -> None:
        dialog = choose_files(self._host, "Attach files", self.attach_files, Path.home())
        dialog.rejected.connect(self.needs_focus)

    def offer_window(self) -> None:
        """Screen capture is switched on, but the user has never been asked."""
        if self._core.permissions.known[Permission.SCREEN] is PermissionStatus.UNKNOWN:
            self._with_consent(self._window)

    def _with_consent(self, look: Callable[[], None]) -> None:
        def step_aside() -> None:
            self._host.window().hide()
            QTimer.singleShot(STEP_ASIDE_MS, self, look)

        def answer(status: PermissionStatus, then: Callable[[], object]) -> None:
            self._notice.dismiss()
            self._bridge.run(self._core.permissions.record(Permission.SCREEN, status), lambda _: then())

        if self._core.permissions.known[Permission.SCREEN] is PermissionStatus.GRANTED:
            step_aside()
        else:
            self._notice.inform(
                CONSENT,
                Button("Allow", partial(answer, PermissionStatus.GRANTED, step_aside)),
                Button("Don't allow", partial(answer, PermissionStatus.DENIED, bool)),
            )

    def _window(self) -> None:
        self._add(self._core.context.attach_window(self._window_behind), self.needs_focus.emit)

    def _region(self) -> None:
        from assistant.ui.region_picker import RegionPicker, area_of

        async def chosen() -> Attachment:
            return await self._core.context.attach_region(await self._core.screen.chosen_region())

        if why_not(Ability.WINDOWS):
            self._add(chosen(), self.needs_focus.emit)
            return
        screen = QGuiApplication.screenAt(QCursor.pos()) or QGuiApplication.primaryScreen()
        area = area_of(screen)

        async def grab() -> Picture:
            return self._core.screen.region(area)

        def pick(still: Picture) -> None:
            self._picker = RegionPicker(still, screen, picked)
            self._picker.showFullScreen()
            self._summoner.claim_focus(self._picker)

        def picked(part: Picture | None) -> None:
            self._picker = None
            if part:
                self._add(self._core.context.attach_region(part))
            QTimer.singleShot(0, self, self.needs_focus.emit)

        def fail(message: str) -> None:
            self._notice.fail(message)
            self.needs_focus.emit()

        self._bridge.run(grab(), pick, fail)
