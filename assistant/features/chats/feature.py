from assistant.core.core import Core
from assistant.core.extension.feature import Feature, Page, view
from assistant.features.chats.searchable import TURNS


def feature(core: Core) -> Feature:
    return Feature(
        pages=(Page("chats", "Chats", "chat", view(f"{__package__}.page:ChatsPage")),), searchable=(TURNS,)
    )
