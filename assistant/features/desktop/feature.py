"""Adds the tools and commands for the desktop and for files to the app."""

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.launcher.rows import RowSource
from assistant.core.models.settings import IDLE_SECONDS
from assistant.core.tools.tool import tools_of
from assistant.features.desktop.app_rows import WindowRows, application_rows
from assistant.features.desktop.file_rows import FileRows
from assistant.features.desktop.settings import FOLDERS
from assistant.features.desktop.tools.clipboard import ClipboardTools
from assistant.features.desktop.tools.files import FileTools
from assistant.features.desktop.tools.launching import LaunchTools
from assistant.features.desktop.tools.sound import SoundTools
from assistant.features.desktop.tools.system import SystemTools
from assistant.inference.worker import Worker

INDEX_OUTLASTS_OTHERS = 6  # times, since a large one takes seconds to make again


def feature(core: Core) -> Feature:
    desktop_tools = tools_of(
        "Desktop",
        LaunchTools(core.network),
        SoundTools(core.worker),
        ClipboardTools(core.clipboard),
        SystemTools(core.privacy),
    )
    index_worker = Worker(lambda: INDEX_OUTLASTS_OTHERS * core.settings.get(IDLE_SECONDS))
    files = FileRows(core.settings, core.paths.home, index_worker)
    windows = WindowRows(core.sensors)
    file_tools = tools_of("Files", FileTools(core.settings, core.paths.home), files)
    return Feature(
        settings=(FOLDERS,),
        tools=(*desktop_tools, *tools_of("Desktop", windows), *file_tools),
        rows=(
            RowSource(listed=application_rows),
            RowSource(listed=windows.listed),
            RowSource(search=files.search, recall=files.recall, tool="find_files"),
        ),
        close=index_worker.close,
        commands="assistant.features.desktop.commands",
    )
