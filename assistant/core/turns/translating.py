"""Has the model put a request or a reply into English, in which tools are picked and claims are found."""

from msgspec.structs import replace

from assistant.core.llm.client import LLMClient, Target
from assistant.core.llm.prompt import Outline
from assistant.core.llm.unwrapping import cleaned
from assistant.core.llm.wire import Delta
from assistant.privacy.sharing import Part

INSTRUCTION = "You translate what people and their desktop assistant say to each other."
MOST_TOKENS = 120


async def in_english(llm: LLMClient, target: Target, text: Part) -> str:
    """The translation is never shown to the user."""
    options = {"temperature": 0, "max_tokens": MOST_TOKENS}
    # Given the bare text, a small model answers it.
    task = replace(text, text=f'Translate into English: "{text.text}"')
    prompt = llm.prompt(target, Outline([Part(INSTRUCTION)], task, options=options))
    deltas: list[Delta] = []
    await llm.complete(target, prompt, deltas.append)
    return cleaned("".join(delta.answer for delta in deltas), text.text) or text.text
