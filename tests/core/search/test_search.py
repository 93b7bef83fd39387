import json
import random
from datetime import date, datetime, timedelta

import pytest

from assistant.base.clock import now
from assistant.base.events import Topic
from assistant.core.chats.chat import Chat
from assistant.core.search import ranking
from assistant.core.search.dates import find_days
from assistant.features.journal.data import JOURNAL_DATA
from tests.support.journals import DAYS, as_jrnl
from tests.support.server import calls, says


@pytest.fixture
def find(core):
    async def texts(query, limit=10):
        return [each.item.text for each in await core.search.find(query, limit)]

    return texts


async def test_new_items_are_found_by_keyword_at_once_and_with_no_model(
    served, core, journal, say, call, find
):
    served.will(says("Quinces want a long simmer."))
    await say("How do I cook them?")
    await journal.entries.add("Planted a quince today.")
    await call("remember", text="My favourite fruit is the quince")
    await call("add_to_list", items=["quince"])
    hits = await core.search.find("quince")
    assert sorted(each.source.kind for each in hits) == ["chat", "journal", "list_item", "memory"]
    assert await find("bicycle") == []


async def test_it_finds_by_meaning_and_a_new_model_indexes_again(minilm, profile, core, bring_in, find):
    await bring_in(as_jrnl())
    await core.jobs.run_due()
    for query, day in (
        ("homemade bread", 6),
        ("quarrel over housing costs", 9),
        ("playing an instrument", 12),
    ):
        assert (await find(query))[0] == DAYS[day]
    assert await find("quantum chromodynamics") == []
    core.search.model = "another"
    assert (await find("sourdough"))[0] == DAYS[6]
    await core.jobs.run_due()
    assert profile.sql("SELECT DISTINCT model, dimensions FROM search_embeddings") == [("another", 384)]
    assert (await find("homemade bread"))[0] == DAYS[6]


async def test_the_end_of_a_long_entry_is_found_by_meaning(minilm, core, journal):
    await journal.entries.add(
        "The meeting went on about budgets. " * 60
        + "At night I baked sourdough, and the loaf rose well. " * 3
    )
    assert await core.search.find("homemade bread")


async def test_neighbours_and_dates_count(bring_in, find):
    march = date(now().year - 1 + (now().month > 3), 3, 9)
    await bring_in(
        f"[{march} 10:00] Where did we stay in Lisbon?\n[{march} 10:01] At the Alfama guesthouse.\n"
        f"[{march} 18:00] Unrelated.\n[2020-03-09 10:00] Lisbon, Lisbon!\n[2020-08-09 10:00] Lisbon again."
    )
    assert "At the Alfama guesthouse." in (found := await find("Lisbon")) and "Unrelated." not in found
    assert (await find("Lisbon last March"))[0].startswith("Where did")
    assert (await find("lisbon in August 2020"))[0] == "Lisbon again."
    assert await find("2020-03") == ["Lisbon, Lisbon!"]


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("sleep last March", "2029-03-01", "2029-03-31"),
        ("sleep in March", "2030-03-01", "2030-03-31"),
        ("what happened on 7 May, 2023?", "2023-05-07", "2023-05-07"),
        ("October 13th", "2029-10-13", "2029-10-13"),
        ("last winter", "2029-12-01", "2030-02-28"),
        ("last week", "2030-03-04", "2030-03-10"),
        ("two months ago", "2030-01-01", "2030-01-31"),
        ("the past 3 days", "2030-03-10", "2030-03-13"),
        ("on Wednesday", "2030-03-06", "2030-03-06"),
        ("trips in 2022", "2022-01-01", "2022-12-31"),
        ("what May said", None, None),
        ("Christmas", None, None),
        ("presents last Christmas", "2029-12-25", "2029-12-25"),
        ("the train at 5 pm", None, None),
        ("we may march to the fall", None, None),
    ],
)
def test_the_days_of_a_query(query, first, last):
    days, _ = find_days(query, datetime.fromisoformat("2030-03-13T12:00+00:00"))
    assert days == (first and tuple(map(date.fromisoformat, (first, last))))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("今日は東京で寿司を食べた", "東京"),
        ("我的猫很可爱", "猫"),
        ("서울에서 친구를 만났다", "서울"),
        ("आज किताब पढ़ी", "किताब"),
        ("Ein Café in der Straße", "CAFE strasse"),
        ("Pizza night 🍕", "🍕"),
        ("to be or not to be", '"not to be"'),
        ("Learning C++ (NEAR the end)", 'c++ AND NEAR( "end*'),
    ],
)
async def test_any_script_is_found(bring_in, find, text, query):
    await bring_in(f"[2030-01-01 10:00] {text}\n[2030-01-02 10:00] 京都 is something else")
    assert (await find(query))[0] == text


async def test_any_text_is_a_query(journal, find):
    chance = random.Random(7)
    parts = [
        *'"*^():-+\0\ud800\\%_\n',
        "AND",
        "NEAR",
        "NOT",
        "words:",
        "31 June",
        "999 years ago",
        "0000-00",
        "語",
        " ",
        "\u0301",
    ]
    await journal.entries.add("A plain entry.")
    for _ in range(300):
        query = "".join(chance.choices(parts, k=chance.randrange(8)))
        assert await find(f"plain {query}") == ["A plain entry."] and await find(query) == []
    assert await find("plain " * 100_000) == ["A plain entry."]


async def test_a_word_that_is_everywhere_gives_the_newest(bring_in, find, monkeypatch):
    monkeypatch.setattr(ranking, "POSTINGS", 3)
    await bring_in(as_jrnl(days=[f"Tea, {name}" for name in "abcdefgh"]))
    assert await find("tea", 2) == ["Tea, h", "Tea, g"] and (await find("tea b"))[0] == "Tea, b"


async def test_a_models_answer_cites_what_it_found_until_that_is_erased(profile, served, core, journal, say):
    entry = await journal.entries.add("The pomegranate tree flowered.")
    served.will(calls("search", query="tree"), says("It flowered."))
    turn = await say("What did my journal say of the tree?", chat := Chat())
    [cited] = turn.cited
    assert cited.excerpt in served.last_messages[-1][1] and JOURNAL_DATA in turn.categories
    assert (cited.kind, cited.ref_id) == ("journal", entry.id)
    await core.reloader.reload(Topic.DATA)
    assert chat.turns[0].cited[0].excerpt == cited.excerpt
    await core.data.do_upkeep()
    await journal.entries.erase(entry.id)
    assert not profile.holds("pomegranat")


async def test_a_server_on_another_machine_gets_only_what_is_allowed(served, change, journal, say):
    await journal.entries.add("The pomegranate tree flowered.")
    for is_shared in (False, True):
        await change(llm__is_remote=True, share__journal=is_shared)
        served.will(calls("search", query="flowered"), says("Done."))
        await say("Search for the tree in my journal")
        assert ("pomegranate" in str(served.requests[-1].body)) is is_shared


async def test_private_turns_and_deleted_chats_are_not_found(profile, served, core, change, say, find):
    served.will(says("One."), says("Two."))
    await say("About pomegranates", chat := Chat())
    await change(privacy__mode=True)
    await say("About harpsichords")
    assert (len(await find("pomegranate")), await find("harpsichord")) == (1, [])
    await core.chats.delete(chat.id)
    assert await find("pomegranate") == [] and not profile.holds("pomegran")


def test_the_command_reads_one_query_a_line(minilm, profile):
    profile.run("journal", "add", "Baked", "sourdough.")
    lines = profile.run("search", "-", "--json", "--limit", "1", stdin='homemade bread\n\n"\n').splitlines()
    first, *others = map(json.loads, lines)
    assert [(it["kind"], it["text"]) for it in first["hits"]] == [("journal", "Baked sourdough.")]
    assert abs(now() - datetime.fromisoformat(first["hits"][0]["time"])) < timedelta(minutes=10)
    assert others == [{"query": "", "hits": []}, {"query": '"', "hits": []}]
    assert profile.attempt("search", "x", "--limit", "0").returncode == 2
