"""SmolLM3 on the real llama.cpp server."""

import pytest

from assistant.core.chats.chat import Chat
from tests.support.timings import timings_heard

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(1200), pytest.mark.usefixtures("smollm3")]


async def test_it_calls_tools_natively_and_reads_only_what_is_new_in_a_follow_up(profile, core, say):
    assert not await core.llm.lacks_tool_calls(core.llm.target())
    await say("Stell einen Timer auf zwanzig Minuten")
    assert profile.column("SELECT timer_seconds FROM reminders") == [1200]

    turn = await say("Our rent is 1380 and three of us share it equally, so what is my part?")
    assert [step.call.name for step in turn.steps] == ["calculate"]
    assert "460" in turn.answer

    await say("What is the capital of Peru?", chat := Chat())
    with timings_heard() as heard:
        assert "Santiago" in (await say("And of Chile?", chat)).answer
    assert heard[0]["prompt_n"] <= 40
