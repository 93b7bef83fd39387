"""Adds the tools and commands for the desktop and for files to the app."""

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.tools.tool import tools_of
from assistant.features.desktop.settings import FOLDERS
from assistant.features.desktop.tools.clipboard import ClipboardTools
from assistant.features.desktop.tools.files import FileTools
from assistant.features.desktop.tools.launching import LaunchTools
from assistant.features.desktop.tools.sound import SoundTools
from assistant.features.desktop.tools.system import SystemTools


def feature(core: Core) -> Feature:
    desktop_tools = tools_of(
        "Desktop",
        LaunchTools(core.network),
        SoundTools(core.worker),
        ClipboardTools(core.clipboard),
        SystemTools(core.privacy),
    )
    file_tools = tools_of("Files", FileTools(core.settings, core.paths.home))
    return Feature(
        settings=(FOLDERS,),
        tools=desktop_tools + file_tools,
        commands="assistant.features.desktop.commands",
    )
