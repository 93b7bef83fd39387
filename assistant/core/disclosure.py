"""What of a chat and its context a model may read, and what kinds of data that gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.base.values import Category, EmotionState
from assistant.core.attachments import Attachment, fitted
from assistant.core.chat import Chat, Turn
from assistant.core.context import Context
from assistant.core.emotion.evidence import Signal
from assistant.core.llm.client import Target
from assistant.core.tools.tool import Tool


@dataclass(frozen=True)
class Disclosure:
    history: list[tuple[str, str]]
    categories: frozenset[Category]  # of all that it reads; its answer derives from them
    withheld: frozenset[Category]  # why turns were left out
    not_allowed: frozenset[Category]
    attachments: tuple[Attachment, ...] = ()
    emotion: Signal | None = None


def not_allowed_for(host: str, chat: Chat, shared: frozenset[Category]) -> frozenset[Category]:
    approved = {category for server, category in chat.approved if server == host}
    return frozenset(Category) - shared - approved if host else frozenset()


def disclose(
    turns: Sequence[Turn],
    chat: Chat,
    target: Target,
    context: Context,
    shared: frozenset[Category],
    tools: Mapping[str, Tool],
) -> Disclosure:
    host = target.remote_host
    not_allowed = not_allowed_for(host, chat, shared)
    offered = [
        replace(each, problem=f"It was not sent: {host} may not get “{each.category.label}”.")
        if each.is_usable and each.category in not_allowed
        else each
        for each in context.attachments
    ]
    # Attachments get half of the model's context, and the newest get it first.
    attachments, room = fitted(offered, target.context_tokens // 2)
    categories = {each.category for each in attachments if each.is_usable}
    history, withheld = list[tuple[str, str]](), set[Category]()
    for turn in reversed(turns):
        used = (tools.get(step.call.name) for step in turn.steps if step.outside_text)
        own = turn.categories | {tool.traits.gives for tool in used if tool and tool.traits.gives}
        if refused := (own | ({Category.CHATS} if turn.typed_to != host else set())) & not_allowed:
            withheld |= refused
        else:
            earlier, room = fitted(turn.attachments, room)
            history.insert(0, replace(turn, attachments=earlier).as_history())
            categories |= own
    if context.active_app and not target.weak and Category.SCREEN not in not_allowed:
        categories.add(Category.SCREEN)
    emotion = context.emotion
    if emotion and emotion.state is not EmotionState.NEUTRAL and Category.EMOTION not in not_allowed:
        categories.add(Category.EMOTION)
    else:
        emotion = None
    return Disclosure(history, frozenset(categories), frozenset(withheld), not_allowed, attachments, emotion)
