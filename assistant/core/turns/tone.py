"""The tone of a chat: chosen here, from English wordings and the emotion signal, unless the user has chosen."""

import re
from typing import TYPE_CHECKING

from assistant.base.values import EmotionState, Tone
from assistant.core.emotion.evidence import Signal

if TYPE_CHECKING:
    from assistant.core.chats.chat import Chat

MANNERS = {
    Tone.CURIOUS: "Your tone is curious: take an interest in the why.",
    Tone.ENCOURAGING: "Your tone is encouraging: warm, and sure that it can be done.",
    Tone.FOCUSED: "Your tone is focused: plain, and to the point.",
    Tone.PLAYFUL: "Your tone is playful: light, with a little wit.",
    Tone.SERIOUS: "Your tone is serious: careful and sober, with no jokes.",
    Tone.REFLECTIVE: "Your tone is reflective: unhurried, and thinking along.",
    Tone.CELEBRATING: "Your tone is celebrating: share the good news.",
}
READ = 600  # characters: a long paste is another's words
# The first that fits wins: a joke about a funeral is no occasion for wit.
_SIGNS = {
    Tone.SERIOUS: r"passed away|(?:m[ou]m|mother|dad|father|friend|wife|husband|partner|son|daughter|brother|sister|grand\w+|dog|cat) (?:has |just )?died|funeral|grie(?:f|ving)|cancer|diagnosed|hospital|emergency|suicid\w+|kill myself|self.harm|abused?|divorce|miscarriage|laid off|got fired|lost my job|evict\w+|lawsuit|being sued|chest pains?|overdosed?|been (?:hacked|scammed|robbed)",
    Tone.ENCOURAGING: r"i(?:'m| am| feel)(?: \w+)? (?:stuck|lost|nervous|anxious|worried|scared|overwhelmed|exhausted|frustrated|hopeless|stupid|struggling|sad)|i (?:keep (?:failing|messing)|failed|messed up|give up|can't (?:do|figure|seem|cope))|(?:didn't|did not) (?:get the (?:job|offer)|pass)|got rejected|giving up|never get (?:it|this)",
    Tone.CELEBRATING: r"(?<!if )(?<!until )(?<!whether )(?:i|we)(?:'ve| have)?(?: just| finally)? (?:got (?:the job|the offer|promoted|accepted|engaged|married)|passed (?:my|the) \w*\s?(?:exams?|test|interview)|won(?!')|did it|nailed|graduated)|finally (?:works|finished|shipped|launched|done)|(?:great|good) news|hooray|woo+hoo+|yay",
    Tone.PLAYFUL: r"jokes?|puns?|riddles?|limericks?|silly|(?:ha){2,}h?|lol|lmao|just for fun|make me laugh|let's play",
    Tone.REFLECTIVE: r"looking back|in hindsight|i(?:'ve| have) been (?:thinking|wondering)|reflect(?:ing)? on|why do i (?:always|keep|feel)|meaning of life|what (?:really )?matters|i regret|with my life",
    Tone.CURIOUS: r"^why(?! (?:doesn't|won't|isn't|can't|is my|does my|does this))|how come|i wonder|curious|what if|what would happen|tell me about|history of|origin of",
    Tone.FOCUSED: r"errors?|traceback|exception|debug|fix|deadline|asap|quick(?:ly)?|step by step|how (?:do|can) i",
}


def tone_for(message: str, chat: "Chat", emotion: Signal | None) -> Tone:
    """With no sign of another, a chat keeps its tone; but the joy of one message is soon over."""
    if chat.tone and chat.tone_is_chosen:
        return chat.tone
    text = re.sub(r'(?s)```.*|"[^"]*"', "", message[:READ].lower().replace("’", "'"))
    said = next((tone for tone, signs in _SIGNS.items() if re.search(rf"\b(?:{signs})\b", text)), None)
    tone = said or (None if chat.tone is Tone.CELEBRATING else chat.tone) or Tone.FOCUSED
    state = emotion and emotion.state
    if state is EmotionState.STRESSED and tone in (Tone.PLAYFUL, Tone.CURIOUS, Tone.FOCUSED):
        return Tone.ENCOURAGING
    return Tone.FOCUSED if state is EmotionState.FOCUSED and not said and tone is not Tone.SERIOUS else tone
