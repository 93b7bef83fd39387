import time

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QScrollArea

from assistant.core.chats.chat import Chat, Turn
from assistant.ui.chat.turn_view import TurnActions, TurnView
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, discard, make_scrolling

TURNS_AT_ONCE = 12
FRAME_MS = 30


def _has_answer(turn: Turn) -> bool:
    return bool(turn.answer) or any(step.outcome for step in turn.steps)


class Transcript(QScrollArea):
    """The turns of a chat. It follows a growing answer until the user scrolls up."""

    content_resized = Signal()

    def __init__(self, chat: Chat, actions: TurnActions, margin: int) -> None:
        super().__init__()
        self._actions, self._chat = actions, chat
        self._views: dict[int, TurnView] = {}
        self._spare: TurnView | None = None
        self._first = 0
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

    def show_chat(self, chat: Chat) -> None:
        for view in self._views.values():
            discard(view)
        self._views.clear()
        self._chat, self._first, self._from_bottom = chat, max(len(chat.turns) - TURNS_AT_ONCE, 0), 0
        self._draw()

    def expect_turn(self, steps: int = 0) -> None:
        """Build the next turn's widgets while the user types, so that Enter does not wait for that."""
        if self._spare is None:
            self._spare = TurnView(self._actions)
            self._spare.setParent(self.widget())
            self._spare.hide()
            self._spare.ensurePolished()
        self._spare.expect_steps(steps)

    def refresh(self) -> None:
        """Draws at once when a turn or its answer begins, and otherwise leaves time between two frames."""
        turns = self._chat.turns
        begins = len(turns) - 1 not in self._views or (
            _has_answer(turns[-1]) and self.answered_turns < len(turns)
        )
        self._stale = True
        if begins or not self._pause.isActive():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._stale:
            started = time.perf_counter()
            self._draw()
            self._pause.start(max(FRAME_MS, round((time.perf_counter() - started) * 4000)))

    def _draw(self) -> None:
        self._stale = False
        chat = Chat(turns=self._chat.turns)  # the core may replace the turns meanwhile
        for index in [index for index in self._views if index >= len(chat.turns)]:
            discard(self._views.pop(index))
        self._first = min(self._first, len(chat.turns))
        self._earlier.setVisible(self._first > 0)
        for index, turn in enumerate(chat.turns[self._first :], self._first):
            if index not in self._views:
                before = [view for other, view in self._views.items() if other > index]
                self._views[index], self._spare = self._spare or TurnView(self._actions), None
                self._turns.insertWidget(
                    min(map(self._turns.indexOf, before), default=-1), self._views[index]
                )
            was_retried = chat.was_retried(index)
            self._views[index].display(turn, is_last=index == len(chat.turns) - 1, was_retried=was_retried)
            self._views[index].setVisible(_has_answer(turn) or not was_retried)
        self.answered_turns = len(chat.turns) - (bool(chat.turns) and not _has_answer(chat.turns[-1]))

    def _show_earlier(self) -> None:
        bar = self.verticalScrollBar()
        self._first, self._from_bottom = max(self._first - TURNS_AT_ONCE, 0), bar.maximum() - bar.value()
        self._draw()

    def follow(self) -> None:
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
        if self._content.hasHeightForWidth():
            return self._content.totalHeightForWidth(self.viewport().width())
        return self._content.totalSizeHint().height()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.content_resized.emit()
        return super().eventFilter(watched, event)
