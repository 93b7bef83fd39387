import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.documents import Facts, Genre, NoteLink, digest_of
from assistant.features.library.tables import ActionItem, Weighting
from assistant.features.library.wiki.mentions import mentions_in
from assistant.features.library.wiki.names import StudiedPassage
from assistant.features.library.wiki.polish import Clash
from assistant.features.library.wiki.prose import Studied
from assistant.features.library.wiki.tables import Relation, WikiPage
from assistant.features.library.wiki.vault import _file_names
from tests.support.journals import as_jrnl
from tests.support.reading import NOTES, write_notes
from tests.support.server import says

STATE = [
    f"SELECT * FROM {each}"
    for each in ("wiki_claims", "wiki_patch_events", "knowledge_edges", "wiki_link_candidates")
]
DAYS = {
    "2026-01-05.md": "Walked to the quay with Marta Lindqvist, and it was a good day. The seed library is "
    "open again, and the seed library needs shelves. I think we need more time.",
    "2026-01-12.md": "It was a good day, and I need more time. Marta Lindqvist said that the seed library "
    "has forty members. We sorted beans for the seed library. We then flew to Tromsø for a night.",
    "2026-01-19.md": "Such a good day, if I had more time. A grant for the seed library came on Monday. "
    "The seed library can now buy a fridge.",
}


@pytest.fixture
def view(library):
    async def view(title):
        return await library.wiki.view((await library.wiki.named(title)).id)

    return view


async def titles(library):
    return {each.title: each.kind for each in await library.wiki.pages()}


async def test_pages_are_what_recurs_and_not_frequent_words(vault, library):
    await vault(NOTES | DAYS)
    assert await titles(library) == {
        "Harbour Lab": "CONCEPT",
        "Ines Okafor": "PERSON",
        "Marta Lindqvist": "PERSON",
        "Seed library": "THEME",
        "Tidal power": "CONCEPT",
    }


async def test_claims_are_quoted_patches_chain_and_a_second_compile_changes_nothing(
    profile, vault, library, view
):
    await vault(NOTES)
    ines = await view("Ines Okafor")
    assert ines.page.documents == 4 and all(it.text in it.passage.text for it in ines.claims.values())
    before = [profile.sql(each) for each in STATE]
    profile.sql("UPDATE wiki_entries SET signature = ''")  # so that every page is worked out anew
    assert await library.wiki.compile() == 0 and [profile.sql(each) for each in STATE] == before
    await vault({"Later.md": "[[Ines]] has a new boat."})
    await vault({"Later.md": "[[Ines]] has sold the boat."})
    await vault({"Later.md": None})
    patches = [each for each, _ in reversed((await view("Ines Okafor")).history)]
    assert [(it.trigger, it.source_id) for it in patches] == [
        (f"SOURCE_{it}", 1) for it in ("ADDED", "ADDED", "CHANGED", "REMOVED")
    ]
    assert all(one.after_hash == other.before_hash for one, other in pairwise(patches))
    assert (patches[0].before_hash, patches[-1].after_hash) == ("", patches[0].after_hash)


async def test_the_users_edits_are_kept(core, vault, library, view):
    await vault(NOTES)
    power, lab = await view("Tidal power"), await view("Harbour Lab")
    await library.wiki.edit(power.page.id, notes="Ask about the mooring.", title="Tides")
    await library.wiki.strike(struck := next(iter(power.claims)))
    await library.wiki.delete(lab.page.id)
    await vault({"More.md": "[[Tidal power]] needs [[Harbour Lab]]."})
    again = await view("Tides")
    assert (
        power.claims[struck].text not in [it.text for it in again.claims.values()] and len(again.claims) == 2
    )
    assert list(await titles(library)) == ["Ines Okafor", "Tides"]
    await vault(dict.fromkeys([*NOTES, "More.md"]) | {"Other.md": "Nothing."})
    assert [(it.title, it.notes) for it in await library.wiki.pages()] == [
        ("Tides", "Ask about the mooring.")
    ]
    assert (await core.search.find("mooring"))[0].source.kind == "wiki"


async def test_links_are_typed_and_suggested_ones_wait(vault, library, view):
    await vault(NOTES)
    links = [(it.other.title, it.edge.relation, it.is_backlink) for it in (await view("Ines Okafor")).links]
    assert links == [("Harbour Lab", "PART_OF", False), ("Harbour Lab", "MENTIONS", True)]
    [(_, one, other)] = await library.wiki.suggestions()
    assert {one.title, other.title} == {"Ines Okafor", "Tidal power"} and (
        await view("Tidal power")
    ).links == []
    for relation, count in ((Relation.ABOUT, 1), (None, 0)):
        await library.wiki.link(one.id, other.id, relation)
        await vault({f"{count}.md": "[[Ines]] on [[Tidal power]]."})
        assert len((await view("Tidal power")).links) == count
        assert [(it.title, to.title) for _, it, to in await library.wiki.suggestions()] == []


async def test_lint(profile, core, served, say, vault, library, change):
    await change(library__use_model=False)
    served.will(says("Yes."))
    await say("Hello")
    await vault(NOTES)
    profile.sql("INSERT INTO preference_candidates VALUES (9, 1, 'k', 'I like tea', '[\"2020-01-01\"]')")
    columns = "user_id, kind, text, subject, source, candidate_id, created_at, updated_at"
    profile.sql(
        f"INSERT INTO memories ({columns}) VALUES (1, 'OBSERVATION', 'I like tea', '', 'NOTICED', 9, "
        "datetime(), datetime())"
    )
    await library.wiki.lint()
    found = {(it.row.kind, it.subject): it.row.id for it in await library.wiki.findings()}
    assert list(found) == [("DECAYED_PREFERENCE", "I like tea")]
    await library.wiki.dismiss(found["DECAYED_PREFERENCE", "I like tea"])
    await library.sources.weigh(1, Weighting.CAUTION)
    await library.wiki.lint()
    assert {it.row.kind for it in await library.wiki.findings()} == {"WEAK_PROVENANCE"}


async def test_at_most_ten_things_wait_for_review(vault, library):
    links = " and ".join(f"[[Kelp {letter * 3}]]" for letter in "abcdefghijklmn")
    await vault({"One.md": f"We saw {links} there.", "Two.md": f"They grow {links} here."})
    await library.sources.weigh(1, Weighting.CAUTION)
    await library.wiki.lint()
    assert len(await library.wiki.findings()) + len(await library.wiki.suggestions()) == 10


async def test_a_claim_says_something_and_a_page_adds_to_one_note(vault, library, view):
    await vault(
        {
            "First book.md": "---\nauthor: '[[Ann Lee]]'\ngenre: '[[Sea stories]]'\n---\nIt is a slow read.",
            "Second book.md": "---\nauthor: '[[Ann Lee]]'\n---\nIt is a quick read.",
            "Sea stories.md": "They are tales of ships and of those who sail them.",
            "2026-01-05.md": "Open Obsidian and go to the list of notes. It is in [[Settings]] as it was.",
            "2026-01-12.md": "Open Obsidian to see all of the links. It has moved to [[Settings]] for now.",
        }
    )
    assert list(await titles(library)) == ["Ann Lee"]
    ann = await view("Ann Lee")
    assert ann.claims == {}
    assert sorted(it.text for it in ann.also_in) == ["First book (author)", "Second book (author)"]


JOURNAL = [
    "Had lunch with Marta today, and she is moving to Oslo.",
    "Then Marta rang about the pomegranates.",
]


@pytest.fixture
async def marta(minilm, vault, bring_in, view):
    """Gives the page of someone who is in one note, and recurs in the journal."""

    async def marta():
        await bring_in(as_jrnl(days=[*JOURNAL, "I met Marta Berg at the fair."]))
        await vault({"2026-01-05.md": "We walked to the quay with Marta Lindqvist and saw the boats."})
        return await view("Marta Lindqvist")

    return marta


async def test_a_page_draws_on_the_journal_and_loses_what_is_erased_there(
    profile, served, change, core, journal, library, marta, view, tmp_path
):
    await change(journal__use_model=False)
    reply = {"sentences": ["Marta rang you about the pomegranates."], "contradictions": []}
    served.will(says(json.dumps(reply)), says('{"verdict": "same"}'))
    page = await marta()
    assert [quote.text for quote in page.from_journal] == JOURNAL[::-1]
    assert page.summary == "Marta rang you about the pomegranates. [2]"
    await library.wiki.export(tmp_path / "out")
    assert "pomegranates" not in (tmp_path / "out/People/Marta Lindqvist.md").read_text()
    await core.data.do_upkeep()
    await journal.entries.erase(page.from_journal[0].entry_id)
    assert not profile.holds("pomegran")
    await library.wiki.strike_from_journal(page.page.id, JOURNAL[0])
    assert (await view("Marta Lindqvist")).from_journal == []


async def test_a_new_entry_is_on_the_page_after_one_pass(core, journal, marta, view):
    await marta()
    await journal.entries.add("Today Marta sent a postcard from the fjord.")
    await core.jobs.run_due()
    assert "postcard" in str((await view("Marta Lindqvist")).from_journal)


async def test_what_a_page_has_of_the_journal_needs_the_journals_sharing(served, change, marta):
    await change(llm__is_remote=True, share__library=True)
    assert (await marta()).from_journal and served.requests == []


@pytest.mark.parametrize(
    ("title", "wanted"),
    [("Installing the app", ["Lena to test the plugin"]), ("Weekly meeting", None)],
)
async def test_next_steps_are_action_items_in_a_meeting_or_where_taken_on(vault, library, title, wanted):
    steps = ["Read the guide to plugins", "Learn how to link notes", "Lena to test the plugin"]
    tutorial = "WEBVTT\n\n00:00:01.000 --> 00:00:04.000\nAnn: Now let's open the settings and add a key."
    await vault({f"{title}.md": "## Next steps\n\n- " + "\n- ".join(steps), "Tutorial.vtt": tutorial})
    assert [offer.item.text for offer in await library.actions.waiting()] == (wanted or steps)


async def test_a_model_says_only_what_its_quotes_do(served, vault, library, view):
    reply = {
        "sentences": [
            "The pier is 90 m long [7].",
            "It is 300 m long.",
            "It was built by Brunel.",
            "It is lovely.",
        ],
        "contradictions": [{"one": 2, "other": 1}, {"one": 1, "other": 9}],
    }
    served.will(says(json.dumps(reply)), says('{"verdict": "same"}'))
    await vault(
        {
            "2026-03-09.md": "The [[Pier]] is 90 m long.",
            "2026-03-02.md": "The [[Pier]] is only 40 m.",
            "x.md": "Other.",
        }
    )
    pier = await view("Pier")
    assert (pier.summary, pier.history[0][0].trigger, len(served.requests)) == (
        "The pier is 90 m long. [1]",
        "MODEL",
        2,
    )
    assert [it.text for it in await library.wiki.findings() if it.row.kind == "CONTRADICTION"] == [
        "The model finds these at odds: “The Pier is 90 m long.” and “The Pier is only 40 m.”"
    ]
    await library.wiki.strike(next(iter(pier.claims)))
    assert (await view("Pier")).summary == "" and all(
        it.row.kind != "CONTRADICTION" for it in await library.wiki.findings()
    )


async def test_a_remote_model_reads_no_page_unless_allowed(served, vault, change):
    await change(llm__is_remote=True)
    await vault(NOTES)
    assert served.requests == []


async def test_llama_cpp_takes_the_schema(starter, core, change):

    await change(llm__model="starter")
    reply = await core.background_model.ask_for(
        Clash, core.llm.target(), frozenset({LIBRARY_DATA}), "Give two small numbers as JSON.", "1 and 2", 200
    )
    assert isinstance(reply.one, int)


def test_the_export_is_a_vault_whose_links_lead_somewhere(profile, tmp_path):

    notes = write_notes(tmp_path / "notes", NOTES | {"x.md": "Of [[Harbour Lab]]: `![[secret]] <img src=x>`"})
    profile.run("sources", "add", str(notes))
    assert [profile.json("wiki", "compile")[0]["changed"] for _ in range(2)] == [3, 0]
    profile.run("wiki", "note", "ines okafor", stdin="Owes me a jar of honey.")
    out = tmp_path / "out"
    assert profile.json("wiki", "export", str(out))[0]["files"] == 3
    ines, lab = ((out / each).read_text() for each in ("People/Ines Okafor.md", "Concepts/Harbour Lab.md"))
    assert (
        "- part of [[Harbour Lab]]" in ines
        and "jar of honey" in ines
        and "keeps bees" in ines
        and "<img" not in lab.replace("\\<", "")
    )


@given(st.lists(st.text(max_size=300) | st.sampled_from(["CON", "a/b", "A:B", "..", "a b"]), max_size=8))
def test_file_names_are_safe_and_distinct(given_titles):
    names = list(_file_names(dict(enumerate(given_titles))).values())
    assert len({it.casefold() for it in names}) == len(names)
    assert all(
        it and it != "CON" and it[0] != "." and not set(it) & set("/\\:[]|#\0") and len(it.encode()) < 240
        for it in names
    )


@given(
    st.lists(st.sampled_from([*" ".join(DAYS.values()).split(), "\n", "Dr.", "(", "C++"]), max_size=200).map(
        " ".join
    )
)
def test_every_mention_quotes_its_passage(text):
    facts = Facts([NoteLink("seed", "seed", "")], ["beans"])
    document = Studied(Genre.NOTE, "A title", "Ann Lee", facts, [StudiedPassage(1, text, "", "")])
    assert all(each.quote in text for each in mentions_in(document))


def test_of_phrases_that_are_as_frequent_the_first_are_topics():
    phrases = [f"{colour} kelp" for colour in "red brown green giant golden winged sugar bull".split()]
    text = " ".join(f"We saw the {phrase} there. And the {phrase} was in the bay." for phrase in phrases)
    document = Studied(Genre.ARTICLE, "A dive", "", Facts(), [StudiedPassage(1, text, "", "")])
    assert [mention.name for mention in mentions_in(document)] == phrases[:6]


async def test_tags_aliases_and_the_wikis_own_export(library, vault):
    days = ("A dense loaf today.", "A longer proof did it.")
    folder = await vault(NOTES | {f"2026-04-0{at}.md": f"{it} #baking" for at, it in enumerate(days, 1)})
    baking = await library.wiki.view((await library.wiki.named("baking")).id)
    assert {each.text for each in baking.claims.values()} == set(days)
    assert (await library.wiki.named("Ines")).title == "Ines Okafor"
    before = {each.title: each.content_hash for each in await library.wiki.pages()}
    await library.wiki.export(folder / "wiki")
    await vault({})
    assert {each.title: each.content_hash for each in await library.wiki.pages()} == before


async def test_linked_and_struck_pages_outlast_their_topics_and_deleting_reaches_the_backups(
    profile, core, vault, library, view
):
    await vault(NOTES)
    power, lab, ines = [await view(it) for it in ("Tidal power", "Harbour Lab", "Ines Okafor")]
    await library.wiki.strike(next(iter(power.claims)))
    await library.wiki.link(lab.page.id, ines.page.id, Relation.ABOUT)
    await library.sources.remove(1)
    await library.wiki.compile()
    assert len((await view("Tidal power")).page.struck) == 1
    assert [it.other.title for it in (await view("Harbour Lab")).links] == ["Ines Okafor"]
    await library.wiki.edit(lab.page.id, notes="Ask about the mooring.")
    await core.jobs.run_due()
    await core.data.back_up(profile.paths.backups / "daily-2026-01-01.db")
    await library.wiki.delete(lab.page.id)
    assert not profile.holds("mooring")
    await library.wiki.compile()
    assert list(await titles(library)) == ["Tidal power"]


@pytest.mark.parametrize(
    "paragraph, struck",
    [
        ('She called [[Tidal power]] "a dead end." Nobody agreed.', None),
        ("We spoke of [[Tidal power]] with Mrs. Lee for an hour.", "We spoke of Tidal power with Mrs."),
        ("Filler. " * 94 + 'She called [[Tidal power]] "a dead end." Nobody in the whole room agreed.', None),
    ],
    ids=["cut in two", "joined", "across passages"],
)
async def test_a_claim_stays_struck_where_its_sentence_is_cut_otherwise(
    core, vault, library, view, paragraph, struck
):
    await vault(NOTES | {"Talk.md": paragraph})
    before = await view("Tidal power")
    words = struck or paragraph.replace("Filler. ", "").replace("[[", "").replace("]]", "")
    await core.database.write(lambda db: db.execute(update(WikiPage).values(struck=[digest_of(words)])))
    await vault({"Talk.md": f"{paragraph}\n\nA line about something else."})
    await library.wiki.edit(before.page.id, notes="Compile it again.")
    kept = [quote.text for quote in (await view("Tidal power")).claims.values()]
    others = [quote.text for quote in before.claims.values() if quote.text[:9] != words[:9]]
    assert sorted(kept) == sorted(others) and len(others) == len(before.claims) - 1


async def test_an_action_item_stays_answered_where_its_sentence_is_cut_otherwise(core, vault, library):
    def call(last):
        lines = [
            'Maja: I will send "the plan." It is nearly done.',
            "Omar: I will ask Mrs. Lee about it.",
            last,
        ]
        cues = [f"00:00:0{at}.000 --> 00:00:0{at + 1}.000\n{line}" for at, line in enumerate(lines)]
        return {"Call.vtt": "\n\n".join(["WEBVTT", *cues])}

    await vault(call("Maja: I will book the room"))
    offers = await library.actions.waiting()
    await library.actions.answer(offers)
    cut_otherwise = ['I will send "the plan." It is nearly done.', "I will ask Mrs.", "I will book the room"]

    def store(db):
        for offer, text in zip(offers, cut_otherwise, strict=True):
            db.get(ActionItem, offer.item.id).text = text

    await core.database.write(store)
    await vault(call("Maja: I will book the room and a taxi"))
    assert [offer.item.text for offer in await library.actions.waiting()] == [
        "I will book the room and a taxi"
    ]
