from types import SimpleNamespace

import pytest

from assistant.base.values import EmotionState, Tone
from assistant.core.chats.chat import Chat
from assistant.core.chats.stored import load_chat
from assistant.core.turns.tone import instruction_for, tone_for
from tests.support.server import says


@pytest.mark.parametrize(
    ("message", "tone"),
    [
        ("Why is the sky blue?", Tone.CURIOUS),
        ("I’m really stuck on this proof", Tone.ENCOURAGING),
        ("What is the capital of Peru?", Tone.FOCUSED),
        ("Why won't this compile?", Tone.FOCUSED),
        ("Tell me a joke", Tone.PLAYFUL),
        ("My dad died, and I need a joke for the funeral", Tone.SERIOUS),
        ("Looking back, was it worth it?", Tone.REFLECTIVE),
        ("I got the job!", Tone.CELEBRATING),
        ("I didn't get the job", Tone.ENCOURAGING),
        ('I won\'t go. Translate "great news"', Tone.FOCUSED),
    ],
)
def test_a_message_sets_the_tone(message, tone):
    assert tone_for(message, Chat(), None) is tone


def test_stress_ends_play_but_not_the_users_choice():
    stressed = SimpleNamespace(state=EmotionState.STRESSED)
    assert tone_for("Tell me a joke", Chat(), stressed) is Tone.ENCOURAGING
    assert tone_for("Hello", Chat(tone=Tone.PLAYFUL, tone_is_chosen=True), stressed) is Tone.PLAYFUL


async def test_a_chat_carries_its_tone_until_the_user_chooses(served, core, say):
    async def tone_after(message):
        served.will(says("Yes."))
        await say(message, chat)
        stored = await core.database.read(lambda db: load_chat(db, chat.id))
        assert instruction_for(stored.tone) in served.last_messages[0][1]
        return stored.tone

    chat = Chat()
    assert [await tone_after(it) for it in ("I was laid off", "What next?")] == [Tone.SERIOUS] * 2
    await core.chats.choose_tone(chat, Tone.REFLECTIVE)
    assert await tone_after("Tell me a joke") is Tone.REFLECTIVE
    await core.chats.choose_tone(chat, None)
    assert await tone_after("Tell me a joke") is Tone.PLAYFUL
