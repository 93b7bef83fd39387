"""Offers to take notes when a call begins, if the user has asked for that."""

from collections.abc import Callable
from datetime import datetime, timedelta

from assistant.base.events import Events
from assistant.core.nudges.calls import looks_like_call
from assistant.core.popups import Popup, PopupWithdrawn
from assistant.core.senses.activity import Sample
from assistant.core.tools.step import Call

SAME_CALL_WITHIN = timedelta(minutes=20)  # for which its window may be behind others
SHOWN_FOR = timedelta(minutes=2)
POPUP = Popup(
    "meeting offer",
    "microphone",
    "Take notes of this call?",
    "Nothing is heard unless you say so.",
    (("Take notes", Call("take_meeting_notes")),),
    goes_at_a_choice=True,
)


class Offer:
    """Once for each call, and with no sound."""

    def __init__(self, events: Events, is_taking: Callable[[], bool]) -> None:
        self._events = events
        self._is_taking = is_taking
        self._last_in_call: datetime | None = None
        self._shown_at: datetime | None = None

    def observe(self, sample: Sample) -> None:
        is_taking = self._is_taking()
        if self._shown_at and (is_taking or sample.is_blind or sample.time - self._shown_at > SHOWN_FOR):
            self._shown_at = None
            self._events.publish(PopupWithdrawn(POPUP.key))
        if not (is_taking or looks_like_call(sample.app, sample.title)):
            return
        is_new = self._last_in_call is None or sample.time - self._last_in_call > SAME_CALL_WITHIN
        self._last_in_call = sample.time
        if is_new and not is_taking:
            self._shown_at = sample.time
            self._events.publish(POPUP)
