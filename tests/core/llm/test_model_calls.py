"""Tool calls as servers really send them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.values import Result
from assistant.core.llm.calls import CallCollector, Fragment
from assistant.core.turns.model_rounds import MAX_ROUNDS
from tests.support.server import CUT, DONE, calls, chunk, event, json_reply, piece, refuses, says, stream

pytestmark = pytest.mark.usefixtures("served")
FIRST, SECOND, TIMER = '{"seconds": 61}', '{"seconds": 62}', "start_timer"
TIMERS = "SELECT timer_seconds FROM reminders"


def tagged(arguments):
    return f'<tool_call>\n{{"name": "{TIMER}", "arguments": {arguments}}}\n</tool_call>'


def whole(arguments):
    return {"function": {"name": TIMER, "arguments": arguments}}


QUIRKS = {
    "interleaved": [
        piece(TIMER, "", index=0, id="a"),
        piece(TIMER, "", index=1, id="b"),
        *(
            piece(None, part, index=n % 2)
            for n, part in enumerate([FIRST[:5], SECOND[:9], FIRST[5:], SECOND[9:]])
        ),
    ],
    "always index 0": [piece(TIMER, FIRST, index=0, id="a"), piece(TIMER, SECOND, index=0, id="b")],
    "no index, no id": [piece(TIMER, FIRST[:4]), piece(None, FIRST[4:]), piece(TIMER), piece(None, SECOND)],
    "one id for all": [piece(TIMER, FIRST, index=0, id="a"), piece(TIMER, SECOND, index=1, id="a")],
    "the name in every piece": [piece(TIMER, part, index=0) for part in (FIRST[:4], FIRST[4:], SECOND, "")],
    "arguments as objects": [
        chunk(tool_calls=[whole({"seconds": 61}), whole({"seconds": "62", "label": None})])
    ],
    "encoded twice": [piece(TIMER, json.dumps(FIRST)), piece(TIMER, json.dumps(SECOND), index=1)],
    "in the text": [chunk(letter) for letter in tagged(FIRST) + tagged(SECOND)],
    "in think tags": [chunk(f"<think>Two. {tagged(FIRST)}{tagged(SECOND)}</think>")],
    "in the reasoning": [chunk(reasoning_content=tagged(FIRST) + tagged(SECOND))],
    "after a stray backtick": [chunk(reasoning_content=f"A ` here. {tagged(FIRST)}{tagged(SECOND)}")],
    "thought, then done": [chunk(reasoning_content=tagged(FIRST)), piece(TIMER, FIRST), piece(TIMER, SECOND)],
}


@pytest.mark.parametrize("quirk", [*QUIRKS, "not streamed"])
async def test_both_calls_run_once_and_their_results_go_back(profile, server, core, say, quirk):
    unstreamed = json_reply(
        {"choices": [{"message": {"content": None, "tool_calls": [whole(FIRST), whole(SECOND)]}}]}
    )
    server.will(
        stream(*QUIRKS[quirk], chunk(finish="stop"), DONE) if quirk in QUIRKS else unstreamed, says("Set.")
    )
    shown = []
    core.events.subscribe(
        lambda event: shown.extend(turn.answer for turn in getattr(getattr(event, "chat", None), "turns", ()))
    )
    assert (await say("Two timers")).answer == "Set."
    assert profile.column(TIMERS) == [61, 62] and set(shown) <= {"", "Set."}
    asked, *results = server.requests[1].body["messages"][2:]
    ids = [each["id"] for each in asked["tool_calls"]]
    assert [each["tool_call_id"] for each in results] == ids and len(set(ids)) == 2
    assert profile.column("SELECT status FROM llm_requests") == ["SUCCESS"] * 2
    assert json.loads(profile.column("SELECT suggested_tool_args FROM llm_responses")[0]) == {"seconds": 61}


@given(
    st.lists(st.dictionaries(st.text(max_size=3), st.text(max_size=9), min_size=1), min_size=1, max_size=4),
    st.data(),
)
def test_calls_survive_any_cutting(wanted, data):
    collector, indexed = CallCollector(), data.draw(st.booleans())
    for number, arguments in enumerate(wanted):
        text, size = json.dumps(arguments), data.draw(st.integers(1, 20))
        for start in range(0, len(text), size):
            collector.add(
                Fragment(number if indexed else 0, "", "" if start else "tool", text[start : start + size])
            )
    assert [call.parsed() for call in collector.finish("", "", set())] == wanted


PARTIAL = {
    "cut": stream(piece(TIMER, FIRST), CUT),
    "ended early": stream(piece(TIMER, FIRST)),
    "length": stream(piece(TIMER, FIRST), chunk(finish="length"), DONE),
    "error with status 200": stream(piece(TIMER, FIRST), event({"error": {"message": "Out of memory"}})),
    "half the arguments": stream(piece(TIMER, FIRST[:-2]), chunk(finish="tool_calls"), DONE),
    "an open tag": says(tagged(FIRST).removesuffix("</tool_call>")),
    "only thought of": says(f"<think>{tagged(FIRST)}</think>No need."),
    "quoted as code": says(f"```\n{tagged(FIRST)}\n```"),
    "nested without end": stream(
        piece(TIMER, '{"seconds": 5, "label": ' + "[" * 5000 + "]" * 5000 + "}"), DONE
    ),
}


@pytest.mark.parametrize("kind", PARTIAL)
async def test_what_is_no_whole_call_never_runs(profile, server, core, say, kind):
    server.will(PARTIAL[kind], says("Sorry."))
    await say("A timer")
    assert profile.column(TIMERS) == []


async def test_a_bare_name_is_no_call_and_a_mentioned_tag_is_text(profile, server, core, say):
    server.will(
        stream(piece("cancel_reminder"), DONE), says(mention := "It uses a <tool_call> tag for that.")
    )
    assert "nothing ran" in (await say("Go")).problem
    assert ((await say("How?")).answer, profile.sql("SELECT * FROM tool_executions")) == (mention, [])


async def test_invalid_arguments_go_back_once(profile, server, core, say):
    server.will(calls(TIMER, seconds="soon"), calls(TIMER, seconds=5), says("Set."))
    assert (await say("A timer")).result is Result.SUCCESS
    assert "Expected `int`" in server.requests[1].body["messages"][-1]["content"]
    server.will(calls(TIMER, seconds=-1), calls(TIMER, minutes=1), says("Never asked."))
    assert "wrongly twice" in (await say("A timer")).problem
    assert (profile.column(TIMERS), len(server.replies)) == ([5], 1)


async def test_a_model_in_a_loop_is_stopped_and_changes_things_once(profile, server, core, say):
    server.routes["/completions"] = calls(TIMER, seconds=5)
    turn = await say("A timer")
    assert (turn.result, [step.outcome for step in turn.steps]) == (Result.SUCCESS, ["SUCCESS"])
    assert (profile.column(TIMERS), len(server.requests)) == ([5], 3)
    assert server.requests[-1].body["tool_choice"] == "none"


async def test_a_model_that_never_ends_is_asked_for_words(server, core, say):
    server.routes["/completions"] = lambda _: calls("calculate", expression=f"{len(server.requests)} + 1")
    assert len((await say("Calculate")).steps) == MAX_ROUNDS


@pytest.mark.parametrize("told_by", ["llama.cpp", "Ollama"])
async def test_a_schema_stands_in_only_where_the_server_says_that_the_model_has_no_tools(
    profile, server, core, say, told_by
):
    if told_by == "Ollama":
        server.will(refuses(400, "library/gemma does not support tools"))
    else:
        server.routes["/props"] = json_reply({"chat_template_caps": {"supports_tools": False}})
    choice = says(json.dumps({"tool": TIMER, "arguments": {"seconds": 7}}))
    server.will(choice, says('{"tool": "none", "arguments": {}}'), says("Set."))
    assert (await say("A timer")).answer == "Set."
    assert profile.column(TIMERS) == [7]
    assert [("tools" in each.body, "response_format" in each.body) for each in server.requests[-3:]] == [
        (False, True)
    ] * 2 + [(False, False)]
