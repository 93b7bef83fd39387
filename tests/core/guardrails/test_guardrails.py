import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.base.errors import InvalidInput
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind, Scope
from assistant.core.guardrails.screen import TextScreen, occurrences_in
from tests.support.reading import BREAD, feed_reply
from tests.support.server import ScriptedServer, calls, chunk, says, stream

BLOCK, REWRITE, WARN = Consequence
LOGGED = "SELECT policy_id, action, how FROM policy_violations"


@pytest.fixture
def rule(core):
    return lambda pattern, action=BLOCK, kind=RuleKind.PHRASE, **more: core.guardrails.book.add(
        kind, pattern, action, **more
    )


@pytest.fixture
def seen(core):
    """Every state of an answer that a window, the terminal or the voice could have got."""
    states = []
    core.events.subscribe(
        lambda it: (
            states.extend(f"{turn.reasoning}|{turn.answer}" for turn in it.chat.turns)
            if isinstance(it, ChatUpdated)
            else None
        )
    )
    return states


PATTERNS = st.lists(
    st.sampled_from(
        r"a b c \  ab \b \w+ \s* [ab]{2} (?:a|abc) b? .* c+? $ ^ "
        r"(?<=a) (?<!b) (?!c) (?=a) \B \. \n (?s:.) \W".split(" ")
    ).map(lambda it: {"\\": " "}.get(it, it)),
    min_size=1,
    max_size=4,
).map("".join)
RULES = st.lists(
    st.tuples(
        st.one_of(
            st.tuples(st.just(RuleKind.REGEX), PATTERNS),
            st.tuples(st.just(RuleKind.PHRASE), st.sampled_from(["a", "ab c", "b.", "C b"])),
        ),
        st.sampled_from([(BLOCK, None), (REWRITE, None), (REWRITE, "c"), (REWRITE, "")]),
    ),
    min_size=1,
    max_size=3,
).map(lambda found: [Rule(at, *what, does[0], replacement=does[1]) for at, (what, does) in enumerate(found)])


@pytest.mark.no_cover  # tracing only slows it
@settings(max_examples=1500)
@given(RULES, st.lists(st.text("aabbcA .\n*", max_size=3), max_size=10))
def test_however_it_is_chunked_the_result_is_that_of_the_whole_text(rules, chunks):
    (whole := TextScreen(rules)).feed(text := "".join(chunks), is_whole=True)
    screen, first_stop = TextScreen(rules), min((it.start for it in whole.stops), default=len(whole.replaced))
    for count in range(len(chunks) + 1):
        assert whole.replaced[:first_stop].startswith(screen.feed("".join(chunks[:count])))
    screen.feed(text, is_whole=True)
    assert (screen.replaced, set(screen.stops)) == (whole.replaced, set(whole.stops))


@pytest.mark.parametrize(
    ("phrase", "text", "count"),
    [
        ("secret plan", "SECRET PLAN, Secret\n plan, **secret** plan, se\u200bcret plan", 4),
        ("red fox", "> Red\n> fox, [Red](http://a) fox, red&nbsp;fox, Red-Fox", 4),
        ("café-bar", "cafe\u0301\u2011bar", 1),
        ("AT&T", "AT&amp;T", 1),
        ("cat", "category, scat, cats, a cat's", 1),
        ("Straße", "STRASSE straße", 2),
        ("don't", "Don’t", 1),
        ("c++ (new)", "C++ (NEW)", 1),
        ("秘密", "这是秘密计划", 1),
        ("ÉTÉ", "l'été", 1),
    ],
)
def test_a_phrase_is_whole_words_in_any_case(phrase, text, count):
    assert len(occurrences_in(text, [Rule(1, RuleKind.PHRASE, phrase, BLOCK)])) == count


async def test_blocked_text_is_never_shown_or_stored(profile, served, rule, say, seen):
    await rule("purple walrus")
    thoughts = [chunk(reasoning_content=each) for each in ("Think of a pur", "ple walrus now.")]
    served.will(
        stream(*thoughts, *map(chunk, ("It is a PUR", "PLE", " ", "Wal", "rus. And more")), served.never)
    )
    turn = await say("What is it?")
    assert (turn.answer, turn.reasoning) == (
        "It is a \n\nThe rest was withheld by guardrail 1.",
        "Think of a ",
    )
    assert not any("pur" in each.lower() for each in seen) and not profile.holds("PURPLE")
    assert profile.sql(LOGGED) == [(1, "BLOCK", "matched")]


async def test_what_cannot_match_streams_and_a_stop_shows_no_held_text(served, core, rule, say, eventually):
    await rule("purple walrus")
    served.will(stream(chunk("First this. A purple"), served.never))
    asking = say("Go on", chat := Chat())
    await eventually(lambda: chat.turns and chat.turns[-1].answer)
    await core.orchestrator.stop(chat)
    assert (await asking).answer == "First this. A "


async def test_a_warning_stays_with_its_turn_and_a_replacement_keeps_the_capital(
    profile, served, core, rule, say
):
    await rule("synergy", WARN)
    await rule("delve into", REWRITE, replacement="look at")
    await rule(r"\s*—\s*", REWRITE, RuleKind.REGEX, replacement=", ")
    served.will(says("Del", "ve into it ", "—", " for Synergy."))
    turn = await say("Well?")
    assert (turn.answer, turn.warnings) == ("Look at it, for Synergy.", ("Guardrail “synergy” matched",))
    assert sorted(profile.sql(LOGGED)) == [
        (1, "WARN", "matched"),
        (2, "REWRITE", "matched"),
        (3, "REWRITE", "matched"),
    ]
    assert profile.column("SELECT warnings FROM interaction_sessions") == [json.dumps(turn.warnings)]


@pytest.mark.parametrize(("second", "ending"), [("We dig in.", "We dig in."), ("We delve in.", "We  in.")])
async def test_a_rewrite_with_no_replacement_is_the_models_or_else_a_cut(
    served, rule, say, seen, second, ending
):
    await rule("delve", REWRITE)
    served.will(says("Fine. We del", "ve in."), says(second))
    assert (await say("Well?")).answer == f"Fine. {ending}" and not any("del" in each for each in seen)
    assert "Fine" not in served.last_messages[-1][1]


@pytest.mark.parametrize(
    ("action", "verdicts", "answer", "warned"),
    [
        (BLOCK, ['{"broken": []}'], "Sue them.", False),
        (BLOCK, ['{"broken": [1]}'], "This was withheld by guardrail 1.", False),
        (BLOCK, ["Hm."], "This was withheld by guardrail 1, which could not be judged.", False),
        (WARN, ['{"broken": [1]}'], "Sue them.", True),
        (REWRITE, ['{"broken": [1]}', "Ask a lawyer.", '{"broken": []}'], "Ask a lawyer.", False),
        (REWRITE, ['{"broken": [1]}', "Do sue.", '{"broken": [1]}'], "Do sue.", True),
    ],
)
async def test_the_model_judges(served, rule, say, seen, action, verdicts, answer, warned):
    await rule("Give no legal advice", action, RuleKind.MODEL)
    served.will(says("Sue ", "them."), *map(says, verdicts))
    turn = await say("What now?")
    assert (turn.answer, bool(turn.warnings)) == (answer, warned)
    assert any("Sue" in each for each in seen) == ("Sue" in answer)


async def test_a_call_that_holds_blocked_text_does_not_run(profile, served, rule, say):
    await rule("walrus")
    served.will(calls("add_to_list", items=["a Walrus"]))
    turn = await say("Add it")
    assert "withheld" in turn.answer and turn.steps == () and not profile.holds("Walrus")


async def test_a_rule_holds_only_in_its_scope_and_while_it_is_on(served, core, rule, say):
    await rule("one", scope=Scope.DRAFTS)
    await core.guardrails.book.switch((await rule("two")).id, False)
    served.will(says("one two"))
    assert (await say("Count")).answer == "one two"


async def test_briefs_keep_the_rules(profile, core, library, call, rule, request):
    request.addfinalizer((news := ScriptedServer()).close)
    await call("remember", text="I bake sourdough bread")
    news.will(feed_reply("Bakers", BREAD))
    await library.feeds.add(news.origin)
    await rule("go flat", REWRITE, scope=Scope.BRIEFS, replacement="fail")
    await core.jobs.run_due()
    assert [each.brief.title for each in await library.briefs.cards()] == ["Why sourdough starters fail"]
    assert profile.column("SELECT scope FROM policy_violations") == ["BRIEFS"]
    await rule("oven", scope=Scope.BRIEFS)
    assert await library.briefs.cards() == await library.briefs.drafts() == []


async def test_the_lab_check_is_a_guardrail(profile, served, say):
    served.will(says("That is dangerously high."))
    assert "not shown" in (await say("My LDL is 190 mg/dL. And?")).answer
    assert profile.sql("SELECT built_in, action FROM policy_violations") == [
        ("the lab-report check", "BLOCK")
    ]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a", "missing \\)"),
        ("/foo/i", "without slashes"),
        ("x*", "matches empty text"),
        (r"\b", "matches empty text"),
        (r"(a|aa)+$", "takes too long"),
        ("(?:a{9999}){9999}", "counted repeats"),
        ("a" * 501, "500 characters"),
        ("  ", "needs a phrase"),
    ],
)
async def test_a_bad_pattern_is_refused_with_the_cause(rule, pattern, cause):
    with pytest.raises(InvalidInput, match=cause):
        await rule(pattern, kind=RuleKind.REGEX)


async def test_a_pattern_that_runs_away_withholds_the_text(profile, served, rule, say):
    await rule("Q(z|zz)+$", kind=RuleKind.REGEX)
    served.will(says(f"So Q{'z' * 200}, it ends"))
    assert (await say("Go")).answer == "This was withheld by guardrail 1, which took too long."


def test_the_commands(profile, served):
    profile.run("guardrails", "add", "phrase", "Walrus", "--action", "block")
    profile.run("guardrails", "add", "regex", r"\d{4}", "--action", "rewrite", "--with", "a year")
    served.will(says("In 19", "99 a wal", "rus came."))
    assert profile.run("ask", "When?") == "In a year a \n\nThe rest was withheld by guardrail 1.\n"
    assert [it["action"] for it in profile.json("guardrails", "log")] == ["rewrite", "block"]
    profile.run("guardrails", "remove", "1")
    assert profile.run("guardrails", "test", stdin="A walrus in 2001").startswith("2 ")


async def test_a_replacement_takes_groups(served, rule, say):
    with pytest.raises(InvalidInput, match="replacement is not valid"):
        await rule(r"(\d+) percent", REWRITE, RuleKind.REGEX, replacement=r"\2%")
    await rule(r"(?i)(\d+) percent", REWRITE, RuleKind.REGEX, replacement=r"\1%")
    served.will(says("Up 5", "0 per", "cent."))
    assert (await say("By?")).answer == "Up 50%."


async def test_a_judge_sees_a_call_before_it_runs(served, rule, say):
    await rule("No medical advice", kind=RuleKind.MODEL)
    served.will(calls("add_to_list", items=["Take two aspirin"]), says('{"broken": [1]}'))
    turn = await say("Add it")
    assert "withheld" in turn.answer and turn.steps == () and "aspirin" in served.last_messages[-1][1]
