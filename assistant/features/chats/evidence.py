"""A turn that a model was asked is an item of the search. Commands are not."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from assistant.base.categories import Category
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.turns.access import ChatAccess
from assistant.store.tables import InteractionSession

if TYPE_CHECKING:
    from assistant.ui.shell import Shell


def turns_as_evidence(chats: ChatAccess) -> EvidenceSource:
    """Describe saved turns to Search. A click on one opens its chat."""

    def open_turn(shell: "Shell", session_id: int) -> None:
        shell.bridge.run(chats.open_with_turn(session_id), partial(shell.open_page, "chats"))

    return EvidenceSource("chat", "Chat", "chat", _load, open_turn)


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    turns = select(InteractionSession).where(InteractionSession.session_id.in_(ids))
    turns = turns.filter_by(is_command=False).options(
        selectinload(InteractionSession.messages), selectinload(InteractionSession.tool_executions)
    )
    return {turn.session_id: _item_of(turn) for turn in db.scalars(turns) if turn.messages}


def _item_of(turn: InteractionSession) -> Item:
    text = "\n".join(message.text for message in turn.messages)
    return Item(text, turn.started_at.astimezone(), _categories_of(turn), thread=turn.conversation_id)


def _categories_of(session: InteractionSession) -> frozenset[Category]:
    names = {Category.CHATS, *session.categories}
    for step in session.tool_executions:
        names.update(step.categories)
        if step.is_outside_text and not step.categories:  # such as an MCP server's answer
            names.add(Category.FILES)
    return frozenset(map(Category.named, names))
