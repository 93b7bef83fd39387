"""The scrolling list of the turns of a chat."""

import time

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QScrollArea

from assistant.base.text import one_line
from assistant.core.chats.snapshot import ChatSnapshot, Turn
from assistant.ui.chat.turn_view import TurnActions, TurnView
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, discard, make_scrolling

TURNS_AT_ONCE = 12
FOLDED_QUESTION = 48  # characters
FRAME_MS = 30  # the least time between two drawings of a growing answer
REST_FACTOR = 4  # and the rest is this many times as long as the last drawing took


def _has_answer(turn: Turn) -> bool:
    return bool(turn.answer) or any(step.outcome for step in turn.steps)


class ChatTranscript(QScrollArea):
    """Shows the last turns of a chat. It follows a growing answer until the user scrolls up."""

    content_resized = Signal()

    def __init__(self, chat: ChatSnapshot, actions: TurnActions, margin: int) -> None:
        super().__init__()
        self._actions = actions
        self._chat = chat
        self._views: dict[int, TurnView] = {}
        self._spare: TurnView | None = None
        self._first = 0  # the index of the first turn that is shown
        self._from_bottom: int | None = 0  # the distance to keep while the content grows
        self._stale = False
        self.answered_turns = 0  # the number of turns drawn, less the last if it has no answer yet
        self._earlier = Button("Show earlier turns", self._show_earlier, "link")
        self._turns = column(gap=16)
        self._content = column(self._earlier, self._turns, STRETCH, margins=(margin, 16, margin, 12))
        make_scrolling(self, self._content)
        self.setAccessibleName("Conversation")
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._catch_up)
        self.verticalScrollBar().rangeChanged.connect(self._keep_position)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled_by_user)

    def show_chat(self, chat: ChatSnapshot) -> None:
        """Turn to another chat, at its end."""
        for view in self._views.values():
            discard(view)
        self._views.clear()
        self._chat = chat
        self._first = max(len(chat.turns) - TURNS_AT_ONCE, 0)
        self._from_bottom = 0
        self._draw()

    @property
    def expects_turn(self) -> bool:
        return self._spare is not None

    def expect_turn(self, steps: int = 0) -> None:
        """Build the next turn's widgets while the user types, so that Enter does not wait for that."""
        if self._spare is None:
            self._spare = TurnView(self._actions)
            self._spare.setParent(self.widget())
            self._spare.hide()
            self._spare.ensurePolished()
        self._spare.expect_steps(steps)

    def refresh(self, chat: ChatSnapshot) -> None:
        """Draw a newer snapshot: at once if a turn or its answer begins, or else with the next frame."""
        self._chat = chat
        self._stale = True
        if self._has_a_beginning() or not self._pause.isActive():
            self._catch_up()

    def _has_a_beginning(self) -> bool:
        turns = self._chat.turns
        if len(turns) - 1 not in self._views:
            return True
        return _has_answer(turns[-1]) and self.answered_turns < len(turns)

    def _catch_up(self) -> None:
        if self._stale:
            started = time.perf_counter()
            self._draw()
            took_ms = (time.perf_counter() - started) * 1000
            self._pause.start(max(FRAME_MS, round(took_ms * REST_FACTOR)))

    def _draw(self) -> None:
        self._stale = False
        turns = self._chat.turns
        for index in list(self._views):
            if index >= len(turns):
                discard(self._views.pop(index))
        self._first = min(self._first, len(turns))
        self._earlier.setVisible(self._first > 0)
        models = {turn.model for turn in turns if turn.model}
        names_model = bool(models) and models != {self._actions.model_in_use()}  # which its chip names
        for index, turn in enumerate(turns[self._first :], self._first):
            view = self._views.get(index) or self._add_view(index)
            was_retried = self._chat.was_retried(index)
            folded_as = "Earlier answer" if was_retried else ""
            if self._chat.was_edited(index):
                folded_as = f"Before the edit: {one_line(turn.question, FOLDED_QUESTION)}"
            view.display(turn, is_last=index == len(turns) - 1, folded_as=folded_as, names_model=names_model)
            view.setVisible(_has_answer(turn) or not was_retried)
        self.answered_turns = len(turns)
        if turns and not _has_answer(turns[-1]):
            self.answered_turns -= 1

    def _add_view(self, index: int) -> TurnView:
        view = self._spare or TurnView(self._actions)
        self._spare = None
        places_of_later = [
            self._turns.indexOf(later) for other, later in self._views.items() if other > index
        ]
        self._turns.insertWidget(min(places_of_later, default=-1), view)
        self._views[index] = view
        return view

    def _show_earlier(self) -> None:
        bar = self.verticalScrollBar()
        self._first = max(self._first - TURNS_AT_ONCE, 0)
        self._from_bottom = bar.maximum() - bar.value()
        self._draw()

    def follow(self) -> None:
        """Scroll to the end, and stay there as it grows."""
        self._from_bottom = 0
        self._keep_position()

    def _keep_position(self) -> None:
        if self._from_bottom is not None:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum() - self._from_bottom)

    def _scrolled_by_user(self) -> None:
        bar = self.verticalScrollBar()
        self._from_bottom = 0 if bar.sliderPosition() >= bar.maximum() else None

    def scroll_page(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.triggerAction(
            bar.SliderAction.SliderPageStepAdd if direction > 0 else bar.SliderAction.SliderPageStepSub
        )

    def copy_last_answer(self) -> None:
        if self._views:
            self._views[max(self._views)].copy_answer()

    def content_height(self) -> int:
        """Return the height at which nothing would need scrolling."""
        if self._content.hasHeightForWidth():
            return self._content.totalHeightForWidth(self.viewport().width())
        return self._content.totalSizeHint().height()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.content_resized.emit()
        return super().eventFilter(watched, event)
