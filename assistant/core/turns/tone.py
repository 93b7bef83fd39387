"""Chooses a chat's tone from the message's wording and the emotion signal, unless the user has chosen one."""

import re
from typing import TYPE_CHECKING

from assistant.base import wordings
from assistant.base.values import EmotionState, Tone
from assistant.core.senses.emotion.evidence import Signal

if TYPE_CHECKING:
    from assistant.core.chats.chat import Chat

READ = 600  # characters: a long paste is another's words
_CODE_AND_QUOTES = re.compile(r'(?s)```.*|"[^"]*"')
# The first that fits wins: a joke about a funeral is no occasion for wit.
_BY_PRECEDENCE = (
    Tone.SERIOUS,
    Tone.ENCOURAGING,
    Tone.CELEBRATING,
    Tone.PLAYFUL,
    Tone.REFLECTIVE,
    Tone.CURIOUS,
    Tone.FOCUSED,
)


def tone_for(message: str, chat: "Chat", emotion: Signal | None) -> Tone:
    """Returns the tone in which to answer the message."""
    if chat.tone and chat.tone_is_chosen:
        return chat.tone
    said = _tone_in(message)
    tone = said or _carried_on(chat.tone)
    state = emotion.state if emotion else None
    if state is EmotionState.STRESSED and tone in (Tone.PLAYFUL, Tone.CURIOUS, Tone.FOCUSED):
        return Tone.ENCOURAGING
    if state is EmotionState.FOCUSED and said is None and tone is not Tone.SERIOUS:
        return Tone.FOCUSED
    return tone


def instruction_for(tone: Tone) -> str:
    """Returns the sentence that tells a model to take this tone."""
    return wordings.table("tones", "instructions")[tone.name.lower()]


def _tone_in(message: str) -> Tone | None:
    text = message[:READ].lower().replace("’", "'")
    own_words = _CODE_AND_QUOTES.sub("", text)
    for tone in _BY_PRECEDENCE:
        if wordings.wording("tones", tone.name.lower()).search(own_words):
            return tone
    return None


def _carried_on(tone: Tone | None) -> Tone:
    """With no sign of another, a chat keeps its tone; but the joy of one message is soon over."""
    if tone is None or tone is Tone.CELEBRATING:
        return Tone.FOCUSED
    return tone
