"""An entry's photos: small on its card, and large in a window of their own."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from assistant.base.errors import StorageError
from assistant.features.journal.entries import Entries
from assistant.features.journal.tables import Photo
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import choose_new_file
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

SMALL = QSize(240, 112)
LARGE = QSize(960, 560)
_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


def _picture(content: bytes, room: QSize, density: float) -> QImage:
    """The photo, no larger than `room`. The image is null where Qt cannot read its format."""
    file = QBuffer()
    file.setData(QByteArray(content))
    reader = QImageReader(file)
    reader.setAutoTransform(True)
    pixels = room * density
    decoded_side = 2 * max(pixels.width(), pixels.height())  # a JPEG is decoded much faster at a smaller size
    if max(reader.size().width(), reader.size().height()) > decoded_side:
        reader.setScaledSize(reader.size().scaled(decoded_side, decoded_side, _KEEP_SHAPE))
    image = reader.read()
    if image.width() > pixels.width() or image.height() > pixels.height():
        image = image.scaled(pixels, _KEEP_SHAPE, Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(density)
    return image


class Album:
    """Shows the photos of a page. It keeps the small ones, since a card is drawn anew when it changes."""

    def __init__(self, bridge: Bridge, entries: Entries) -> None:
        self._bridge = bridge
        self._entries = entries
        self._small: dict[str, QImage] = {}  # by their digests

    def keep_only(self, photos: Iterable[Photo]) -> None:
        """Lets go of the small pictures of all other photos."""
        digests = {photo.digest for photo in photos}
        self._small = {digest: image for digest, image in self._small.items() if digest in digests}

    def strip_of(self, photos: Sequence[Photo]) -> QWidget:
        """A row of small pictures, each of which opens the large one."""
        flow = Flow()
        strip = frame(flow)
        for number, photo in enumerate(photos, 1):
            button = Button(f"Photo {number}", partial(self._open, strip, photo), "photo")
            button.setAccessibleName(f"Photo {number}")
            flow.addWidget(button)
            show = partial(self._show_small, button, photo)
            if photo.digest in self._small:
                show(self._small[photo.digest])
            else:
                self._bridge.run(self._load(photo, SMALL, strip.devicePixelRatioF()), show)
        return strip

    async def _load(self, photo: Photo, room: QSize, density: float) -> QImage:
        content = await self._entries.content_of(photo)
        return await asyncio.to_thread(_picture, content, room, density)

    def _show_small(self, button: Button, photo: Photo, image: QImage) -> None:
        self._small[photo.digest] = image
        if isValid(button) and not image.isNull():
            button.setText("")
            button.setIcon(QIcon(QPixmap.fromImage(image)))
            button.setIconSize(image.deviceIndependentSize().toSize())

    def _open(self, strip: QWidget, photo: Photo) -> None:
        loading = self._load(photo, LARGE, strip.devicePixelRatioF())
        self._bridge.run(loading, partial(self._show_large, strip.window(), photo))

    def _show_large(self, window: QWidget, photo: Photo, image: QImage) -> None:
        dialog = QDialog(window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Photo")
        notice = Notice()
        picture = label("This kind of picture cannot be shown here. Save a copy to open it.", "muted")
        if not image.isNull():
            picture.setPixmap(QPixmap.fromImage(image))
            picture.setAccessibleName("The photo")

        def save(file: Path) -> None:
            self._bridge.run(self._save(photo, file), lambda _: dialog.accept(), notice.fail)

        def choose_file() -> None:
            choose_new_file(dialog, "Save the photo", save, Path.home() / Path(photo.name).name)

        buttons = row(STRETCH, Button("Save a copy…", choose_file), Button("Close", dialog.accept, "primary"))
        dialog.setLayout(column(picture, notice, buttons, margins=16))
        dialog.open()

    async def _save(self, photo: Photo, file: Path) -> None:
        content = await self._entries.content_of(photo)
        try:
            await asyncio.to_thread(file.write_bytes, content)
        except OSError as cause:
            raise StorageError(f"{file.name} cannot be written: {cause.strerror}.") from cause
