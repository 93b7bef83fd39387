from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.tools.tool import tools_of
from assistant.features.desktop.clipboard import ClipboardTools
from assistant.features.desktop.files import FOLDERS, Files
from assistant.features.desktop.opening import Opening
from assistant.features.desktop.sound import Sound
from assistant.features.desktop.system import System


def feature(core: Core) -> Feature:
    desktop = tools_of(
        "Desktop",
        Opening(core.network),
        Sound(core.worker),
        ClipboardTools(core.clipboard),
        System(core.privacy),
    )
    return Feature(
        settings=(FOLDERS,),
        tools=(*desktop, *tools_of("Files", Files(core.settings, core.paths))),
        commands="assistant.features.desktop.commands",
    )
