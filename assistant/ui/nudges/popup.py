"""One nudge, in the corner of the screen. It never takes the focus, and fades by itself."""

from functools import partial

from PySide6.QtCore import QEvent, QPropertyAnimation, QRect, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent, QGuiApplication, QScreen
from PySide6.QtWidgets import QLabel, QLayout

from assistant.base.values import NudgeOutcome
from assistant.core.nudges.answers import EXPLAIN_NUDGE, KEYS, LABELS, OPTIONS, Answers
from assistant.core.nudges.arbiter import Nudge
from assistant.core.nudges.live import Nudges, NudgeShown
from assistant.ui.nudges.lines import fitted
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.floating import FloatingWindow, screen_under_pointer
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, show_text

TITLE = "Assistant nudge"
WIDTH = 432
MARGIN = 16
PADDING = 16
ICON = 24
GAP = 12
TEXT_WIDTH = WIDTH - 2 * PADDING - ICON - GAP - 2
TEXT_LINES = 3  # below the title
UNKNOWN_PANEL = 48
STAYS_MS = 20_000
FADES_MS = 500
ANSWERS = (NudgeOutcome.DISMISSED, NudgeOutcome.SNOOZED, NudgeOutcome.ACCEPTED)


def free_area(screen: QScreen) -> QRect:
    """Return the part of a screen that no panel covers. With several screens, X11 does not say which."""
    room = screen.availableGeometry()
    is_unknown = room == screen.geometry() and QGuiApplication.platformName() == "xcb"
    return room.adjusted(0, 0, -UNKNOWN_PANEL, -UNKNOWN_PANEL) if is_unknown else room


class NudgePopup(FloatingWindow):
    """Shows one nudge with its answers, and on request why it came."""

    def __init__(self, shell: Shell, nudges: Nudges, answers: Answers) -> None:
        super().__init__(TITLE)
        self.never_take_focus()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._shell = shell
        self._bridge = shell.bridge
        self._nudges = nudges
        self._answers = answers
        self._shown: NudgeShown | None = None
        self._explains = False
        self._room = QRect()
        self._build()
        self._staying = QTimer(self, singleShot=True, interval=STAYS_MS)
        self._fading = QPropertyAnimation(self, b"windowOpacity", self)
        self._fading.setDuration(FADES_MS)
        self._fading.setEndValue(0.0)
        self._staying.timeout.connect(self._fading.start)
        self._fading.finished.connect(self._faded)

    def _build(self) -> None:
        self._icon = Icon("nudge", "accent", ICON)
        self._keys = label(kind="key", wrap=False)
        self._title = label(kind="heading", wrap=False)
        self._text = label(kind="muted", wrap=False)
        self._why = Button("", self.explain, "link")
        self._buttons = row()
        self._close = Button("Dismiss", partial(self._answer, NudgeOutcome.DISMISSED), "icon", "close")
        self._never = Button(LABELS[NudgeOutcome.NEVER], partial(self._answer, NudgeOutcome.NEVER), "link")
        words = column(row(self._title, STRETCH, self._keys, self._never), self._text, gap=4)
        top = row(self._icon, words, gap=GAP, grow=words)
        top.setAlignment(self._icon, Qt.AlignmentFlag.AlignTop)
        bottom = row(self._why, STRETCH, self._buttons, self._close, gap=4)
        layout = column(frame(column(top, bottom, gap=GAP, margins=PADDING), "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def present(self, shown: NudgeShown) -> None:
        self._shown = shown
        self._explains = False
        self._room = free_area(screen_under_pointer())
        self._icon.change(shown.nudge.trigger.icon, "accent")
        self._draw()
        self.show()
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def explain(self) -> None:
        """Turn from the nudge's text to why it came, or back."""
        if self._shown:
            self._explains = not self._explains
            self._draw()

    def withdraw(self) -> None:
        self._shown = None
        self._staying.stop()
        self._fading.stop()
        self.hide()

    def _draw(self) -> None:
        assert self._shown
        nudge = self._shown.nudge
        words = nudge.words
        keys = self._keys_by_outcome(nudge)
        self._draw_buttons(nudge, keys)
        self._close.setVisible(nudge.is_question)
        self._why.relabel("Back" if self._explains else "Why this?")
        self._why.setToolTip(self._shell.keys_for(EXPLAIN_NUDGE))
        accepts = keys.get(NudgeOutcome.ACCEPTED)  # a question's keys are in its buttons' tips
        show_text(self._keys, f"{accepts} accepts" if accepts and not self._explains else "")
        self._never.setVisible(self._explains and not nudge.is_question)
        self.ensurePolished()
        beside_title = [part for part in (self._keys, self._never) if not part.isHidden()]
        beside = sum(part.sizeHint().width() + GAP for part in beside_title)
        self._fill(self._title, words.title, TEXT_WIDTH - beside, 1)
        self._fill(self._text, words.why if self._explains else words.text, TEXT_WIDTH, TEXT_LINES)
        self.setAccessibleName(f"{words.title}. {words.text}")
        self._place()
        self._stay()

    def _keys_by_outcome(self, nudge: Nudge) -> dict[NudgeOutcome, str]:
        keys = {}
        for action, (for_offer, for_question) in KEYS.items():
            outcome = for_question if nudge.is_question else for_offer
            keys[outcome] = self._shell.keys_for(action)
        return keys

    def _draw_buttons(self, nudge: Nudge, keys: dict[NudgeOutcome, str]) -> None:
        clear(self._buttons)
        outcomes = OPTIONS if nudge.is_question else ANSWERS
        for outcome in outcomes:
            if outcome is NudgeOutcome.ACCEPTED:
                button = Button(nudge.proposal.offer.label, partial(self._answer, outcome), "primary")
            else:
                button = Button(LABELS[outcome], partial(self._answer, outcome), "choice")
            button.setToolTip(keys.get(outcome, ""))
            self._buttons.addWidget(button)
            button.show()

    def _fill(self, target: QLabel, text: str, width: int, lines: int) -> None:
        target.setText(fitted(text, target.font(), width, lines))

    def _place(self) -> None:
        for layout in reversed(self.findChildren(QLayout)):
            layout.invalidate()
            layout.activate()
        width = max(WIDTH, self.sizeHint().width())
        height = self.sizeHint().height()
        self.put_at(
            QRect(self._room.right() - width - MARGIN, self._room.bottom() - height - MARGIN, width, height)
        )

    def _stay(self) -> None:
        self._fading.stop()
        self.setWindowOpacity(1)
        self._staying.start()

    def _answer(self, outcome: NudgeOutcome) -> None:
        if shown := self._shown:
            self.withdraw()
            self._bridge.run(self._answers.answer(shown.id, outcome))

    def _faded(self) -> None:
        if shown := self._shown:
            self.withdraw()
            self._bridge.call(self._nudges.faded, shown.id)

    def event(self, event: QEvent) -> bool:
        # Only a pointer that moves keeps it: one that merely rests in this corner must not.
        if event.type() == QEvent.Type.HoverMove and self._shown:
            self._stay()
        return super().event(event)
