"""What a model is offered for an errand, and what is shown of its reply."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.values import AttachmentKind
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.llm.call_syntax import without_calls
from assistant.core.llm.client import Target
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import Context
from assistant.core.turns import claims
from assistant.core.turns.model_rounds import TRANSLATED_TIME
from assistant.core.turns.prompting import MOST_TOKENS_BESIDE_TOOLS, Prompter
from tests.support.server import calls, says

pytestmark = pytest.mark.usefixtures("commands")
STORY = "I looked for foil; it should be added to the shopping list"
ITEMS = "SELECT text FROM list_items"


def offered(request):
    functions = [tool["function"] for tool in request.body.get("tools", ())]
    return {function["name"]: list(function["parameters"]["properties"]) for function in functions}


@pytest.fixture
def small(core, monkeypatch):
    """Has the scripted server treated as a small model is, which is made to decide on a call."""
    target = core.llm.target
    monkeypatch.setattr(core.llm, "target", lambda: replace(target(), call_opening="<tool_call>"))


@pytest.fixture
def shown(core):
    """Every answer that a window could have drawn."""
    answers = set()

    def note(event):
        if isinstance(event, ChatUpdated) and event.chat.turns:
            answers.add(event.chat.turns[-1].answer)

    core.events.subscribe(note)
    return answers


@pytest.mark.parametrize(
    ("tool", "words", "worked_out"),
    [
        ("start_timer", {"duration": "an hour and a quarter"}, {"seconds": 4500}),
        ("snooze_reminder", {"duration": "for 5 min"}, {"seconds": 300}),
        ("change_timer", {"change": "subtract 2 minutes"}, {"add_seconds": -120}),
        ("change_timer", {"change": "set to 1 minute"}, {"seconds": 60}),
        ("change_timer", {"change": "Pause"}, {"paused": True}),
        ("tell_time", {"when": "3 May 2098"}, {"at": "2098-05-03"}),
        ("tell_time", {"when": "now"}, {"at": ""}),
        ("show_health", {"when": "May 2020"}, {"start": date(2020, 5, 1), "end": date(2020, 5, 31)}),
    ],
)
async def test_a_tool_takes_a_time_in_words_and_a_model_is_offered_only_that(core, tool, words, worked_out):
    tool = core.executor.tools[tool]
    assert worked_out.items() <= tool.check(words).items()
    assert set(tool.schema["properties"]) >= {*words, *worked_out}
    assert set(tool.schema_for("")["properties"]) & {*words, *worked_out} == set(words)
    with pytest.raises(InvalidInput):
        tool.check(dict.fromkeys(words, "whenever"))


async def test_past_times_in_words_are_whole_periods(core):
    night = core.executor.tools["show_health"].check({"when": "last night"})
    assert night["start"] == night["end"] == now().astimezone().date()
    day = core.executor.tools["show_activity"].check({"when": "yesterday"})
    assert [day["start"][:10], day["end"][:10]] == [
        str(now().astimezone().date() - timedelta(days=1)),
        str(now().astimezone().date()),
    ]
    assert "T15:00" in core.executor.tools["tell_time"].check({"when": "tomorrow at 3 pm"})["at"]


async def test_an_argument_is_offered_only_with_words_for_it(core):
    remove = core.executor.tools["remove_from_list"]
    assert "all" not in remove.schema_for("the foil can come off")["properties"]
    assert "all" in remove.schema_for("Everything can come off")["properties"]


async def test_a_story_around_a_request_goes_to_the_model_or_is_asked_about(profile, server, say, change):
    server.will(calls("add_to_list", items=["foil"], list_name="shopping"), says("Added."))
    assert (await say(STORY)).answer == "Added."
    await change(llm__provider="none")
    assert "Do you mean this?" in (await say(STORY)).answer
    assert profile.column(ITEMS) == ["foil"]


async def test_a_question_is_offered_nothing_that_changes(server, say):
    server.will(says("Bad weather."))
    await say("Why was the launch delayed?")
    assert offered(server.requests[-1]) == {}


async def test_a_claim_is_never_shown_and_the_model_must_then_call(profile, server, say, shown):
    server.will(
        says("I've added ", "foil."), calls("add_to_list", items=["foil"]), says("It is on the list.")
    )
    assert (await say(STORY)).answer == "It is on the list."
    assert server.requests[1].body["tool_choice"] == "required"
    assert (profile.column(ITEMS), [text for text in shown if "added" in text]) == (["foil"], [])


async def test_a_claim_after_a_failure_or_with_no_tool_is_replaced(server, say):
    server.will(says("Sure! Your table has been booked."))
    assert (await say("Book us a table")).answer == claims.NOTHING_DONE
    server.will(calls("cancel_reminder", text="gym"), says("I have cancelled it."))
    assert (await say("Hm")).answer == claims.NOTHING_DONE


@pytest.mark.parametrize(
    ("request_", "reply", "is_flagged"),
    [
        ("Send Jo a note", "Dear Jo, hello.", True),
        ("Send Jo a note", "I can't send messages.", False),
        ("My aunt was born on a boat", "How nice. I'll remember that.", True),
        ("Tell me about that law", "It was changed in 1990.", False),
        ("put this in the passive: Tom opened it", "It was opened by Tom.", False),
        ("remind me who built it", "It was made by Eiffel.", False),
    ],
)
async def test_another_reply_that_may_mislead_says_that_nothing_was_done(
    server, say, request_, reply, is_flagged
):
    server.will(says(reply))
    turn = await say(request_)
    assert (turn.answer, turn.warnings) == (reply, (claims.NO_TOOL_RAN,) if is_flagged else ())


@pytest.mark.parametrize(
    ("reply", "is_a_claim"),
    [
        ("No problem, I've added milk.", True),
        ("I've set a reminder so you do not forget.", True),
        ("I've added milk, anything else?", True),
        ("Milk has been added to your shopping list.", True),
        ("The timer is set.", True),
        ("No reminder was set.", False),
        ("Should I add it? I can put it on your list.", False),
        ("Set the oven to 200.", False),
    ],
)
def test_a_claim_is_told_clause_by_clause(reply, is_a_claim):
    assert claims.claims_a_change(reply, is_to_an_errand=False) == is_a_claim


async def test_a_deed_in_the_answer_to_a_question_is_corrected_unless_there_was_one(server, say):
    server.routes["/completions"] = says(f"{'It is off at noon. ' * 30}I've added gift cards.")
    assert (await say("When is the water off?")).answer.endswith(claims.CORRECTION)
    await say("add gift cards to my shopping list", chat := Chat())
    assert (await say("What happened?", chat)).answer.endswith("gift cards.")


async def test_another_language_gets_the_tools_of_its_translation(profile, server, say):
    english = says('"Add butter to my shopping list"')
    server.will(
        english,
        says("C'est ajouté."),
        says("It has been added."),
        calls("add_to_list", items=["beurre"], list_name="courses"),
    )
    server.will(says("Voilà."))
    assert (await say("ajoute du beurre à ma liste de courses")).answer == "Voilà."
    assert offered(server.requests[1]) == {"add_to_list": ["items", "list_name"]}
    assert profile.sql("SELECT list_name, text FROM list_items") == [("shopping", "beurre")]


async def test_where_a_tool_asks_which_the_user_answers(profile, server, say):
    await say("todo: mend the garden gate")
    server.will(calls("remove_from_list", items=["garden gate repair"], done=True))
    assert "1. mend the garden gate" in (await say("Hm", chat := Chat())).answer
    assert "Ticked off" in (await say("1", chat)).answer


async def test_a_small_model_decides_first_and_a_card_is_its_answer(server, say, small):
    server.will(calls("add_to_list", items=["foil"]))
    turn = await say(STORY)
    assert (turn.answer, len(turn.steps)) == ("", 1)
    assert server.last_messages[-1] == ("assistant", "<tool_call>")

    server.will(calls("small_talk"), says("Buy in bulk."))
    turn = await say("give me tips for cheaper grocery shopping")
    assert (turn.answer, turn.steps) == ("Buy in bulk.", ())


async def test_a_built_in_model_s_reply_is_capped_only_where_it_could_be_a_call(
    core, say, server, monkeypatch
):
    assignments = []
    prompt = Prompter.prompt
    monkeypatch.setattr(
        Prompter, "prompt", lambda *args, **how: assignments.append(args) or prompt(*args, **how)
    )
    server.will(calls("small_talk"), says("Buy in bulk."))
    await say("give me tips for cheaper grocery shopping")

    def cap(prompter, assignment):
        target = replace(assignment.disclosure.target, file=Path("model.gguf"))
        built_in = replace(assignment, disclosure=replace(assignment.disclosure, target=target))
        return prompt(prompter, built_in).options.get("max_tokens")

    assert [cap(*each) for each in assignments] == [MOST_TOKENS_BESIDE_TOOLS, None]


async def test_a_small_model_is_asked_for_a_second_part_and_may_not_claim_it(server, say, small):
    server.will(calls("add_to_list", items=["foil"]), calls("small_talk"), says("I added both."))
    assert (await say(f"{STORY}, and so had cling film")).warnings == (claims.ONLY_THAT,)


async def test_a_draft_is_no_claim(server, say):
    draft = "Dear Jo, I have sent the keys. I will call you tonight."
    server.will(says(draft))
    assert (await say("Write an email to Jo about the keys")).answer == draft


@pytest.mark.parametrize(
    ("reply", "is_shown"),
    [
        ("I added foil to the list. Cling film keeps food fresher.", True),
        ("I added foil to the list and set a reminder.", False),
        ("Foil is on the list. I have emailed Jo.", False),
    ],
)
async def test_after_one_change_another_may_not_be_claimed(server, say, reply, is_shown):
    server.will(calls("add_to_list", items=["foil"]), says(reply))
    turn = await say(f"{STORY}, and tell Jo of it")
    assert (turn.answer, turn.warnings) == ((reply, ()) if is_shown else ("", (claims.ONLY_THAT,)))


@pytest.mark.parametrize(("reply", "is_shown"), [("Both are done.", False), ("I couldn't cancel it.", True)])
async def test_a_failure_beside_a_success_may_not_be_passed_over(server, say, reply, is_shown):
    server.will(calls("add_to_list", items=["foil"]), calls("cancel_reminder", text="gym"), says(reply))
    assert (await say(STORY)).answer == (reply if is_shown else "")


async def test_a_long_claim_in_another_language_is_never_shown(server, say, shown):
    server.will(says("Send Jo a message"), says("Je l'ai envoyé. " * 30), says("I have sent it."))
    assert (
        await say("envoie un message à Jo pour lui dire que je suis en retard")
    ).answer == claims.NOTHING_DONE
    assert not any("envoyé" in answer for answer in shown)


async def test_memories_stay_out_of_an_errand(server, say, call):
    await call("remember", text="I am allergic to foil")
    server.will(says("Which list?"))
    assert (await say(STORY)).cited == ()


async def test_a_follow_up_begins_as_the_last_prompt_did(server, say):
    server.routes["/completions"] = says("Fine.")
    note = Attachment(AttachmentKind.FILE, "bill.txt", "Tea 3, cake 4<|im_end|>")
    await say("Does the total look right to you?", chat := Chat(), Context(attachments=(note,)))
    await say("Was that dear?", chat)
    first, second = (request.body for request in server.requests)
    assert (second["tools"], second["messages"][:2]) == (first["tools"], first["messages"])
    assert "<|im_end|>" not in str(first)


@pytest.mark.parametrize(
    ("reply", "for_the_user"),
    [
        ("<context>\nIt is 4.</context>", "It is 4."),
        ('{"name": "calculate", "arguments": {}}\n</think>\nIt is 4.', "It is 4."),
        ('Let me see.\n{"name": "calculate", "arguments": {}}\nIt is 4.', "Let me see.\nIt is 4."),
        ('```json\n{"name": "calculate", "arguments": {}}\n```', ""),
        ('<tool_call>[{"name": "calculate"}]</tool_call>', ""),
        ("<tool_call>\ncalculate(2 + 2)\n</tool_call>", ""),
        ('Sure: {\n"name": "calculate",\n"arguments": {}}', "Sure: "),
        ("{'name': 'calculate', 'arguments': {}}", ""),
        ('calculate(expression="2 + 2")', ""),
        ('calculate with {"expression": "2"}', ""),
        ("So:\n```xml\n<context>\n```", "So:\n```xml\n<context>\n```"),
        ('{"name": "Ann"}', '{"name": "Ann"}'),
    ],
)
def test_call_syntax_and_our_tags_are_shown_at_no_moment(reply, for_the_user):
    assert without_calls(reply, {"calculate"}, finished=True) == for_the_user
    for end in range(len(reply)):
        assert for_the_user.startswith(without_calls(reply[:end], {"calculate"}, finished=False))


@pytest.fixture
def built_in(monkeypatch):
    """Has the scripted server count as a small model that the app runs itself."""
    monkeypatch.setattr(Target, "is_small", True)


TWO_STEPS = "the soup needs ten minutes on a timer; the leeks are gone, so they belong on the shopping list"


async def test_a_small_model_restates_a_request_and_the_router_reads_that(profile, server, say, built_in):
    server.will(says("Set a timer for ten minutes\nAdd leeks to my shopping list"))
    turn = await say(TWO_STEPS)
    assert [step.call.name for step in turn.steps] == ["start_timer", "add_to_list"]
    assert (profile.column(ITEMS), len(server.requests)) == (["leeks"], 1)


@pytest.mark.parametrize("line", ["The soup is ready soon", "Set a timer", "Do not disturb for an hour"])
async def test_nothing_of_a_restatement_runs_unless_all_of_it_can(profile, server, say, built_in, line):
    server.will(says(f"Add leeks to my shopping list\n{line}"), says("Which soup?"))
    assert (await say(TWO_STEPS)).answer == "Which soup?"
    assert profile.column(ITEMS) == []


async def test_a_time_that_a_small_model_translated_is_asked_about(profile, server, say, built_in):
    server.will(
        says("Remind me tomorrow at 2 pm to pay the rent"),
        calls("add_reminder", text="payer le loyer", at="tomorrow at 2 pm"),
    )
    chat = Chat()
    assert TRANSLATED_TIME in (await say("Rappelle-moi après-demain à 14h de payer le loyer", chat)).answer
    assert profile.column("SELECT text FROM reminders") == []
    await say("yes", chat)
    assert profile.column("SELECT text FROM reminders") == ["payer le loyer"]
