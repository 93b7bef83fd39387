"""The settings of the file tools."""

from assistant.base.setting import Folders, Section

FOLDERS = Folders(
    "files.folders", (), "Folders", "The file tools reach only into these.", section=Section.TOOLS
)
