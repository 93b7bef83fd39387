from typing import Any

from assistant.core.core import Core
from assistant.core.feature import Feature, Page
from assistant.features.chats.searchable import TURNS


def feature(core: Core) -> Feature:
    def page(shell: Any) -> Any:
        from assistant.features.chats.page import ChatsPage

        return ChatsPage(shell)

    return Feature(pages=(Page("chats", "Chats", "chat", page),), searchable=(TURNS,))
