"""What a model is told before the chat. It stays the same from keystroke to keystroke, so it caches."""

from assistant.base.clock import now
from assistant.base.text import one_line
from assistant.core.context import Context
from assistant.core.llm.client import Target


def instructions(target: Target, user_name: str, context: Context) -> str:
    if target.weak:  # it recites whatever else it is told
        return "You are a helpful assistant. Answer briefly."
    today = now().astimezone()
    lines = [
        "You are Assistant, on the user's desktop. Answer directly and briefly, in the user's language.",
        "Use Markdown where it helps, and fenced blocks for code. If you do not know, say so.",
        f"Today is {today:%A}, {today:%Y-%m-%d}.",
    ]
    if target.is_local:  # another machine gets only what the user types to it
        if user_name:
            lines.append(f"The user's name is {user_name}.")
        if context.active_app:
            lines.append(
                f"The user is in the application “{one_line(context.active_app, 60)}”; you cannot see it."
            )
    return "\n".join(lines)
