"""A marker is planted in each category, and looked for in all that reaches a model on another machine."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.app import FEATURES
from assistant.base.categories import Category, share_switches
from assistant.base.clock import now
from assistant.base.errors import PrivacyRefusal, Refused
from assistant.base.values import AttachmentKind, EmotionState, Remedy, Result, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route
from assistant.core.core import Core
from assistant.core.guardrails.rules import Consequence, RuleKind, Scope
from assistant.core.llm import whereabouts
from assistant.core.llm.prompt import EarlierTurn, Outline, ToolRound, build_prompt
from assistant.core.nudges.situation import workday_of
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import Context
from assistant.core.senses.emotion.evidence import Signal
from assistant.core.tools.step import Call
from assistant.features.calendar.data import CALENDAR_DATA
from assistant.features.calendar.service import Calendars
from assistant.features.health.data import HEALTH_DATA, LAB_DATA
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.tables import Weighting
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.writing.service import Writing
from assistant.features.writing.suggesting import WritingRequest
from assistant.privacy.sharing import Clearance, Part
from tests.support.bodies import steady
from tests.support.importing import import_path
from tests.support.profile import make_as_of
from tests.support.server import calls, json_reply, says

MARKERS = {
    Category.CHATS: "marmalade",
    Category.SCREEN: "pomegranate",
    Category.FILES: "harpsichord",
    REMINDER_DATA: "oncologist",
    Category.EMOTION: "one step at a time",
    JOURNAL_DATA: "zeppelin",
    MEMORY_DATA: "walrus",
    HEALTH_DATA: "6 h 45",
    LAB_DATA: "1250",
    LIBRARY_DATA: "kelp",
    CALENDAR_DATA: "regatta",
    Category.WRITING: "as the user does",
}
OWN_WRITING = (
    "I got up late. We had no milk. So I went out and got some. It's cold out there today, you know. "
)
LAB_NOTE = (
    "Test  Result  Unit  Reference range\nFerritin  1250  ng/mL  30 - 400\nThe [[Clinic]] found ferritin {}."
)


def found_in(served):
    sent = json.dumps([each.body for each in served.requests]).lower()
    return {category for category, marker in MARKERS.items() if marker in sent}


async def listed(core):
    await core.outbound.flush()
    return {Category.named(name) for request in await core.outbound.newest() for name in request.categories}


def command(core, chat, tool, words="Do it", **args):
    return core.orchestrator.ask(words, chat, Trigger.VOICE, route=Route((Call(tool, args),)))


@pytest.fixture
async def lived_in(served, core, library, say, live, vault, change, tmp_path):
    """Chats in which each category was stored or shown, beside a local model. Then the model moves."""
    served.routes["/completions"] = says("Noted.")
    await change(llm__provider="none")
    await live(steady(workday_of(now().astimezone()), 3, asleep=405))
    await vault(
        {
            "2026-03-09.md": "The [[Pier]] is where kelp grows.",
            "2026-03-02.md": "Below the [[Pier]] the kelp is thick.",
            "Blood 2026-01-05.md": LAB_NOTE.format("high, at 1250"),
            "Blood 2026-02-05.md": LAB_NOTE.format("still at 1250"),
        }
    )
    await library.sources.weigh(1, Weighting.OWN)
    (report := tmp_path / "lab.csv").write_text("Test,Result,Unit,Range\nFerritin,1250,ng/mL,30-400\n")

    async def agree(preview, found):
        return found

    await import_path(core, report, confirm=agree)
    await core.service(Writing).portraits.add_sample(OWN_WRITING * 4)
    await change(llm__provider="server", tools__list_memories="allow")
    chats = [Chat() for _ in range(10)]
    await say("Is marmalade a jam?", chats[0])
    await say("What is this?", chats[1], Context("Pomegranate"))
    await say(
        "Sum it up", chats[2], Context(attachments=(Attachment(AttachmentKind.FILE, "a", "harpsichord"),))
    )
    await command(
        core, chats[3], "add_reminder", "remind me of the oncologist", text="oncologist", at="2099-01-01"
    )
    await command(core, chats[4], "add_journal_entry", "dear diary, a zeppelin", text="I saw a zeppelin")
    await command(core, chats[5], "remember", "remember my walrus", text="My pet is a walrus")
    await command(core, chats[6], "show_health", topic="sleep")
    await command(core, chats[7], "show_lab_results")
    await command(core, chats[8], "list_memories")
    event = "BEGIN:VEVENT\nSUMMARY:Regatta\nDTSTART:20990101T090000\nEND:VEVENT"
    (calendar := tmp_path / "days.ics").write_text(f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR")
    await core.service(Calendars).add(str(calendar))
    await command(core, chats[9], "show_calendar", start="2099-01-01T00:00:00")
    served.routes["/completions"] = lambda request: says(str(request.body["messages"][1:]))
    for chat in chats:  # an answer may repeat all that its model has read
        await say("Say that again", chat)
    await change(llm__is_remote=True)
    await core.chats.drop_erased()  # reads the chats again, as after a restart
    served.requests.clear()
    return chats


async def use_every_path(served, core, say, chats):
    served.routes["/completions"] = says("Noted.")
    for chat in chats:
        await say("And then?", chat)
    attachments = (
        Attachment(AttachmentKind.WINDOW, "Window", "pomegranate"),
        Attachment(AttachmentKind.CLIPBOARD, "Clipboard", "harpsichord"),
    )
    stressed = Signal(EmotionState.STRESSED, 0.9, "")
    await say("Help", context=Context("Pomegranate", attachments=attachments, emotion=stressed))
    for question in (
        "Which pet do I have?",
        "According to my notes, what grows at the pier?",
        "My ferritin?",
    ):
        await say(question)
    for name, args in (
        *((each, {}) for each in ("list_reminders", "list_memories", "show_lab_results", "show_health_plan")),
        *(("search", {"query": each}) for each in ("airship in the sky", "pet", "pier", "ferritin", "jam")),
        ("show_health", {"topic": "sleep"}),
        ("cancel_reminder", {}),
        ("remember", {"text": "My pet is a cat", "replaces": "pet"}),
    ):
        replies = iter([calls(name, **args)])
        served.routes["/completions"] = lambda _, replies=replies: next(replies, says("Noted."))
        await say(name)
    writing = core.service(Writing)
    await writing.suggester.suggest(
        WritingRequest(writing.actions.find("reply"), "Hello there", Category.CHATS)
    )
    served.routes["/completions"] = says('{"sentences": [], "contradictions": [], "broken": []}')
    await core.guardrails.book.add(RuleKind.MODEL, "Be polite", Consequence.WARN, Scope.ALL, None)
    await say("Judge this answer")
    await core.jobs.run_due()


async def test_with_nothing_shared_no_marker_leaves_by_any_path(served, core, say, lived_in):
    await use_every_path(served, core, say, lived_in)
    assert len(served.requests) > 30
    assert (found_in(served), await listed(core)) == (set(), {Category.CHATS})


async def test_with_all_shared_each_marker_leaves_and_is_listed(served, core, say, lived_in):
    await core.settings.set_many(dict.fromkeys(share_switches().values(), True))
    await use_every_path(served, core, say, lived_in)
    assert found_in(served) == await listed(core) == set(share_switches())


@pytest.mark.parametrize("withheld", share_switches())
async def test_one_switch_holds_though_all_others_are_on(served, core, say, lived_in, withheld):
    await core.settings.set_many({switch: each is not withheld for each, switch in share_switches().items()})
    await use_every_path(served, core, say, lived_in)
    assert withheld not in found_in(served) and withheld not in await listed(core) - {Category.CHATS}


async def test_a_command_was_never_typed_to_the_server_that_is_chosen(commands, served, core, say, change):
    await change(llm__is_remote=True)
    chat = Chat()
    for text in (
        "dear diary, a zeppelin",
        "remember that my pet is a walrus",
        "remind me to see the oncologist",
    ):
        assert (await say(text, chat)).is_command
    await say("never mind", chat)
    served.routes["/completions"] = says("Paris.")
    turn = await say("What is the capital of France?", chat)
    assert served.last_messages[1:] == [("user", "What is the capital of France?")]
    assert turn.withheld == {Category.CHATS, JOURNAL_DATA, MEMORY_DATA, REMINDER_DATA}
    await change(share__journal=True)
    await say("And of Spain?", chat)
    assert (found_in(served), await listed(core)) == ({JOURNAL_DATA}, {Category.CHATS, JOURNAL_DATA})


async def test_the_servers_own_call_runs_and_its_chat_goes_on(served, core, say, change, profile):
    await change(llm__is_remote=True)
    served.will(calls("add_reminder", text="tea", at="2099-01-01T09:00"), says("Set."), says("Yes."))
    await say("Have me make tea in 2099", chat := Chat())
    await say("Sure?", chat)
    asked, answered = served.last_messages[1:3]
    assert "Have me make tea" in asked[1] and "It is done" in asked[1] and answered[1] == "Set."
    assert profile.column("SELECT text FROM reminders") == ["tea"] and await listed(core) == {Category.CHATS}


async def test_every_tool_says_which_data_it_touches(core):
    without = {name for name, tool in core.executor.tools.items() if not tool.traits.categories}
    of_no_data = "calculate convert_units tell_time open_app open_url set_volume restore_volume control_media"
    labelled_by_result = "undo search"
    assert without == {
        *of_no_data.split(),
        *labelled_by_result.split(),
        "allow_usual_folders",
        "answer_nudge",
        "do_not_disturb",
        "invite_entry",
        "show_connections",
        "show_help",
        "show_meeting",
        "stop_meeting_notes",
        "take_meeting_notes",
        "switch_to_window",
        "undo_import",
    }


async def test_a_switch_that_moves_after_a_prompt_was_built_still_holds(served, core, change):
    await change(llm__is_remote=True, share__journal=True)
    target = core.llm.target()
    prompt = core.llm.prompt(target, Outline([], Part("zeppelin", frozenset({JOURNAL_DATA}))))
    await change(share__journal=False)
    with pytest.raises(PrivacyRefusal, match="may not get “Journal”"):
        await core.llm.complete(target, prompt, print)
    assert served.requests == []


async def test_in_my_voice_asks_before_the_style_leaves(served, core, change):
    await change(llm__is_remote=True)
    writing = core.service(Writing)
    await writing.portraits.add_sample(OWN_WRITING * 4)
    action = writing.actions.find("voice")
    with pytest.raises(Refused, match="description of your style"):
        await writing.suggester.suggest(WritingRequest(action, "Hello", Category.CHATS))
    served.will(says("Hi."))
    await writing.suggester.suggest(WritingRequest(action, "Hello", Category.CHATS, "", core.llm.remote_host))
    assert found_in(served) == {Category.WRITING} and "no milk" not in str(served.requests)


KINDS = st.frozensets(st.sampled_from([JOURNAL_DATA, MEMORY_DATA, Category.FILES]))
PARTS = KINDS.map(lambda kinds: Part(" ".join(["words", *kinds]), kinds, stand_in="stand-in"))
SOME = st.lists(PARTS, max_size=3)
TURNS = st.lists(st.builds(EarlierTurn, SOME, SOME, PARTS), max_size=6)
ROUNDS = st.lists(st.builds(ToolRound, SOME, st.just(lambda told: [{"content": str(told)}])), max_size=2)


@given(SOME, SOME, TURNS, ROUNDS, KINDS, st.integers(50, 400))
def test_a_prompt_has_just_the_categories_that_it_lists(instructions, preface, turns, rounds, withheld, room):
    outline = Outline(instructions, Part("Why?"), preface, turns, rounds)
    prompt = build_prompt(outline, Clearance("far.test", withheld), room)
    assert {each for each in Category.all() if each in str(prompt.messages)} == prompt.categories
    assert not prompt.categories & withheld


async def test_what_an_earlier_version_stored_of_commands_stays_home(profile, server, tmp_path):
    make_as_of("0010", profile, tmp_path / "old")
    time, host = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}", f"127.0.0.1:{server.port}"
    profile.sql("INSERT INTO conversations VALUES (1, 1, 'Old', ?, ?, NULL, 0)", time, time)
    for number, (is_command, question, answer) in enumerate(
        [(1, "dear diary, a zeppelin", "Saved."), (0, "What did I see?", "A zeppelin.")], 1
    ):
        profile.sql(
            "INSERT INTO interaction_sessions (user_id, conversation_id, trigger_type, started_at, is_retry, "
            "privacy_mode_at_start, result_status, is_command, typed_to) VALUES (1, 1, 'VOICE', ?, 0, 0, "
            "'SUCCESS', ?, ?)",
            *(time, is_command, host),
        )
        for said in (("USER", question), ("ASSISTANT", answer)):
            profile.sql(
                "INSERT INTO messages (session_id, sender, text, created_at) VALUES (?, ?, ?, ?)",
                number,
                *said,
                time,
            )
    profile.sql(
        "INSERT INTO tool_executions (session_id, tool_name, tool_args, approved_by_policy, executed_at, "
        "outcome, result_summary) VALUES (1, 'add_journal_entry', '{}', 1, ?, 'SUCCESS', 'Saved.')",
        time,
    )
    profile.use_server(server)
    profile.configure({"llm.is_remote": True, "share.chats": True})
    server.will(says("Noted."))
    async with Core(profile.paths, FEATURES).running() as core:
        turn = await core.orchestrator.ask("And then?", await core.chats.open(1), Trigger.VOICE)
    assert (turn.withheld, found_in(server)) == ({JOURNAL_DATA}, set())


CLOUD = {"remote_model": "big:480b", "remote_host": "https://ollama.com:443"}


@pytest.mark.parametrize(
    ("model", "listing", "description"),
    [
        ("big:480b-cloud", None, None),
        ("Big:Cloud", None, None),
        ("mine", [{"name": "other:latest"}, {"name": "mine:latest", **CLOUD}], None),
        ("MINE", [], CLOUD),
    ],
)
async def test_a_cloud_model_on_loopback_is_remote(
    minilm, served, core, say, journal, change, model, listing, description
):
    served.routes["/completions"] = says("Noted.")
    served.routes["/api/tags"] = json_reply({"models": listing})
    served.routes["/api/show"] = json_reply(description)
    await change(llm__model=model)
    await journal.entries.add("I saw a zeppelin.")
    await core.jobs.run_due()
    await say("Hello", context=Context("Pomegranate"))
    await core.outbound.flush()
    assert found_in(served) == set()
    assert [(it.destination, it.categories) for it in await core.outbound.newest()] == [
        ("ollama.com", ["CHATS"])
    ]
    await core.privacy.toggle()
    assert (await say("A secret")).remedy is Remedy.LEAVE_PRIVACY_MODE
    assert "A secret" not in str(served.requests)


async def test_ollamas_own_models_are_local_until_it_says_otherwise(served, core, say, change, monkeypatch):
    monkeypatch.setattr(whereabouts, "FRESH_SECONDS", 0)
    served.routes["/completions"] = says("Noted.")
    served.routes["/api/tags"] = json_reply(
        {"models": [{"name": "cloudy:4b"}, {"name": "big:cloud", **CLOUD}]}
    )
    await change(llm__model="cloudy:4b")
    await say("Hello", context=Context("Pomegranate"))
    assert (found_in(served), await listed(core)) == ({Category.SCREEN}, set())
    prompt = core.llm.prompt(
        target := core.llm.target(), Outline([], Part("zeppelin", frozenset({JOURNAL_DATA})))
    )
    served.routes["/api/tags"] = json_reply({"models": [{"name": "cloudy:4b", **CLOUD}]})
    with pytest.raises(PrivacyRefusal):
        await core.llm.complete(target, prompt, print)


async def test_a_server_that_does_not_say_where_its_model_runs_is_sent_nothing(served, core, say, change):
    await change(llm__timeout_seconds=1)
    served.routes["/api/tags"] = lambda _: served.never.wait(60) and json_reply({})
    assert (await say("Hello")).result is Result.FAILED
    assert {each.path for each in served.requests} == {"/api/tags"}
