"""The ways in which the user attaches something: a menu, and dropping files."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QImage, QImageWriter
from PySide6.QtWidgets import QMenu, QWidget

from assistant.base.picture import Picture
from assistant.base.values import Ability, AttachmentKind, Permission, PermissionStatus
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import MAX_ATTACHMENTS, PASTED_PICTURE
from assistant.native.wayland.abilities import why_not
from assistant.ui.chat.composer import local_files
from assistant.ui.chat.context_bar import ContextBar
from assistant.ui.chat_services import ChatServices
from assistant.ui.shell import Shell
from assistant.ui.theme import icon
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import choose_files
from assistant.ui.widgets.floating import screen_under_pointer
from assistant.ui.widgets.layout import shortcut

KEYS = "Ctrl+K"
STEP_ASIDE_MS = 250  # for our window to fade and the one below to draw itself; neither is announced
CONSENT = "May Assistant read your screen when you ask? It is read on this machine, and no picture is saved."
ONE_OF_EACH = (AttachmentKind.WINDOW, AttachmentKind.CLIPBOARD)


def _as_png(picture: QImage) -> bytes:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    QImageWriter(file, b"png").write(picture)
    return bytes(file.data().data())


class Attacher(QObject):
    """Adds the window's text, a region, the clipboard or files to the context of the next question."""

    needs_focus = Signal()  # its window was out of the way, or something was dropped on it

    def __init__(
        self, host: QWidget, shell: Shell, services: ChatServices, bar: ContextBar, notice: Notice
    ) -> None:
        super().__init__(host)
        self._host = host
        self._shell = shell
        self._bridge = shell.bridge
        self._summoner = shell.summoner
        self._collector = services.collector
        self._screen = services.screen
        self._permissions = services.permissions
        self._bar = bar
        self._notice = notice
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
        if not isinstance(event, QDropEvent):
            return False
        files = local_files(event.mimeData())
        if not files:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would make its source delete the file
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.attach_files(files)
        return True

    def _open_menu(self) -> None:
        menu = QMenu(self._host)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._window_behind:
            menu.addAction(
                icon("text"), "The &window's text", partial(self._with_consent, self._attach_window)
            )
        menu.addAction(icon("region"), "A screen &region", partial(self._with_consent, self._attach_region))
        menu.addAction(icon("copy"), "The &clipboard", self._attach_clipboard)
        is_private = self._shell.is_private
        for sensing in menu.actions():
            sensing.setEnabled(not is_private)
        file = menu.addAction(icon("file"), "A &file…", self._choose_files)
        corner = self.origin() + self.button.mapTo(self._host, self.button.rect().bottomRight())
        corner.setX(corner.x() - menu.sizeHint().width())
        menu.popup(corner)
        menu.setActiveAction(file if is_private else menu.actions()[0])

    def _add(
        self, attaching: Coroutine[Any, Any, Attachment], then: Callable[[], object] | None = None
    ) -> None:
        """Add what the core makes to the chips, or show why it could not. `then` follows either."""

        def ended(outcome: Attachment | str) -> None:
            if isinstance(outcome, Attachment):
                self._take(outcome)
            else:
                self._notice.fail(outcome)
            if then:
                then()

        self._bridge.run(attaching, ended, ended)

    def _take(self, new: Attachment) -> None:
        context = self._bar.context
        kept = list(context.attachments)
        if new.kind in ONE_OF_EACH and new.name != PASTED_PICTURE:
            kept = [old for old in kept if old.name != new.name]
        if len(kept) >= MAX_ATTACHMENTS:
            self._notice.fail(f"A question takes at most {MAX_ATTACHMENTS} attachments.")
        else:
            self._bar.show_context(replace(context, attachments=(*kept, new)))

    def _attach_clipboard(self) -> None:
        self._add(self._collector.attach_clipboard())

    def attach_picture(self, picture: QImage) -> None:
        self._notice.dismiss()

        async def attach() -> Attachment:
            return await self._collector.attach_picture(await asyncio.to_thread(_as_png, picture))

        self._add(attach())

    def attach_files(self, files: list[Path]) -> None:
        self._notice.dismiss()
        self.needs_focus.emit()
        self._attach_in_turn(files[: MAX_ATTACHMENTS + 1])  # one more, which says that there are too many

    def _attach_in_turn(self, files: list[Path]) -> None:
        if files:
            self._add(self._collector.attach_file(files[0]), partial(self._attach_in_turn, files[1:]))

    def _choose_files(self) -> None:
        dialog = choose_files(self._host, "Attach files", self.attach_files, Path.home())
        dialog.rejected.connect(self.needs_focus)

    def offer_window(self) -> None:
        """Ask whether the window may be read, where that is switched on but the user has never been asked."""
        if self._permissions.known[Permission.SCREEN] is PermissionStatus.UNKNOWN:
            self._with_consent(self._attach_window)

    def _with_consent(self, look: Callable[[], None]) -> None:
        """Once reading the screen is allowed, get our window out of the way and `look`."""

        def step_aside(_: object = None) -> None:
            self._host.window().hide()
            QTimer.singleShot(STEP_ASIDE_MS, self, look)

        def allow() -> None:
            self._notice.dismiss()
            self._bridge.run(
                self._permissions.record(Permission.SCREEN, PermissionStatus.GRANTED), step_aside
            )

        def deny() -> None:
            self._notice.dismiss()
            self._bridge.run(self._permissions.record(Permission.SCREEN, PermissionStatus.DENIED))

        if self._permissions.known[Permission.SCREEN] is PermissionStatus.GRANTED:
            step_aside()
        else:
            self._notice.inform(CONSENT, Button("Allow", allow), Button("Don't allow", deny))

    def _attach_window(self) -> None:
        self._add(self._collector.attach_window(self._window_behind), self.needs_focus.emit)

    def _attach_region(self) -> None:
        if why_not(Ability.PLACES):
            self._add(self._region_from_desktops_dialog(), self.needs_focus.emit)
        else:
            self._pick_region()

    async def _region_from_desktops_dialog(self) -> Attachment:
        return await self._collector.attach_region(await self._screen.chosen_region())

    def _pick_region(self) -> None:
        from assistant.ui.region_picker import RegionPicker, area_of

        screen = screen_under_pointer()
        area = area_of(screen)

        async def take_still() -> Picture:
            return self._screen.region(area)

        def show_picker(still: Picture) -> None:
            self._picker = RegionPicker(still, screen, self._region_picked)
            self._picker.showFullScreen()
            self._summoner.claim_focus(self._picker)

        def fail(message: str) -> None:
            self._notice.fail(message)
            self.needs_focus.emit()

        self._bridge.run(take_still(), show_picker, fail)

    def _region_picked(self, part: Picture | None) -> None:
        self._picker = None
        if part:
            self._add(self._collector.attach_region(part))
        QTimer.singleShot(0, self, self.needs_focus.emit)  # once the picker has closed
