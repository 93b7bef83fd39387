"""One chat in a window: what is typed goes to the core, and the core's snapshots are drawn."""

from collections.abc import Coroutine
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.values import Trigger
from assistant.core.chats.snapshot import ChatHandle, ChatSnapshot, ChatUpdated, Turn
from assistant.core.commands.pending import MAX_ALTERNATIVES, alternatives_in
from assistant.core.senses.context import Context
from assistant.core.tools.step import Call, Step
from assistant.core.turns.orchestrator import check_question
from assistant.core.turns.while_typing import Previewed, Typed
from assistant.ui.chat.attacher import Attacher
from assistant.ui.chat.composer import Composer
from assistant.ui.chat.context_bar import ContextBar
from assistant.ui.chat.tone_button import TONE_KEYS, ToneButton
from assistant.ui.chat.transcript import ChatTranscript
from assistant.ui.chat.turn_view import TurnActions
from assistant.ui.chat_services import ChatServices
from assistant.ui.drawing import after_drawing
from assistant.ui.shell import Shell
from assistant.ui.widgets.alternatives import keys_for
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import shortcut


class ChatPanel(QObject):
    """Joins a composer, a transcript and the smaller parts of a chat to the core. Its host lays them out."""

    changed = Signal()
    typed = Signal(object)  # what stands in the box, once the core has been told
    previewed = Signal(str, str)  # what Enter would do, if that is a command, and its icon

    def __init__(
        self,
        host: QWidget,
        shell: Shell,
        services: ChatServices,
        *,
        composer_kind: str = "",
        margin: int = 24,
    ) -> None:
        super().__init__(host)
        self._shell = shell
        self._bridge = shell.bridge
        self._chats = services.chats
        self.chat = self._chats.new()  # the newest snapshot of the chat that it shows
        self.trigger = Trigger.UI_CLICK
        self._sending: dict[ChatHandle, int] = {}  # the index of the turn that is on its way to the core
        self._typed: Typed | None = None
        self._edited: Turn | None = None  # its question stands in the box

        self.composer = Composer(composer_kind)
        self.notice = Notice()
        self.chips = ContextBar(shell, services, lambda: self.chat)
        self.attacher = Attacher(host, shell, services, self.chips, self.notice)
        self.tone = ToneButton(shell.bridge, services.chats, lambda: self.chat)
        self.transcript = ChatTranscript(self.chat, self._turn_actions(shell, services), margin)
        self._connect(host)

    def _turn_actions(self, shell: Shell, services: ChatServices) -> TurnActions:
        sources = services.sources
        return TurnActions(
            retry=self.retry,
            edit=self._edit,
            remedy=shell.apply_remedy,
            upgrade=shell.upgrade_model,
            is_weak=shell.models.is_weak,
            model_in_use=partial(_model_in_use, shell),
            undo=self._undo,
            choose=self._choose,
            decide=partial(self._bridge.call, self._chats.decide),
            icon_of_tool=self._chats.icon_of_tool,
            lists_paths=self._chats.lists_paths,
            open_path=self._open_path,
            open_item=lambda cited: sources[cited.kind].open(shell, cited.ref_id),
            icon_of_kind=lambda kind: sources[kind].icon,
        )

    def _connect(self, host: QWidget) -> None:
        self.changed.connect(self.tone.refresh)
        self.composer.submitted.connect(self.submit)
        self.composer.was_reset.connect(self._end_edit)
        self.composer.submitted_to_model.connect(self.ask_model)
        self.composer.undo_in_empty_box.connect(self._undo_last)
        self.composer.textChanged.connect(self._text_changed)
        self.composer.viewport().installEventFilter(self.attacher)  # dragged files
        self.composer.files_given.connect(self.attacher.attach_files)
        self.composer.picture_given.connect(self.attacher.attach_picture)
        self.composer.backspace_in_empty_box.connect(self.chips.remove_last)
        self.chips.changed.connect(self._context_changed)
        self._bridge.announced.connect(self._on_event)
        shortcut(TONE_KEYS, host, self.tone.offer)
        for number in range(1, MAX_ALTERNATIVES + 1):
            shortcut(keys_for(number), host, partial(self._choose, number))
        shortcut("Ctrl+Up", host, self._edit_last)
        shortcut("Ctrl+R", host, self.retry)
        shortcut("Ctrl+Shift+C", host, self.transcript.copy_last_answer)
        shortcut("PgUp", host, lambda: self.transcript.scroll_page(-1))
        shortcut("PgDown", host, lambda: self.transcript.scroll_page(1))

    @property
    def context(self) -> Context:
        """What goes with the next question."""
        return self.chips.context

    @context.setter
    def context(self, context: Context) -> None:
        self.chips.show_context(context)
        self._drop_used_chips()

    @property
    def busy(self) -> bool:
        """Whether a question is being answered, or is still on its way to the core."""
        return self.chat.is_answering or self._sending.get(self.chat.handle) == len(self.chat.turns)

    @property
    def hint(self) -> str:
        """What the empty box should say."""
        turn = self.chat.last_turn
        if turn and alternatives_in(turn.pending):
            return "Press Enter for the first, or type your answer…"
        if turn and turn.pending:
            return "Type your answer…"
        if turn and not turn.is_command:
            return "Ask a follow-up…"
        return "Ask anything, or give a command…"

    def start_new_chat(self) -> None:
        self._turn_to(self._chats.new())

    def show_chat(self, chat: ChatSnapshot) -> None:
        """Turn to another chat. What is typed in the box stays there."""
        self._turn_to(chat)
        # It may have changed since that snapshot, while this panel was not following it.
        self._bridge.peek(partial(self._chats.snapshot, chat.handle), self._follow)

    def _turn_to(self, chat: ChatSnapshot) -> None:
        self.chat = chat
        self._edited = None
        self.transcript.show_chat(chat)
        self.notice.dismiss()
        self.chips.refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, ChatUpdated):
            self._follow(event.chat)
        elif isinstance(event, Previewed) and event.typed is self._typed:
            self.previewed.emit(event.action, event.icon)
            self.transcript.expect_turn(steps=1 if event.action else 0)
            self.changed.emit()

    def _follow(self, chat: ChatSnapshot) -> None:
        before = self.chat
        if chat.handle is not before.handle:
            return
        self.chat = chat
        self.transcript.refresh(chat)
        if chat.approved != before.approved:
            self.chips.refresh()
        self._drop_used_chips()
        self.changed.emit()

    def _drop_used_chips(self) -> None:
        """What the model has got shows on its turn. A command leaves the chips where they are."""
        turn = self.chat.last_turn
        if turn and turn.attachments:
            used = {attachment.handle for attachment in turn.offered}
            self.chips.keep(lambda attachment: attachment.handle not in used)

    def _context_changed(self) -> None:
        if not self.composer.document().isEmpty():
            self.tell_what_is_typed()
        self.changed.emit()

    def tell_what_is_typed(self) -> Typed:
        self._typed = Typed(self.chat.handle, self.composer.text(), self.context)
        self._bridge.call(self._chats.note_typed, self._typed)
        self.typed.emit(self._typed)
        return self._typed

    def _text_changed(self) -> None:
        if not (self.notice.isHidden() or self._edited):
            self.notice.dismiss()
        typed = self.tell_what_is_typed()
        if not typed.text.strip():
            self.previewed.emit("", "")
        elif not self.busy and not self.transcript.expects_turn:
            after_drawing(self, self.transcript.expect_turn)

    def submit(self, *, to_model: bool = False) -> None:
        """Send what is typed. With `to_model`, it is not read as a command."""
        self._bridge.catch_up()
        text = self.composer.text()
        if not text.strip():
            self._choose(1)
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
        edited = self._edited
        if edited and edited.private and not self._shell.is_private:
            self.notice.fail(
                "That was asked in privacy mode. Switch it on again, or cancel the edit.", self._cancel()
            )
            return
        if edited:  # what went with the question goes with it again
            attachments = (*(edited.offered or edited.attachments), *context.attachments)
            context = replace(context, pasted=context.pasted or edited.pasted, attachments=attachments)
        edit_of = edited.started_at if edited else None
        asking = self._chats.ask(
            text, self.chat.handle, self.trigger, context, to_model=to_model, edit_of=edit_of
        )
        self._send(asking, text)
        self.composer.reset()

    def _edit_last(self) -> None:
        if (turn := self.chat.last_turn) and turn.can_be_edited:
            self._edit(turn)

    def _edit(self, turn: Turn) -> None:
        if self.composer.text().strip() and self._edited is None:
            self.notice.inform("Send or clear what is in the box first.")
            return
        self.composer.reset()
        self.composer.insert_text(turn.question)
        self.composer.setFocus()
        self._edited = turn
        self.notice.inform("Enter asks this again, from that point. The old answer stays.", self._cancel())

    def _end_edit(self) -> None:
        if self._edited:
            self._edited = None
            self.notice.dismiss()

    def _cancel(self) -> Button:
        return Button("Cancel", self.composer.reset, "link")

    def carry_out(self, call: Call, words: str) -> None:
        """Run a call as a turn, with these words in place of what is typed."""
        if not self.busy:
            self._send(self._chats.carry_out(call, words, self.chat.handle, self.trigger), "")
            self.composer.reset()

    def _open_path(self, path: Path) -> None:
        self.carry_out(Call("open_file", {"path": str(path)}), f"Open {path.name}")

    def _choose(self, number: int) -> None:
        """Answer the last turn's question with one of its alternatives. What is typed stays in the box."""
        self._bridge.catch_up()
        turn = self.chat.last_turn
        if turn and not self.busy and number <= len(alternatives_in(turn.pending)):
            self._send(
                self._chats.ask(str(number), self.chat.handle, self.trigger, self.context, to_model=False), ""
            )

    def ask_model(self) -> None:
        """Send the model what is typed, or else the last command."""
        turn = self.chat.last_turn
        if self.composer.text().strip():
            self.submit(to_model=True)
        elif turn and turn.is_command:
            self.retry()

    def retry(self) -> None:
        if self.chat.turns and not self.busy:
            self._send(self._chats.retry(self.chat.handle, self.context), "")
            self.composer.setFocus()

    def _send(self, asking: Coroutine[Any, Any, None], typed: str) -> None:
        handle = self.chat.handle
        index = len(self.chat.turns)

        def ended(_: object = None) -> None:
            if self._sending.get(handle) == index:
                del self._sending[handle]
            self.changed.emit()

        def not_saved(message: str) -> None:
            self.composer.insert_text(typed)
            self.notice.fail(message)
            ended()

        self._sending[handle] = index
        self._bridge.run(asking, ended, not_saved)
        self.transcript.follow()

    def stop(self) -> bool:
        """Stop the running answer, and return whether there was one."""
        self._bridge.catch_up()
        if not self.busy:
            return False
        self._bridge.run(self._chats.stop(self.chat.handle))
        return True

    def _undo(self, step: Step) -> None:
        self._bridge.run(self._chats.undo(step), None, self.notice.fail)

    def _undo_last(self) -> None:
        steps = self.chat.last_turn.steps if self.chat.last_turn else ()
        undoable = [step for step in steps if step.can_undo and not step.undone]
        if undoable:
            self._undo(undoable[-1])


def _model_in_use(shell: Shell) -> str:
    try:
        return shell.model_target().name
    except Unavailable:
        return ""
