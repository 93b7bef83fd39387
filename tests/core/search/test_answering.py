"""Questions about the user's own life, with the real search and the real re-ranker."""

from datetime import timedelta

import pytest
from sqlalchemy import delete

from assistant.base.clock import date_text, now
from assistant.core.chats.chat import Chat
from assistant.core.search.words import share_of_terms
from assistant.core.turns.answer_notes import WAS_MASKED
from assistant.core.turns.direct_answers import NEAREST, NOTHING_SAVED, NOTHING_WITHOUT_A_MODEL
from assistant.features.timeline.tables import ActivitySpan
from assistant.inference.catalogue import RERANKER
from tests.support.server import says

# By how many days ago each was written.
ENTRIES = {
    1: "Painted the fence green. Soup for supper.",
    2: "Gran rang. Her cataract operation is on 9 May, in Leeds. The surgeon is Dr Amari.",
    4: "Lost at chess to Olu again, and sulked.",
    60: "The plumber charged 180 for the kitchen tap.",
}


def day_of(days_ago):
    return now().astimezone().date() - timedelta(days=days_ago)


@pytest.fixture
async def life(minilm, core, bring_in, call, change):
    await change(llm__provider="none")
    await bring_in("\n".join(f"[{day_of(ago)} 20:00] {text}" for ago, text in ENTRIES.items()))
    await call("remember", text="Marta is my cousin")
    await call("add_reminder", text="renew the passport", at=f"{day_of(-40)}T10:00")
    await core.jobs.run_due()


@pytest.fixture
async def with_a_model(served, life, change):
    await change(llm__provider="server", journal__use_model=False)
    served.routes["/completions"] = says("On 9 May [1], they say [4].")
    return served


async def test_with_no_model_the_best_sentence_is_emphasised_in_its_passage(life, say):
    turn = await say("When is Gran's operation?", chat := Chat())
    written = date_text(day_of(2)).partition(" ")[2]
    assert turn.answer == (
        "Gran rang. **Her cataract operation is on 9 May, in Leeds.** The surgeon is Dr Amari."
        f"\n\n— Journal, {written}"
    )
    assert "**The surgeon is Dr Amari.**" in (await say("Who is her surgeon?", chat)).answer
    assert "**Marta is my cousin**" in (await say("Who is Marta?")).answer
    assert [each.kind for each in (await say("When does my passport need renewing?")).cited] == ["reminder"]


async def test_a_later_word_on_the_same_matter_is_shown_and_the_last_time_comes_first(
    core, life, bring_in, say
):
    more = {
        0: "The hospital rang. Gran's operation has been moved to 20 June.",
        30: "Awful migraine all day.",
        3: "Another migraine, after red wine.",
    }
    await bring_in("\n".join(f"[{day_of(ago)} 00:01] {text}" for ago, text in more.items()))
    await core.jobs.run_due()
    assert "20 June" in (await say("When is Gran's cataract operation?")).answer
    assert "**Another migraine" in (await say("When was my last migraine?")).answer


async def test_an_outcome_comes_before_its_plan(core, life, bring_in, say):
    await bring_in(f"[{day_of(0)} 00:01] Gran's operation went well.")
    await core.jobs.run_due()
    assert "**Gran's operation went well.**" in (await say("How did Gran's operation go?")).answer


async def test_a_question_in_other_words_gets_the_nearest(core, life, call, say):
    await call("remember", text="I am allergic to penicillin")
    await core.jobs.run_due()
    answer = (await say("Is there any medicine I can't take?")).answer
    assert answer.startswith(NEAREST) and "penicillin" in answer


async def test_of_a_table_only_the_row_that_answers_is_emphasised(life, vault, say):
    await vault({"Cover.md": "# Insurance cover\n|Policy|Excess|\n|-|-|\n|Contents|100|\n|Pet|85|"})
    answer = (await say("What is the excess of my pet policy?")).answer
    assert "Policy: Contents; Excess: 100  \n**Policy: Pet; Excess: 85**" in answer


async def test_a_question_about_any_one_gets_no_sure_answer_from_the_journal(life, say):
    assert (await say("How much does a plumber charge for a tap?")).answer.startswith(NEAREST)


async def test_a_follow_up_with_another_period_takes_the_place_of_the_first(life, say):
    await say("How was my mood yesterday?", chat := Chat())
    answer = (await say(f"And {date_text(day_of(60)).split()[2]}?", chat)).answer
    assert "plumber" in answer and "fence" not in answer


async def test_an_entrys_date_answers_when_something_happened(life, say):
    turn = await say("When did I last have the plumber in?")
    assert date_text(day_of(60)).partition(" ")[2] in turn.answer


async def test_a_question_with_no_verb_goes_on_from_the_last(life, say):
    await say("When is Gran's operation?", chat := Chat())
    assert "in Leeds" in (await say("Which city?", chat)).answer


async def test_finding_nothing_is_no_error(life, say):
    for question, answer in (
        ("What is my blood type?", NOTHING_SAVED),
        ("What is the capital of Australia?", NOTHING_WITHOUT_A_MODEL),
    ):
        turn = await say(question)
        assert (turn.answer, turn.result, turn.cited) == (answer, "SUCCESS", ())


async def test_search_alone_serves_until_the_reranker_is_there(life, core, say, tmp_path):
    core.models.folder.path_of(RERANKER).rename(tmp_path / "gone")
    assert "180" in (await say("How much did the plumber charge?")).answer
    assert not (await say("What is the capital of Australia?")).cited


async def test_a_period_is_answered_from_its_own_entries(life, say):
    turn = await say("Summarise my week")
    assert [each.excerpt for each in turn.cited] == [ENTRIES[4], ENTRIES[2], ENTRIES[1]]


async def test_a_model_gets_dated_evidence_and_may_cite_only_that(with_a_model, say):
    turn = await say("When is Gran's operation?")
    asked = with_a_model.last_messages[-1][1]
    assert f"{turn.cited[0].label}\n{ENTRIES[2]}" in asked and "plumber" not in asked
    assert turn.answer == "On 9 May [1], they say."
    await say("What is the capital of Australia?")
    assert "<sources>" not in with_a_model.last_messages[-1][1]


async def test_a_past_question_and_a_models_answer_are_no_evidence(with_a_model, say):
    with_a_model.routes["/completions"] = says("Your kayak is red.")
    await say("What colour is my kayak?")
    assert not (await say("What colour is my kayak?")).cited
    await say("I keep my kayak in the boathouse. Is that wise?")
    assert [each.excerpt for each in (await say("Where is my kayak?")).cited] == [
        "I keep my kayak in the boathouse."
    ]


async def test_a_template_is_no_evidence(life, vault, say):
    await vault({"Templates/Film.md": "---\nrating: {{rating}}\n---\nWhat rating did I give this film?"})
    assert not (await say("What rating did I give that film?")).cited


async def test_the_timeline_answers_about_the_users_past_until_it_is_erased(life, profile, core, say):
    began = now() - timedelta(days=3)
    moments = [began + timedelta(minutes=minutes) for minutes in (0, 20, 40)]
    spans = [
        ActivitySpan(app="Calc", title="Zanzibar budget", started_at=at, ended_at=at + timedelta(minutes=5))
        for at in moments
    ]
    await core.database.write(lambda db: db.add_all(spans))
    turn = await say("When did I have the Zanzibar budget open?")
    assert [each.kind for each in turn.cited] == ["timeline"] and "“Zanzibar budget” in Calc" in turn.answer
    assert not (await say("What is the budget of Zanzibar?")).cited
    assert not profile.sql(
        "SELECT 1 FROM search_embeddings JOIN search_items USING (item_id) WHERE kind = 'timeline'"
    )
    await core.database.write(lambda db: db.execute(delete(ActivitySpan)))
    assert not any("Calc" in text for text in profile.column("SELECT text FROM messages"))


async def test_what_was_written_on_a_named_day_answers_in_whichever_words(life, say):
    assert "sulked" in (await say(f"Why was I cross on {date_text(day_of(4))}?")).answer
    assert "Lost at chess" in (await say("How often did I lose in the last 7 days?")).answer


async def test_a_verb_is_found_by_its_irregular_past(life, core):
    for query, found in (("lose", "Lost at chess"), ("ringing", "Gran rang")):
        assert found in (await core.search.find(query))[0].item.text
    assert share_of_terms(["buy", "run"], "Bought shoes, and ran home.") == 1


async def test_an_answer_says_why_a_code_is_masked(life, vault, say):
    await vault({"Site.md": "The gate code for Quay Road is 4471."})
    turn = await say("What is the gate code for Quay Road?")
    assert "4471" not in turn.answer
    assert turn.warnings == (WAS_MASKED,)


async def test_a_figure_that_a_model_makes_up_is_named_below_its_answer(with_a_model, say):
    with_a_model.routes["/completions"] = says("The plumber charged 240 [1].")
    turn = await say("How much did the plumber charge me?")
    assert turn.warnings == ("Check 240, which no source states",)
