"""The column of the Drafts page that lists the drafts."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from assistant.features.writing.drafts import DraftListing, Drafts, ListedDraft
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import ComboBox
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_for_text
from assistant.ui.widgets.layout import STRETCH, column, row, styled

DRAFT_ID = Qt.ItemDataRole.UserRole
ALL_DRAFTS = 0  # stands in the chooser in place of a workspace's id


class DraftList(QFrame):
    """Lists the drafts of one workspace, or of all, and adds and renames workspaces."""

    def __init__(
        self, bridge: Bridge, drafts: Drafts, pick: Callable[[int], object], new: Callable[[], object]
    ) -> None:
        """`pick` is given the id of the draft that the user chooses, and `new` begins another."""
        super().__init__()
        self._bridge = bridge
        self._drafts = drafts
        self._pick = pick
        self._listed: list[ListedDraft] = []
        self._open_id: int | None = None
        self.workspaces: dict[int, str] = {}
        self._chooser = ComboBox()
        self._chooser.setAccessibleName("Workspace")
        self._chooser.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._chooser.activated.connect(self._fill)
        self._list = styled(QListWidget(), "list")
        self._list.setAccessibleName("Saved drafts")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentItemChanged.connect(self._picked)
        self._rename = Button("Rename", self._ask_to_rename, "link")
        top = row(
            self._chooser, Button("New draft", new, "icon", "plus", "Ctrl+N"), gap=4, grow=self._chooser
        )
        tools = row(Button("New workspace", self._ask_to_add, "link", "folder"), self._rename, STRETCH, gap=0)
        self.setLayout(column(top, self._list, tools, margins=(8, 16, 8, 8), grow=self._list))
        styled(self, "column").setFixedWidth(216)

    @property
    def workspace(self) -> str:
        """The name of the chosen workspace. It is empty while all drafts are listed."""
        return self.workspaces.get(self._chooser.currentData(), "")

    def display(self, listing: DraftListing, open_id: int | None) -> None:
        if listing.workspaces != self.workspaces or not self._chooser.count():
            self._offer_workspaces(listing.workspaces)
        self._listed = listing.drafts
        self._open_id = open_id
        self._fill()

    def _offer_workspaces(self, workspaces: dict[int, str]) -> None:
        """The chosen one stays chosen, unless one has just been made."""
        chosen = self._chooser.currentData()
        added = workspaces.keys() - self.workspaces.keys()
        if len(added) == 1 and self._chooser.count():
            chosen = added.pop()
        self._chooser.clear()
        self._chooser.addItem("All drafts", ALL_DRAFTS)
        for workspace_id, name in workspaces.items():
            self._chooser.addItem(name, workspace_id)
        self._chooser.setCurrentIndex(max(self._chooser.findData(chosen), 0))
        self.workspaces = workspaces

    def _fill(self) -> None:
        chosen = self._chooser.currentData()
        scrolled_to = self._list.verticalScrollBar().value()
        self._rename.setVisible(chosen != ALL_DRAFTS)
        self._list.blockSignals(True)
        self._list.clear()
        for draft in self._listed:
            if chosen in (ALL_DRAFTS, draft.workspace_id):
                self._add_item(draft)
        self._list.blockSignals(False)
        self._list.verticalScrollBar().setValue(scrolled_to)

    def _add_item(self, draft: ListedDraft) -> None:
        item = QListWidgetItem(draft.name, self._list)
        item.setData(DRAFT_ID, draft.id)
        if draft.id == self._open_id:
            self._list.setCurrentItem(item)

    def _picked(self, item: QListWidgetItem | None) -> None:
        if item:
            self._pick(item.data(DRAFT_ID))

    def _ask_to_add(self) -> None:
        def add(name: str) -> None:
            self._bridge.run(self._drafts.add_workspace(name))

        ask_for_text(self.window(), "New workspace", "It keeps a group of drafts together.", "Make it", add)

    def _ask_to_rename(self) -> None:
        def rename(name: str) -> None:
            self._bridge.run(self._drafts.rename_workspace(self._chooser.currentData(), name))

        about = "With no name, the workspace goes and its drafts stay."
        ask_for_text(self.window(), "Rename the workspace", about, "Rename", rename, self.workspace)
