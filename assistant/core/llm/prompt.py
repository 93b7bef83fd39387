"""Making a prompt of labelled parts: those that the gate admits, and of those what fits the model."""

import json
import re
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from assistant.base.categories import Category
from assistant.base.errors import ModelError
from assistant.base.text import count_text
from assistant.base.values import Remedy, RequestStatus
from assistant.privacy.sharing import Clearance, Part, categories_of

Message = dict[str, Any]
TOKENS_PER_MESSAGE = 6
MAX_REPLY_RESERVE = 2048
_WORD_BYTES = (string.ascii_letters + " ").encode()
_ASCII_BYTES = bytes(range(128))


def estimate_tokens(text: str) -> int:
    """On the high side for most tokenizers, with no tokenizer to load."""
    data = text.encode()
    not_words = data.translate(None, _WORD_BYTES)
    foreign = len(not_words.translate(None, _ASCII_BYTES))
    words, signs = len(data) - len(not_words), len(not_words) - foreign
    return round(words / 4 + signs + foreign / 2.5) + TOKENS_PER_MESSAGE


def tagged(name: str, text: str) -> str:
    """The text between tags that nothing in it can close or open again."""
    inert = re.sub(rf"(?i)<(?=\s*(?:/\s*)?{re.escape(name)}\b)", "&lt;", text)
    return f"<{name}>\n{inert}\n</{name}>"


def schema_of(kind: type) -> dict[str, Any]:
    """With the object itself at the top, where servers look for it."""
    parts = msgspec.json.schema(kind)["$defs"]
    own: dict[str, Any] = parts.pop(kind.__name__)
    return own | ({"$defs": parts} if parts else {})


def json_object_in(reply: str) -> str:
    """Without the words or the fence that a model put around it."""
    return reply[reply.find("{") : reply.rfind("}") + 1]


@dataclass(frozen=True)
class EarlierTurn:
    """It goes only with all that was asked, and its answer. A tool's result can give way to its stand-in."""

    asked: Sequence[Part]
    results: Sequence[Part]
    answer: Part


@dataclass(frozen=True)
class ToolRound:
    """The results of the calls that the model made in one reply."""

    results: Sequence[Part]
    as_messages: Callable[[Sequence[str]], list[Message]]  # given what the model is told of each


@dataclass(frozen=True)
class Outline:
    """All that a model could be given. Only the question cannot be left out."""

    instructions: Sequence[Part]
    question: Part
    preface: Sequence[Part] = ()  # attachments and evidence
    history: Sequence[EarlierTurn] = ()
    rounds: Sequence[ToolRound] = ()
    options: Mapping[str, object] = field(default_factory=dict)  # the tools, or a format for the reply


@dataclass(frozen=True)
class Prompt:
    """What a model is given."""

    messages: list[Message]
    parts: Sequence[Part]  # those that the messages are made of
    tokens: int
    turns_left_out: int  # for lack of room
    withheld: frozenset[Category]  # why the gate left other turns out
    options: Mapping[str, object]

    @property
    def categories(self) -> frozenset[Category]:
        return categories_of(self.parts)

    @property
    def summary(self) -> str:
        left_out = (
            f"; {count_text(self.turns_left_out, 'older turn')} left out" if self.turns_left_out else ""
        )
        return f"{count_text(len(self.messages), 'message')}, about {self.tokens:,} tokens{left_out}"


def build_prompt(outline: Outline, clearance: Clearance, context_tokens: int) -> Prompt:
    """The oldest turns are left out here, because some servers cut a long prompt silently."""
    clearance.require([outline.question])
    instructions = clearance.admit(outline.instructions)
    asked = [*clearance.admit(outline.preface), outline.question]
    system = _message("system", instructions, "\n")
    messages = [_message("user", asked)]
    parts = [*instructions, *asked]
    tokens = estimate_tokens(system["content"]) + estimate_tokens(messages[0]["content"])
    if "tools" in outline.options:
        tokens += estimate_tokens(_words_of(outline.options))

    for tool_round in outline.rounds:
        results = clearance.admit(tool_round.results)
        exchange = tool_round.as_messages([each.text for each in results])
        tokens += sum(estimate_tokens(_words_of(each)) for each in exchange)
        messages += exchange
        parts += results

    refusals = [clearance.refused_in([*turn.asked, turn.answer]) for turn in outline.history]
    history = [turn for turn, refused in zip(outline.history, refusals, strict=True) if not refused]
    budget = context_tokens - min(context_tokens // 4, MAX_REPLY_RESERVE)
    while history:
        turn = history[-1]
        # Tools' results stand with the question, which every chat template can carry.
        asked = [*turn.asked, *clearance.admit(turn.results)]
        pair = [_message("user", asked), _message("assistant", [turn.answer])]
        cost = sum(estimate_tokens(each["content"]) for each in pair)
        if tokens + cost > budget:
            break
        tokens += cost
        messages[:0] = pair
        parts += [*asked, turn.answer]
        history.pop()
    withheld = frozenset[Category]().union(*refusals)
    return Prompt([system, *messages], parts, tokens, len(history), withheld, outline.options)


def _message(role: str, parts: Sequence[Part], between: str = "\n\n") -> Message:
    return {"role": role, "content": between.join(part.text for part in parts)}


def _words_of(part: Mapping[str, object]) -> str:
    """JSON's punctuation merges into few tokens, so it is counted like letters."""
    return json.dumps(part, ensure_ascii=False).translate(str.maketrans('{}[]":,', " " * 7))


def require_fit(prompt: Prompt, context_tokens: int) -> None:
    if prompt.tokens > context_tokens:
        raise ModelError(
            RequestStatus.REJECTED,
            f"This is too long for the model: about {prompt.tokens:,} tokens, "
            f"and it reads {context_tokens:,}. Shorten it, or raise the context size in Settings.",
            Remedy.MODEL_SETTINGS,
        )
