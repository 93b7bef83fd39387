from collections.abc import Coroutine
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from assistant.base.errors import InvalidInput
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat, ChatUpdated
from assistant.core.senses.context import Context
from assistant.core.tools.step import Step
from assistant.core.turns.orchestrator import check_question
from assistant.core.turns.while_typing import Previewed, Typed
from assistant.ui.chat.attacher import Attacher
from assistant.ui.chat.composer import Composer
from assistant.ui.chat.context_bar import ContextBar
from assistant.ui.chat.preview import CommandPreview
from assistant.ui.chat.tone_button import TONE_KEYS, ToneButton
from assistant.ui.chat.transcript import Transcript
from assistant.ui.chat.turn_view import TurnActions
from assistant.ui.widgets.controls import Notice
from assistant.ui.widgets.layout import shortcut

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

# Drawing would hold up the core, so it gets a head start in which to send the question off.
HEAD_START_MS = 25
SPARE_TURN_MS = 100  # the first letters are drawn before


class ChatPanel(QObject):
    """Joins a composer, a transcript and a notice to the core. Its host lays the three out."""

    changed = Signal()

    def __init__(self, host: QWidget, shell: "Shell", *, composer_kind: str = "", margin: int = 24) -> None:
        super().__init__(host)
        self._bridge, self._orchestrator = shell.bridge, shell.core.orchestrator
        self.chat, self.trigger = Chat(), Trigger.UI_CLICK
        self._sending: dict[Chat, int] = {}  # the index of the turn that is on its way
        self.composer, self.notice = Composer(composer_kind), Notice()
        self.chips = ContextBar(shell.bridge, lambda: self.chat)
        self.attacher = Attacher(host, shell, self.chips, self.notice)
        self.tone = ToneButton(shell.bridge, lambda: self.chat)
        self.changed.connect(self.tone.refresh)
        shortcut(TONE_KEYS, host, self.tone.offer)
        self.preview = CommandPreview(self.ask_model)
        self._drafts, executor = shell.core.while_typing, shell.core.executor
        self._draft: Typed | None = None
        sources = shell.core.search.sources
        actions = TurnActions(
            self.retry,
            shell.apply_remedy,
            shell.upgrade_model,
            shell.core.models.is_weak,
            self._undo,
            partial(self._bridge.call, executor.decide),
            lambda name: tool.traits.icon if (tool := executor.tools.get(name)) else "plug",
            lambda cited: sources[cited.kind].open(shell, cited.ref_id),
            lambda kind: sources[kind].icon,
        )
        self.transcript = Transcript(self.chat, actions, margin)
        self._head_start = QTimer(self, singleShot=True, interval=HEAD_START_MS)
        self._head_start.timeout.connect(self._show_progress)
        self.composer.submitted.connect(self.submit)
        self.composer.submitted_to_model.connect(self.ask_model)
        self.composer.undo_in_empty_box.connect(self._undo_last)
        self.composer.textChanged.connect(self._typed)
        self.composer.viewport().installEventFilter(self.attacher)  # dragged files
        self.composer.files_given.connect(self.attacher.attach_files)
        self.composer.backspace_in_empty_box.connect(self.chips.remove_last)
        self.chips.changed.connect(self._context_changed)
        self._bridge.announced.connect(self._on_event)
        shortcut("Ctrl+R", host, self.retry)
        shortcut("Ctrl+Shift+C", host, self.transcript.copy_last_answer)
        shortcut("PgUp", host, lambda: self.transcript.scroll_page(-1))
        shortcut("PgDown", host, lambda: self.transcript.scroll_page(1))

    @property
    def context(self) -> Context:
        return self.chips.context

    @context.setter
    def context(self, context: Context) -> None:
        self.chips.show_context(context)
        self._drop_used()

    def _drop_used(self) -> None:
        """What the model has got shows on its turn. A command leaves the chips where they are."""
        used = [each for turn in self.chat.turns[-1:] if turn.attachments for each in turn.offered]
        self.chips.keep(lambda each: each not in used)

    def _context_changed(self) -> None:
        if not self.composer.document().isEmpty():
            self._offer_draft()
        self.changed.emit()

    def _offer_draft(self) -> Typed:
        self._draft = Typed(self.chat, self.composer.text(), self.context)
        self._bridge.call(self._drafts.note, self._draft)
        return self._draft

    @property
    def busy(self) -> bool:
        # In the order in which a question passes them, so that it cannot slip between the two.
        return self._sending.get(self.chat) == len(self.chat.turns) or self.chat.is_answering

    @property
    def hint(self) -> str:
        if self.chat.pending:
            return "Type your answer…"
        follows_up = (turn := self.chat.last_turn) and not turn.is_command
        return "Ask a follow-up…" if follows_up else "Ask anything, or give a command…"

    def show_chat(self, chat: Chat) -> None:
        """What is typed in the box stays there."""
        self.chat = chat
        self.transcript.show_chat(chat)
        self.notice.dismiss()
        self.chips.refresh()

    def _typed(self) -> None:
        if not self.notice.isHidden():
            self.notice.dismiss()
        if not self._offer_draft().text.strip():
            self.preview.display("")
        if not self.busy:
            QTimer.singleShot(SPARE_TURN_MS, self, self.transcript.expect_turn)

    def ask_model(self) -> None:
        """With the typed text, or else with the last command."""
        if self.composer.text().strip():
            self.submit(to_model=True)
        elif (turn := self.chat.last_turn) and turn.is_command:
            self.retry()

    def _undo(self, step: Step) -> None:
        self._bridge.run(self._orchestrator.undo(step), None, self.notice.fail)

    def _undo_last(self) -> None:
        steps = turn.steps if (turn := self.chat.last_turn) else ()
        if undoable := [step for step in steps if step.can_undo and not step.undone]:
            self._undo(undoable[-1])

    def submit(self, *, to_model: bool = False) -> None:
        text = self.composer.text()
        if not text.strip():
            return
        if self.busy:
            self.notice.inform("The last answer is still coming. Escape stops it.")
            return
        try:
            check_question(text)
        except InvalidInput as error:
            self.notice.fail(str(error))
            return
        context = replace(self.context, pasted=self.composer.has_pasted)
        self._send(self._orchestrator.ask(text, self.chat, self.trigger, context, to_model=to_model), text)
        self.composer.reset()

    def retry(self) -> None:
        if self.chat.turns and not self.busy:
            self._send(self._orchestrator.retry(self.chat, Trigger.UI_CLICK, self.context), "")
            self.composer.setFocus()

    def _send(self, asking: Coroutine[Any, Any, object], typed: str) -> None:
        chat, index = self.chat, len(self.chat.turns)

        def ended(_: object = None) -> None:
            if self._sending.get(chat) == index:
                del self._sending[chat]
            self.changed.emit()

        def not_saved(message: str) -> None:
            self.composer.insert_text(typed)
            self.notice.fail(message)
            ended()

        self._sending[chat] = index
        self._head_start.start()
        self._bridge.run(asking, ended, not_saved)
        self.transcript.follow()

    def stop(self) -> bool:
        """Returns whether there was something to stop."""
        if was_busy := self.busy:  # the core may have stopped it before the next line runs
            self._bridge.run(self._orchestrator.stop(self.chat))
        return was_busy

    def _on_event(self, event: object) -> None:
        if event == ChatUpdated(self.chat):
            steps = [step for turn in self.chat.turns[-1:] for step in turn.steps]
            has_result = not self.chat.is_answering or any(step.outcome for step in steps)
            if has_result or not self._head_start.isActive():
                self._show_progress()
        elif isinstance(event, Previewed) and event.typed is self._draft:
            self.preview.display(event.action, event.icon)
            self.transcript.expect_turn(steps=int(bool(event.action)))
            self.changed.emit()

    def _show_progress(self) -> None:
        self.transcript.refresh()
        self._drop_used()
        self.changed.emit()
