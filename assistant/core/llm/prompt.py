"""Makes a prompt of labelled parts: of those that the gate admits, as many as fit the model."""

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
from assistant.core.llm.screening import LEFT_OUT, orders_in
from assistant.privacy.sharing import Clearance, Part, categories_of

Message = dict[str, Any]
TOKENS_PER_MESSAGE = 6
TOKENS_PER_PICTURE = 500  # servers count from 64 to 2,000
LETTERS_PER_TOKEN = 4
FOREIGN_BYTES_PER_TOKEN = 2.5
MAX_REPLY_RESERVE = 2048  # tokens; up to that, a quarter of the context is kept for the reply
_WORD_BYTES = (string.ascii_letters + " ").encode()
_ASCII_BYTES = bytes(range(128))
_CONTROL_TOKEN = re.compile(r"<(\|\w+\||/?tool_(?:call|response)|(?:start|end)_of_turn)>")


def estimate_tokens(text: str) -> int:
    """Guesses a message's tokens without loading a tokenizer. For most, the guess is on the high side."""
    data = text.encode()
    not_words = data.translate(None, _WORD_BYTES)
    foreign = len(not_words.translate(None, _ASCII_BYTES))
    words = len(data) - len(not_words)
    signs = len(not_words) - foreign
    return round(words / LETTERS_PER_TOKEN + signs + foreign / FOREIGN_BYTES_PER_TOKEN) + TOKENS_PER_MESSAGE


def tagged(name: str, text: str) -> str:
    """Puts the text between tags that nothing in it can close or open again."""
    return f"<{name}>\n{inert_within(name, text)}\n</{name}>"


def inert_within(name: str, text: str) -> str:
    """The text as it stands between such tags."""
    return without_control_tokens(re.sub(rf"(?i)<(?=\s*(?:/\s*)?{re.escape(name)}\b)", "&lt;", text))


def without_control_tokens(text: str) -> str:
    """Breaks up marks such as <|im_start|>, which a server would take for the start of another message."""
    return _CONTROL_TOKEN.sub(r"< \1 >", text)


def schema_of(kind: type) -> dict[str, Any]:
    """Returns a type's JSON schema, with the object itself at the top, where servers look for it."""
    definitions = msgspec.json.schema(kind)["$defs"]
    schema: dict[str, Any] = definitions.pop(kind.__name__)
    if definitions:
        schema["$defs"] = definitions
    return schema


def json_object_in(reply: str) -> str:
    """Returns a reply's JSON object without the words or the fence that a model put around it."""
    return reply[reply.find("{") : reply.rfind("}") + 1]


@dataclass(frozen=True)
class EarlierTurn:
    """A past turn of the chat, as parts of a prompt.

    It is sent only if all that was asked and its answer may be. A tool's result can give way to its stand-in.
    """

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
    opening: str = ""  # of the reply, for the model to go on from. Only llama.cpp takes one.
    is_screened: bool = True  # orders that are planted in outside text are taken out


@dataclass(frozen=True)
class Prompt:
    """What a model is given."""

    messages: list[Message]
    parts: Sequence[Part]  # those that the messages are made of
    tokens: int
    turns_left_out: int  # for lack of room
    withheld: frozenset[Category]  # why the gate left other turns out
    options: Mapping[str, object]
    opening: str
    warnings: tuple[str, ...]  # for the user, of what was kept from the model

    @property
    def categories(self) -> frozenset[Category]:
        return categories_of(self.parts)

    @property
    def summary(self) -> str:
        """The prompt's size in words, with nothing of what it says."""
        summary = f"{count_text(len(self.messages), 'message')}, about {self.tokens:,} tokens"
        if self.turns_left_out:
            summary += f"; {count_text(self.turns_left_out, 'older turn')} left out"
        return summary


class _Exchange(msgspec.Struct, frozen=True):
    """Some messages of a prompt, with the parts that they are made of and what they cost."""

    messages: list[Message]
    parts: Sequence[Part]
    tokens: int


def build_prompt(outline: Outline, clearance: Clearance, context_tokens: int) -> Prompt:
    """Makes the prompt. The oldest turns are left out here, because some servers cut a long one silently."""
    clearance.require([outline.question])
    system = _exchange_of("system", clearance.admit(outline.instructions), "\n")
    question = _exchange_of("user", [*clearance.admit(outline.preface), outline.question])
    rounds = [_round_exchange(tool_round, clearance) for tool_round in outline.rounds]
    tokens = sum(exchange.tokens for exchange in (system, question, *rounds))
    if "tools" in outline.options:
        tokens += estimate_tokens(_words_of(outline.options))

    refusals = [clearance.refused_in([*turn.asked, turn.answer]) for turn in outline.history]
    allowed = [turn for turn, refused in zip(outline.history, refusals, strict=True) if not refused]
    reserve = min(context_tokens // 4, MAX_REPLY_RESERVE)
    history = _newest_that_fit(allowed, clearance, context_tokens - reserve - tokens)

    messages: list[Message] = []
    parts: list[Part] = []
    for exchange in (system, *history, question, *rounds):
        messages += exchange.messages
        parts += exchange.parts
    orders = [order for part in parts if outline.is_screened for order in orders_in(part.outside_text)]
    return Prompt(
        [_without(orders, message) for message in messages],
        parts,
        tokens=tokens + sum(exchange.tokens for exchange in history),
        turns_left_out=len(allowed) - len(history),
        withheld=frozenset[Category]().union(*refusals),
        options=outline.options,
        opening=outline.opening,
        warnings=(LEFT_OUT,) if orders else (),
    )


def _without(sentences: Sequence[str], message: Message) -> Message:
    if not sentences or message["role"] not in ("user", "tool"):
        return message
    text = text_of(message)
    for sentence in sentences:
        text = text.replace(sentence, "")
    content = message["content"]
    if isinstance(content, list):  # it has pictures
        return message | {"content": [content[0] | {"text": text}, *content[1:]]}
    return message | {"content": text}


def _round_exchange(tool_round: ToolRound, clearance: Clearance) -> _Exchange:
    results = clearance.admit(tool_round.results)
    messages = tool_round.as_messages([result.text for result in results])
    return _Exchange(messages, results, sum(estimate_tokens(_words_of(message)) for message in messages))


def _newest_that_fit(turns: Sequence[EarlierTurn], clearance: Clearance, room: int) -> list[_Exchange]:
    """Returns as many of the last turns as fit in `room` tokens, the oldest first."""
    history: list[_Exchange] = []
    for turn in reversed(turns):
        # Tools' results stand with the question, which every chat template can carry.
        asked = _exchange_of("user", clearance.admit([*turn.asked, *turn.results]))
        answer = _exchange_of("assistant", [turn.answer])
        cost = asked.tokens + answer.tokens
        if cost > room:
            break
        room -= cost
        history.insert(0, _Exchange(asked.messages + answer.messages, [*asked.parts, turn.answer], cost))
    return history


def _exchange_of(role: str, parts: Sequence[Part], between: str = "\n\n") -> _Exchange:
    text = between.join(part.text for part in parts)
    pictures = [{"type": "image_url", "image_url": {"url": part.picture}} for part in parts if part.picture]
    content = [{"type": "text", "text": text}, *pictures] if pictures else text
    tokens = estimate_tokens(text) + TOKENS_PER_PICTURE * len(pictures)
    return _Exchange([{"role": role, "content": content}], parts, tokens)


def _words_of(part: Mapping[str, object]) -> str:
    """Writes JSON with its punctuation as spaces. That merges into few tokens, so it counts like letters."""
    return json.dumps(part, ensure_ascii=False).translate(str.maketrans('{}[]":,', " " * 7))


def text_of(message: Message) -> str:
    """A message's words, without its pictures."""
    content = message["content"]
    return str(content[0]["text"] if isinstance(content, list) else content)


def require_fit(prompt: Prompt, context_tokens: int) -> None:
    """Refuses a prompt that is longer than the model can read."""
    if prompt.tokens > context_tokens:
        raise ModelError(
            RequestStatus.REJECTED,
            f"This is too long for the model: about {prompt.tokens:,} tokens, "
            f"and it reads {context_tokens:,}. Shorten it, or raise the context size in Settings.",
            Remedy.MODEL_SETTINGS,
        )
