"""Which of a chat's earlier turns a model may read, and what kinds of data that gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.base.values import Category
from assistant.core.chat import Chat, Turn
from assistant.core.context import Context
from assistant.core.llm.client import Target
from assistant.core.tools.tool import Tool


@dataclass(frozen=True)
class Disclosure:
    history: list[tuple[str, str]]
    categories: frozenset[Category]  # of all that it reads; its answer derives from them
    withheld: frozenset[Category]  # why turns were left out
    not_allowed: frozenset[Category]


def disclose(
    turns: Sequence[Turn],
    chat: Chat,
    target: Target,
    context: Context,
    shared: frozenset[Category],
    tools: Mapping[str, Tool],
) -> Disclosure:
    host = target.remote_host
    approved = {category for server, category in chat.approved if server == host}
    not_allowed = frozenset(Category) - shared - approved if host else frozenset[Category]()
    history, categories, withheld = [], set[Category](), set[Category]()
    for turn in turns:
        used = (tools.get(step.call.name) for step in turn.steps if step.outside_text)
        own = turn.categories | {tool.traits.gives for tool in used if tool and tool.traits.gives}
        if refused := (own | ({Category.CHATS} if turn.typed_to != host else set())) & not_allowed:
            withheld |= refused
        else:
            history.append(turn.as_history())
            categories |= own
    if context.active_app and not target.weak and Category.SCREEN not in not_allowed:
        categories.add(Category.SCREEN)
    return Disclosure(history, frozenset(categories), frozenset(withheld), not_allowed)
