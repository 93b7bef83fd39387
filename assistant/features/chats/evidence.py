"""A turn that a model was asked is an item of the search. Commands are not."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from assistant.base.categories import Category
from assistant.base.clock import local_time
from assistant.base.values import Sender
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.language.sentences import sentences_of
from assistant.core.search.inquiry import LONGEST_QUESTION, says
from assistant.core.turns.access import ChatAccess
from assistant.store.tables import InteractionSession

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

CALLED = "chat chats conversation conversations say tell discuss"


def turns_as_evidence(chats: ChatAccess) -> EvidenceSource:
    """Describe saved turns to Search. A click on one opens its chat."""

    def open_turn(shell: "Shell", session_id: int) -> None:
        shell.bridge.run(chats.open_with_turn(session_id), partial(shell.open_page, "chats"))

    return EvidenceSource("chat", "Chat", "chat", _load, open_turn, called=CALLED, holds_chats=True)


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    turns = select(InteractionSession).where(InteractionSession.session_id.in_(ids))
    turns = turns.filter_by(is_command=False).options(
        selectinload(InteractionSession.messages), selectinload(InteractionSession.tool_executions)
    )
    return {turn.session_id: _item_of(turn) for turn in db.scalars(turns) if turn.messages}


def _item_of(turn: InteractionSession) -> Item:
    """A question is no evidence. Nor is a model's answer, which may be invented, unless it is asked for."""
    asked = [message.text for message in turn.messages if message.sender is Sender.USER]
    answered = [message.text for message in turn.messages if message.sender is not Sender.USER]
    told = [
        each for text in asked for each in sentences_of(text[:LONGEST_QUESTION]) if _tells_something(each)
    ]
    return Item(
        "\n".join([*asked, *answered]),
        local_time(turn.started_at),
        _categories_of(turn),
        thread=turn.conversation_id,
        evidence=" ".join(told),
        evidence_if_named="\n".join([*told, *answered]),
    )


def _tells_something(sentence: str) -> bool:
    return says("of_oneself", sentence) and not sentence.endswith("?")


def _categories_of(session: InteractionSession) -> frozenset[Category]:
    names = {Category.CHATS, *session.categories}
    for step in session.tool_executions:
        names.update(step.categories)
        if step.is_outside_text and not step.categories:  # such as an MCP server's answer
            names.add(Category.FILES)
    return frozenset(map(Category.named, names))
