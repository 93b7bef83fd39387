"""A turn against the scripted server: what is sent, shown and stored."""

import asyncio
import socket
import threading

import pytest

from assistant.base.errors import InvalidInput
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.models.settings import BASE_URL, CONTEXT_TOKENS, PROVIDER, TIMEOUT
from assistant.core.senses.context import Context
from assistant.core.turns.orchestrator import MAX_QUESTION_BYTES
from assistant.core.turns.while_typing import Typed
from tests.support.server import CUT, DONE, Reply, chunk, event, json_reply, refuses, says, stream

pytestmark = pytest.mark.usefixtures("served")


def ask(core, text="Why?", chat=None, context=None):
    return asyncio.ensure_future(core.orchestrator.ask(text, chat or Chat(), Trigger.USER_HOTKEY, context))


async def test_a_turn_is_recorded_whole(profile, core, server):
    server.will(says("Be", "cause."))
    turn = await ask(core, " Why is the sky blue? ", context=Context("Firefox", 4))
    assert (turn.answer, turn.result) == ("Because.", Result.SUCCESS)
    sessions = "SELECT trigger_type, privacy_mode_at_start, result_status, ended_at >= started_at, title"
    assert profile.sql(
        f"{sessions} FROM interaction_sessions JOIN conversations USING (conversation_id)"
    ) == [("USER_HOTKEY", 0, "SUCCESS", 1, "Why is the sky blue?")]
    assert profile.sql("SELECT sender, text FROM messages") == [
        ("USER", "Why is the sky blue?"),
        ("ASSISTANT", "Because."),
    ]
    assert profile.sql("SELECT active_app, idle_seconds, screen_summary FROM context_snapshots") == [
        ("Firefox", 4, None)
    ]
    ((summary, model, status),) = profile.sql("SELECT request_summary, model_name, status FROM llm_requests")
    assert (model, status) == ("test", "SUCCESS")
    assert summary.startswith("2 messages") and "sky" not in summary
    assert profile.column("SELECT response_text FROM llm_responses") == ["Because."]
    assert "Firefox" in server.last_messages[0][1]


async def test_the_question_is_committed_before_the_model_sees_it(profile, core, server):
    server.routes["/completions"] = lambda _: says(repr(profile.column("SELECT text FROM messages")))
    assert (await ask(core, "Saved?")).answer == "['Saved?']"


FAULTS = {
    "401": (refuses(401), "AUTH_FAILED", "API key", ""),
    "403": (refuses(403), "AUTH_FAILED", "API key", ""),
    "429": (refuses(429, Retry_After="20"), "RATE_LIMITED", "Wait 20 seconds", ""),
    "500": (refuses(500, "Out of memory"), "SERVER_DOWN", "Out of memory", ""),
    "502 page": (Reply(["<html>Bad gateway</html>"], 502, "text/html"), "SERVER_DOWN", "status 502", ""),
    "404": (refuses(404, "model 'test' not found"), "REJECTED", "no such model", ""),
    "too long": (
        json_reply({"error": {"type": "exceed_context_size_error"}}, 400),
        "REJECTED",
        "too long",
        "",
    ),
    "redirect": (Reply([], 307, headers={"Location": "/elsewhere"}), "REJECTED", "address", ""),
    "cut": (stream(chunk("Half"), CUT), "SERVER_DOWN", "broke off", "Half"),
    "ends early": (stream(chunk("Half")), "SERVER_DOWN", "broke off", "Half"),
    "error inside": (
        stream(chunk("Half"), event({"error": {"message": "GPU fell"}})),
        "SERVER_DOWN",
        "GPU fell",
        "Half",
    ),
    "limit inside": (stream(event({"error": {"code": 429}})), "RATE_LIMITED", "Wait a moment", ""),
    "garbage": (stream(chunk("Half"), "data: {oops\n\n"), "SERVER_DOWN", "not an OpenAI", "Half"),
    "web page": (Reply(["<html>Hello</html>"], 200, "text/html"), "SERVER_DOWN", "not an OpenAI", ""),
    "empty": (says(), "REJECTED", "no answer", ""),
}


@pytest.mark.parametrize(("reply", "status", "words", "partial"), FAULTS.values(), ids=FAULTS)
async def test_a_fault_gets_a_status_and_a_plain_message_and_loses_nothing(
    profile, core, server, reply, status, words, partial
):
    server.will(reply)
    turn = await ask(core)
    assert words in turn.problem
    assert profile.column("SELECT status FROM llm_requests") == [status]
    assert profile.column("SELECT result_status FROM interaction_sessions") == ["FAILED"]
    assert profile.column("SELECT text FROM messages") == (["Why?", partial] if partial else ["Why?"])
    assert profile.sql("SELECT session_id, message FROM error_logs") == [(1, turn.problem)]
    assert len(server.requests) == 1


async def test_a_dead_server(profile, core):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        await core.settings.set(BASE_URL, f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        assert "Check that the server is running" in (await ask(core)).problem
    assert profile.column("SELECT status FROM llm_requests") == ["SERVER_DOWN"]


@pytest.mark.parametrize("before", [[], [chunk("Half")]])
async def test_silence_times_out(profile, core, server, before):
    await core.settings.set(TIMEOUT, 1)
    server.will(stream(*before, ": keep-alive\n\n", server.never))
    assert "raise the time-out" in (await ask(core)).problem
    assert profile.column("SELECT status FROM llm_requests") == ["TIMEOUT"]


async def test_stop_keeps_the_partial_answer(profile, core, server, eventually):
    server.will(stream(chunk("Half"), server.never))
    asking = ask(core, chat=(chat := Chat()))
    await eventually(lambda: chat.turns and chat.turns[0].answer)
    await core.orchestrator.stop(chat)
    assert (await asking).result is Result.CANCELED
    assert profile.sql("SELECT result_status, status FROM interaction_sessions, llm_requests") == [
        ("CANCELED",) * 2
    ]
    assert profile.column("SELECT text FROM messages") == ["Why?", "Half"]
    assert profile.sql("SELECT * FROM error_logs") == []


@pytest.mark.parametrize("steps", range(1, 6))
async def test_stop_at_the_very_start_still_keeps_the_question(profile, core, server, steps):
    server.will(stream(server.never))
    asking = ask(core, chat=(chat := Chat()))
    for _ in range(steps):
        await asyncio.sleep(0)
    await core.orchestrator.stop(chat)
    await asking
    assert profile.sql("SELECT text, result_status FROM messages, interaction_sessions") == [
        ("Why?", "CANCELED")
    ]


QUIRKS = {
    "think tags": (says("<thi", "nk>Hm.</th", "ink>\n\nYes."), "Yes.", "Hm."),
    "reasoning field": (stream(chunk(reasoning_content="Hm."), chunk("Yes."), DONE), "Yes.", "Hm."),
    "no DONE": (stream(chunk("Yes.", finish="stop")), "Yes.", ""),
    "usage chunk": (stream(chunk("Yes."), event({"choices": [], "usage": {}}), DONE), "Yes.", ""),
    "not streamed": (json_reply({"choices": [{"message": {"content": "Yes."}}]}), "Yes.", ""),
    "CRLF": (stream(chunk("Yes.").replace("\n", "\r\n"), DONE), "Yes.", ""),
    "byte by byte": (stream(*(bytes([b]) for b in chunk("日本\u2028語").encode()), DONE), "日本\u2028語", ""),
    "lone surrogate": (
        stream('data: {"choices":[{"delta":{"content":"a\\ud83d"}}]}\n\n', DONE),
        "a\ufffd",
        "",
    ),
}


@pytest.mark.parametrize(("reply", "answer", "reasoning"), QUIRKS.values(), ids=QUIRKS)
async def test_server_quirks_are_absorbed(profile, core, server, reply, answer, reasoning):
    server.will(reply)
    assert (await ask(core)).result is Result.SUCCESS
    assert profile.sql("SELECT text, reasoning FROM messages")[-1] == (answer, reasoning or None)


async def test_a_follow_up_carries_answers_but_no_reasoning_or_failed_turns(core, server):
    server.will(says("<think>Hm.</think>One."), refuses(500), says("Three."))
    chat = Chat()
    for question in ("1?", "2?", "3?"):
        await ask(core, question, chat)
    assert server.last_messages[1:] == [("user", "1?"), ("assistant", "One."), ("user", "3?")]


async def test_a_retry_replaces_the_answer_for_the_model_and_keeps_it_for_the_user(profile, core, server):
    server.will(says("First."), says("Second."), says("Done."))
    await ask(core, "Q?", chat := Chat())
    await core.orchestrator.retry(chat, Trigger.UI_CLICK)
    assert server.last_messages[1:] == [("user", "Q?")]
    await ask(core, "Next?", chat)
    assert server.last_messages[1:] == [("user", "Q?"), ("assistant", "Second."), ("user", "Next?")]
    assert "First." in profile.column("SELECT text FROM messages")


async def test_the_client_keeps_the_context_budget(profile, core, server):
    await core.settings.set(CONTEXT_TOKENS, 760)
    server.routes["/completions"] = says("word " * 100)
    chat = Chat()
    for number in range(6):
        turn = await ask(core, f"Question {number}", chat)
    assert [text for role, text in server.last_messages if role == "user"] == [
        f"Question {n}" for n in (2, 3, 4, 5)
    ]
    assert turn.turns_left_out == 2
    assert "too long" in (await ask(core, "word " * 1000, chat)).problem
    assert len(server.requests) == 6
    assert profile.column("SELECT status FROM llm_requests")[-1] == "REJECTED"


async def test_empty_and_oversized_questions_store_nothing(profile, core):
    assert await ask(core, " \n\t") is None
    with pytest.raises(InvalidInput, match="1 MB"):
        await ask(core, "é" * (MAX_QUESTION_BYTES // 2 + 1))
    assert profile.sql("SELECT * FROM interaction_sessions") == []


@pytest.mark.parametrize(
    ("provider", "words"), [("none", "No model is chosen"), ("embedded", "No model is installed")]
)
async def test_with_no_model_the_question_is_kept_and_the_gap_named(profile, core, provider, words):
    await core.settings.set(PROVIDER, provider)
    turn = await ask(core)
    assert words in turn.problem and turn.remedy
    assert profile.column("SELECT text FROM messages") == ["Why?"]


async def test_nothing_is_sent_ahead_to_a_server(core, server):
    server.will(says("Yes."))
    core.while_typing.note(Typed(chat := Chat(), "a draft that is never sent", Context()))
    await core.while_typing.tasks.wait()
    await ask(core, "Sent?", chat)
    assert [request.body["messages"][-1]["content"] for request in server.requests] == ["Sent?"]


async def test_two_chats_run_side_by_side(core, server, eventually):
    server.will(stream(release := threading.Event(), chunk("Slow."), DONE), says("Quick."))
    slow = ask(core, chat=(busy := Chat()))
    await eventually(lambda: server.requests)
    with pytest.raises(InvalidInput, match="still coming"):
        await ask(core, chat=busy)
    assert (await ask(core)).answer == "Quick."
    release.set()
    assert (await slow).answer == "Slow."


async def test_chats_are_searched_renamed_and_deleted_without_a_trace(profile, core, server):
    server.will(says("Die STRASSE ist 100% zebrafinch."), says("Other."))
    await ask(core, "Wo?", first := Chat())
    await ask(core, "Second")

    async def titles(query):
        return [chat.title for chat in await core.chats.search(query)]

    assert await titles("") == ["Second", "Wo?"]
    assert await titles("straße wo") == await titles("%") == ["Wo?"]
    assert await titles("straße second") == await titles("_") == await titles("'; DROP") == []
    await core.chats.rename(first.id, " Über\nalles ")
    assert await titles("über") == ["Über alles"]
    assert profile.holds("zebrafinch")
    await core.chats.delete(first.id)
    assert await titles("") == ["Second"]
    assert not profile.holds("zebrafinch")
