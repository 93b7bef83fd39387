"""The Dictations page: each as it was pasted and as it was heard."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Topic
from assistant.base.text import capitalised, listed
from assistant.core.control.actions import DICTATE
from assistant.features.voice.dictation import Dictation
from assistant.features.voice.events import DICTATIONS_TOPIC
from assistant.features.voice.history import Dictated, History
from assistant.features.voice.settings import WORDS
from assistant.ui.live import Live, words
from assistant.ui.shell import Shell
from assistant.ui.theme import icon
from assistant.ui.widgets.controls import Button, CopyButton, empty_state
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, scrolling, shortcut, styled


def history_page(shell: Shell, history: History, dictation: Dictation) -> QWidget:
    return scrolling(column(_Dictations(shell, history, dictation), margins=(32, 24, 32, 24)))


class _Dictations(Live[list[Dictated]]):
    """A box that searches them, above the list."""

    topics = (DICTATIONS_TOPIC, Topic.DATA)

    def __init__(self, shell: Shell, history: History, dictation: Dictation) -> None:
        super().__init__(shell)
        self._history = history
        self._dictation = dictation
        self._search = styled(QLineEdit(placeholderText="Search", maxLength=200), "search")
        self._search.setAccessibleName("Search the dictations")
        self._search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._search.textChanged.connect(lambda: self.load())
        self.above.insertLayout(0, column(label("Dictations", "title"), self._search, gap=16))
        shortcut("Ctrl+F", self, self._search.setFocus)

    async def read(self) -> list[Dictated]:
        return await self._history.recent()

    def parts(self, found: list[Dictated]) -> Iterable[QWidget]:
        if not found:
            keys = self.shell.keys_for(DICTATE)
            how = f"Hold {keys}" if keys else "Choose Dictate in the tray icon's menu"
            hint = label(f"{how}, and speak into any application. Your words are then listed here.", "muted")
            return [empty_state("microphone", "No dictation yet", hint)]
        fitting = [each for each in found if each.has(self._search.text())]
        return self.some("dictations", fitting, self._row_of) or [label("None has those words.", "muted")]

    def _row_of(self, dictated: Dictated) -> QWidget:
        text = Editable("Dictation", dictated.pasted, partial(self._save, dictated), "Nothing was pasted.")
        head = row(
            label(capitalised(moment_text(dictated.said_at)), "small", wrap=False),
            STRETCH,
            CopyButton(lambda: dictated.pasted or dictated.heard),
            Button("Paste again", partial(self._paste_again, dictated), "quiet", "send"),
            Button("Correct it", text.edit, "icon", "pencil"),
            Button("Delete it", partial(self._ask_to_delete, dictated), "icon", "trash"),
            gap=2,
        )
        lines = column(head, text, gap=2)
        if dictated.heard != dictated.pasted:
            heard = words(f"Heard: {dictated.heard}", "small")
            copy = partial(QApplication.clipboard().setText, dictated.heard)
            lines.addLayout(row(heard, Button("Copy what was heard", copy, "icon", "copy"), grow=heard))
        return frame(lines)

    def _paste_again(self, dictated: Dictated) -> None:
        self.window().close()
        self.act(self._dictation.paste_again(dictated.pasted or dictated.heard))

    def _save(self, dictated: Dictated, text: str, saved: Callable[[], object]) -> object:
        def offer(names: list[str]) -> None:
            saved()
            known = {word.casefold() for word in self.shell.settings.get(WORDS)}
            if new := [name for name in names if name.casefold() not in known]:
                quoted = listed([f"“{name}”" for name in new])
                add = Button("Add to my words", partial(self._add_words, new), "link")
                self.notice.inform(f"Should it listen for {quoted} from now on?", add)

        return self.act(self._history.correct(dictated, text), offer)

    def _add_words(self, names: list[str]) -> None:
        """They go first, since only the first are used."""
        adding = self.shell.settings.set(WORDS, [*names, *self.shell.settings.get(WORDS)])
        self.act(adding, lambda _: self.notice.dismiss())

    def _ask_to_delete(self, dictated: Dictated) -> None:
        def delete() -> None:
            self.act(self._history.forget(dictated))

        ask_before(self, "Delete this dictation?", "It cannot be brought back.", "Delete", delete)
