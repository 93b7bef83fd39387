"""The answer to "help"."""

from assistant.base import wordings
from assistant.core.tools.tool import Done, Traits, tool


class Help:
    """Holds the tool that lists things to try."""

    @tool(Traits("Show what you can say", "info", internal=True))
    async def show_help(self) -> Done:
        examples = wordings.table("help", "examples")
        lines = [f"• {topic}: {sentences}" for topic, sentences in examples.items()]
        return Done(
            "\n".join(["Say it in your own words. For example:", *lines, *wordings.lines("help", "end")])
        )
