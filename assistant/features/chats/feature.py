from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page
from assistant.features.chats.searchable import TURNS


def feature(core: Core) -> Feature:
    return Feature(
        pages=(Page("chats", "Chats", "chat", view(f"{__package__}.page:ChatsPage")),), evidence=(TURNS,)
    )
