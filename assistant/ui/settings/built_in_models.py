"""The list of built-in models: download, cancel, use, remove, or bring one's own file."""

from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QWidget

from assistant.base.events import Changed, Topic
from assistant.base.text import size_text
from assistant.core.models.manager import DownloadNote, DownloadProgress
from assistant.core.models.settings import MODEL
from assistant.inference.catalogue import Model
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_before, choose_file
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, show_text, shrinkable

BAR_STEPS = 1000
CHANGES = (Changed(Topic.MODELS), Changed(Topic.SETTINGS))


class _ModelRow(QWidget):
    """One built-in model, with the buttons that its state allows."""

    def __init__(self, shell: Shell, model: Model) -> None:
        super().__init__()
        self._shell = shell
        self._model = model
        self._models = shell.models
        self._badge = label(kind="badge", wrap=False)
        self._detail = label(kind="small")
        self._bar = QProgressBar(maximum=BAR_STEPS, textVisible=False)
        self._bar.setAccessibleName(f"Download of {model.title}")
        self._download = Button(
            size_text(model.download_size), lambda: shell.download_model(model), icon="download"
        )
        self._cancel = Button("Cancel", lambda: shell.bridge.run(self._models.cancel_download()))
        self._use = Button("Use", lambda: shell.bridge.run(shell.settings.set(MODEL, model.id)))
        self._remove = Button(f"Remove {model.title}", self._ask_to_remove, "icon", "trash")
        self._download.setAccessibleName(f"Download {model.title}, {size_text(model.download_size)}")
        self._use.setAccessibleName(f"Use {model.title}")
        words = column(
            row(label(model.title, "strong", wrap=False), self._badge, STRETCH),
            self._detail,
            self._bar,
            gap=4,
        )
        self.setLayout(
            row(words, self._download, self._cancel, self._use, self._remove, margins=12, grow=words)
        )

    def refresh(self, chosen: Model | Path | None, recommended: Model) -> None:
        model = self._model
        progress = self._models.progress
        installed = self._models.folder.has(model)
        in_use = chosen == model
        loading = progress is not None and progress.model == model
        if in_use:
            show_text(self._badge, "In use")
        else:
            show_text(self._badge, "Best for this machine" if model == recommended else "")
        if progress and loading:
            self._show_progress(progress)
        elif self._models.fits_memory(model):
            self._detail.setText(model.about)
        else:
            self._detail.setText(f"{model.about} This machine has less.")
        self._bar.setVisible(loading)
        self._cancel.setVisible(loading)
        self._download.setVisible(not installed and not loading)
        self._download.setEnabled(progress is None)
        self._use.setVisible(installed and not in_use)
        self._remove.setVisible(installed)

    def _show_progress(self, progress: DownloadProgress) -> None:
        if progress.is_preparing:
            self._detail.setText("Checking and preparing…")
        else:
            self._detail.setText(f"{size_text(progress.received)} of {size_text(self._model.download_size)}")
        self._bar.setValue(round(progress.share * BAR_STEPS))

    def _ask_to_remove(self) -> None:
        text = f"Getting it back means a download of {size_text(self._model.download_size)}. Your chats stay."
        ask_before(self, f"Remove {self._model.title}?", text, "Remove", self._remove_model)

    def _remove_model(self) -> None:
        self._shell.bridge.run(self._models.remove(self._model))


class BuiltInModels(QWidget):
    """Lists the models that the app can download and run itself, and takes a file of the user's own."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._models = shell.models
        self._rows = [_ModelRow(shell, model) for model in self._models.catalogue]
        self._notice = Notice()
        self._own = shrinkable(label(kind="small"))
        listed = column(gap=0)
        for index, model_row in enumerate(self._rows):
            if index:
                listed.addWidget(frame(kind="rule"))
            listed.addWidget(model_row)
        own = row(Button("Use my own GGUF file…", self._choose_file, "link"), self._own, grow=self._own)
        self.setLayout(column(frame(listed, "card"), self._notice, own))
        self._bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, DownloadProgress | DownloadNote) or event in CHANGES:
            self._refresh()

    def _refresh(self) -> None:
        chosen = self._models.chosen_if_any()
        recommended = self._models.recommended()
        for model_row in self._rows:
            model_row.refresh(chosen, recommended)
        self._own.setText(f"In use: {chosen.name}" if isinstance(chosen, Path) else "")
        if failure := self._models.failure:
            self._notice.fail(failure)
        else:
            self._notice.inform(" ".join(self._models.notes))

    def _choose_file(self) -> None:
        def use(file: Path) -> None:
            self._bridge.run(self._models.use_file(file), None, self._notice.fail)

        choose_file(self, "Choose a model file", use, Path.home(), "GGUF models (*.gguf *.GGUF)")
