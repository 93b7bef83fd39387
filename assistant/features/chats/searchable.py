"""A turn that a model was asked is an item of the search. Commands are not."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from assistant.base.categories import Category
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.store.tables import InteractionSession


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    turns = (
        select(InteractionSession).where(InteractionSession.session_id.in_(ids)).filter_by(is_command=False)
    )
    turns = turns.options(
        selectinload(InteractionSession.messages), selectinload(InteractionSession.tool_executions)
    )
    return {
        each.session_id: Item(
            "\n".join(message.text for message in each.messages),
            each.started_at.astimezone(),
            _categories_of(each),
            thread=each.conversation_id,
        )
        for each in db.scalars(turns)
        if each.messages
    }


def _categories_of(session: InteractionSession) -> frozenset[Category]:
    names = {Category.CHATS, *session.categories}
    for step in session.tool_executions:
        names.update(step.categories)
        if step.is_outside_text and not step.categories:  # such as an MCP server's answer
            names.add(Category.FILES)
    return frozenset(map(Category.named, names))


def _open(shell: Any, session_id: int) -> None:
    async def chat_of() -> object:
        session = await shell.core.database.read(lambda db: db.get(InteractionSession, session_id))
        return session and await shell.core.chats.open(session.conversation_id)

    shell.bridge.run(chat_of(), lambda chat: shell.open_page("chats", chat))


TURNS = EvidenceSource("chat", "Chat", "chat", _load, _open)
