"""What a server's model has shown that it takes. Each request is adapted to that, until the app ends."""

import re
from dataclasses import dataclass, field
from typing import Any

from assistant.core.llm.prompt import Message, text_of

THINKING_TOKENS = 8000  # for a model that thinks, beyond the cap on its answer
# A request means much the same without these.
_OPTIONAL = ("temperature", "stream_options", "tool_choice", "logprobs", "top_logprobs")
_ABOUT_PICTURES = re.compile(r"image|vision|multi-?modal|content\W* must be a string")
_ABOUT_SIZE = re.compile(r"exceed|too (?:large|big|many)|at most")

Body = dict[str, Any]


@dataclass
class Quirks:
    """One model's ways, as far as they have been learnt."""

    refused: set[str] = field(default_factory=set)  # of the optional fields
    cap_field: str = "max_tokens"
    thinks: bool = False
    has_tools_only_unthinking: bool = False
    streams_no_schema: bool = False
    is_blind: bool = False
    context_tokens: int = 0  # what the server read of a prompt that it cut

    def adapted(self, body: Body) -> Body:
        body = {name: value for name, value in body.items() if name not in self.refused}
        if "logprobs" not in body:
            body.pop("top_logprobs", None)
        if cap := body.pop("max_tokens", 0):
            body[self.cap_field] = cap + THINKING_TOKENS if self.thinks else cap
        if self.has_tools_only_unthinking and "tools" in body:
            body["reasoning_effort"] = "none"
        if self.streams_no_schema and "response_format" in body:
            body["stream"] = False
            body.pop("stream_options", None)
        if self.is_blind:
            body["messages"] = [message | {"content": text_of(message)} for message in body["messages"]]
        return body

    def learn_from(self, refusal: str, body: Body) -> bool:
        """Takes in what a server said against this body. Returns whether another try would differ."""
        words = refusal.lower()
        if "max_completion_tokens" in words and "max_tokens" in body:
            self.cap_field = "max_completion_tokens"
            self.thinks = True  # only OpenAI's reasoning models refuse the older field
        elif "reasoning_effort" in words and "tools" in body and "reasoning_effort" not in body:
            self.has_tools_only_unthinking = True
        elif named := {name for name in _OPTIONAL if name in body and name in words}:
            self.refused |= named
        elif "stream" in words and "response_format" in body and "stream" not in body:
            self.streams_no_schema = True
        elif (
            _ABOUT_PICTURES.search(words)
            and not _ABOUT_SIZE.search(words)
            and any(map(_has_pictures, body["messages"]))
        ):
            self.is_blind = True
        else:
            return False
        return True


def _has_pictures(message: Message) -> bool:
    return isinstance(message["content"], list)
