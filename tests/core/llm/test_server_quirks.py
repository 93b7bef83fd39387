"""Servers that refuse, think or cut in ways of their own."""

import ssl

import pytest
import truststore

from assistant.base.values import AttachmentKind, Result
from assistant.core.chats.chat import Chat
from assistant.core.llm.quirks import THINKING_TOKENS
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import Context
from tests.support.server import DONE, calls, chunk, event, json_reply, piece, refuses, says, stream

pytestmark = pytest.mark.usefixtures("served")
SCHEMA = {"type": "object"}


def in_background(core):
    return core.background_model.whole_reply(core.llm.target(), frozenset(), "Read.", "Text", SCHEMA, 400)


def as_a_reasoning_model(request):
    body = request.body
    if "max_tokens" in body:
        return refuses(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if "temperature" in body:
        return refuses(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    if "tools" in body and body.get("reasoning_effort") != "none":
        return refuses(400, "Function tools with reasoning_effort are not supported. Set it to 'none'.")
    return says("{}")


async def test_what_a_model_refuses_is_adapted_and_remembered(server, core, say):
    server.routes["/completions"] = as_a_reasoning_model
    assert [await in_background(core), await in_background(core)] == ["{}", "{}"]
    assert len(server.requests) == 4
    assert server.requests[-1].body["max_completion_tokens"] == 400 + THINKING_TOKENS
    assert (await say("Which timer runs?")).result is Result.SUCCESS
    assert "tools" in server.requests[-1].body


async def test_a_refusal_that_teaches_nothing_new_is_reported(server, core, say):
    server.routes["/completions"] = refuses(
        400, "No tools with this reasoning_effort, temperature or stream."
    )
    assert "rejected the request" in (await say("Which timer runs?")).problem
    assert len(server.requests) == 2


async def test_a_schema_goes_unstreamed_where_it_must(server, core, say):
    whole = json_reply({"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}]})
    server.will(refuses(400, "`response_format` does not support streaming"), whole, says("Hello."))
    assert await in_background(core) == "{}"
    await say("Hello")
    assert [request.body["stream"] for request in server.requests] == [True, False, True]


@pytest.mark.parametrize("spent", [[chunk(reasoning="Hm"), chunk('{"a')], [chunk("<think>Hm")], []])
async def test_a_cap_that_went_on_thinking_is_raised(server, core, spent):
    server.will(stream(*spent, chunk(finish="length"), DONE), says("{}"))
    assert await in_background(core) == "{}"
    assert [request.body["max_tokens"] for request in server.requests] == [400, 400 + THINKING_TOKENS]


async def test_reasoning_details_go_back_with_the_results(server, core, say):
    text = {"type": "reasoning.text", "index": 0}
    signed = {"type": "reasoning.encrypted", "index": 0, "data": "c2lnbg==", "id": "call_1"}
    details = [text | {"text": "A "}, text | {"text": "sum."}, text | {"signature": "abc"}, signed]
    call = piece("calculate", '{"expression": "1 + 1"}', index=0, id="call_1")
    pieces = [chunk(reasoning_details=[each]) for each in details]
    server.will(stream(*pieces, call, chunk(finish="tool_calls"), DONE), says("2"))
    await say("Calculate")
    sent_back = server.requests[-1].body["messages"][-2]["reasoning_details"]
    assert sent_back == [text | {"text": "A sum.", "signature": "abc"}, signed]


def with_a_context_of(tokens):
    def reply(request):
        words = sum(len(message["content"].split()) for message in request.body["messages"])
        usage = event({"choices": [], "usage": {"prompt_tokens": min(words, tokens)}})
        return stream(
            chunk("Cut, and wrong." if words > tokens else "Whole."), chunk(finish="stop"), usage, DONE
        )

    return reply


async def test_a_prompt_that_was_cut_is_fitted_and_asked_again(server, core, say):
    server.routes["/completions"] = with_a_context_of(2048)
    context = Context(attachments=(Attachment(AttachmentKind.FILE, "long.txt", "word " * 3000),))
    turn = await say("Sum it up", context=context)
    assert (turn.answer, len(turn.warnings), len(server.requests)) == ("Whole.", 1, 2)
    assert (await say("Again", context=context)).warnings == ()


def test_the_terminal_says_where_an_answer_begins_again(profile, server, tmp_path):
    server.routes["/completions"] = with_a_context_of(2048)
    (tmp_path / "long.txt").write_text("word " * 3000)
    printed = profile.run("ask", "Sum it up", "--file", tmp_path / "long.txt")
    assert "Disregard that" in printed
    assert printed.endswith("Whole.\n")


async def test_after_a_call_a_cut_prompt_is_fitted_and_the_call_is_not_made_again(server, core, say):
    chat = Chat()
    server.will(says("Noted."), calls("calculate", expression="1"))
    server.will(stream(chunk("Wrong."), chunk(finish="stop"), event({"usage": {"prompt_tokens": 900}}), DONE))
    server.will(says("It is 1."))
    await say("Hm " + "word " * 1500, chat)
    turn = await say("Calculate", chat)
    assert (turn.answer, len(turn.steps), turn.turns_left_out) == ("It is 1.", 1, 1)


async def test_certificates_are_checked_against_the_system_s(core):
    trust = core.network._client_for("https://localhost")._transport._pool._ssl_context
    assert isinstance(trust, truststore.SSLContext)
    assert (trust.verify_mode, trust.check_hostname) == (ssl.CERT_REQUIRED, True)
