"""The Chats page: search, continue, rename and delete."""

from typing import Any

from assistant.core.feature import Feature, Page


def _page(shell: Any) -> Any:
    from assistant.features.chats.page import ChatsPage

    return ChatsPage(shell)


FEATURE = Feature(pages=(Page("chats", "Chats", "chat", _page),))
