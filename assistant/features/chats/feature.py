"""Adds the Chats page, and lets Search find what was said in chats."""

from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page
from assistant.features.chats.evidence import turns_as_evidence

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    def chats_page(shell: "Shell") -> "QWidget":
        from assistant.features.chats.views.page import ChatsPage

        return ChatsPage(shell, shell.chat_services)

    return Feature(
        pages=(Page("chats", "Chats", "chat", chats_page),), evidence=(turns_as_evidence(core.chat_access),)
    )
