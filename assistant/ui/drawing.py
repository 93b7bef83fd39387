"""Puts slow work behind the drawing that the user is waiting for."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer


def draw_now() -> None:
    """Lay out and paint what has changed, which Qt would otherwise put off until nothing else is queued."""
    QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)


def after_drawing(owner: QObject, work: Callable[[], object]) -> None:
    """Do `work` once what has changed so far is painted, unless `owner` is deleted first."""

    def draw_first() -> None:
        draw_now()
        work()

    QTimer.singleShot(0, owner, draw_first)
