"""Words that several windows share."""

from datetime import datetime

from PySide6.QtCore import QDate, QLocale

from assistant.base.clock import clock_text, local_time, now
from assistant.base.values import Remedy

REMEDY_LABELS = {
    Remedy.GET_MODEL: "Get a model",
    Remedy.MODEL_SETTINGS: "Model settings",
    Remedy.LEAVE_PRIVACY_MODE: "Leave privacy mode",
    Remedy.VOICE_SETTINGS: "Voice settings",
    Remedy.SENSES_SETTINGS: "Senses settings",
}


def when_text(moment: datetime) -> str:
    """Name a moment as briefly as its age allows: 14:05, Yesterday, Monday, 3 Mar, 3 Mar 2024."""
    local = local_time(moment)
    today = now().astimezone().date()
    locale = QLocale()
    days = (today - local.date()).days
    if days == 0:
        return clock_text(local)
    if days == 1:
        return "Yesterday"
    if 0 < days < 7:
        pattern = "dddd"
    elif local.year == today.year:
        pattern = "d MMM"
    else:
        pattern = "d MMM yyyy"
    return locale.toString(QDate(local.year, local.month, local.day), pattern)
