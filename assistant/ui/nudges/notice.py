"""One nudge as the desktop's notification. GNOME shows three buttons at most, so closing it dismisses it."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from assistant.base.values import NudgeOutcome
from assistant.core.nudges.answers import LABELS, OPTIONS, Answers
from assistant.core.nudges.live import Nudges, NudgeShown
from assistant.native.notifications import Closed
from assistant.ui.notices import Notices
from assistant.ui.nudges.popup import STAYS_MS
from assistant.ui.popups import Choices
from assistant.ui.shell import Shell

KEY = "nudge"


class NudgeNotice(QObject):
    """Stands in for `NudgePopup` where a window of ours would take the focus."""

    def __init__(self, shell: Shell, nudges: Nudges, answers: Answers) -> None:
        super().__init__(shell)
        self._bridge = shell.bridge
        self._nudges = nudges
        self._answers = answers
        self._notices = Notices(shell.bridge, lambda: shell.popups)
        self._shown: NudgeShown | None = None
        self._staying = QTimer(self, singleShot=True, interval=STAYS_MS)
        self._staying.timeout.connect(self._fade)

    def present(self, shown: NudgeShown) -> None:
        self._shown = shown
        self._show(shown, explains=False)

    def explain(self) -> None:
        """Show why the nudge came, in place of its text."""
        if self._shown:
            self._show(self._shown, explains=True)

    def _show(self, shown: NudgeShown, *, explains: bool) -> None:
        nudge = shown.nudge
        if nudge.is_question:
            outcomes = list(OPTIONS)
        elif explains:
            outcomes = [NudgeOutcome.ACCEPTED, NudgeOutcome.SNOOZED, NudgeOutcome.NEVER]
        else:
            outcomes = [NudgeOutcome.ACCEPTED, NudgeOutcome.SNOOZED]
        labels = LABELS | {NudgeOutcome.ACCEPTED: nudge.proposal.offer.label}
        choices: Choices = [(labels[outcome], partial(self._answer, outcome)) for outcome in outcomes]
        if not explains and not nudge.is_question:
            choices = [*choices, ("Why this?", self.explain)]
        text = nudge.words.why if explains else nudge.words.text
        self._notices.show(KEY, nudge.words.title, text, choices, self._fade, self._closed)
        self._staying.start()

    def withdraw(self) -> None:
        self._shown = None
        self._staying.stop()
        self._notices.withdraw(KEY)

    def _closed(self, how: Closed) -> None:
        if how is Closed.BY_USER:
            self._answer(NudgeOutcome.DISMISSED)
        else:
            self._fade()

    def _answer(self, outcome: NudgeOutcome) -> None:
        if shown := self._shown:
            self.withdraw()
            self._bridge.run(self._answers.answer(shown.id, outcome))

    def _fade(self) -> None:
        if shown := self._shown:
            self.withdraw()
            self._bridge.call(self._nudges.faded, shown.id)
