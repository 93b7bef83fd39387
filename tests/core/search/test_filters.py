"""Limiting a search to a kind, some days or a tag, and marking its words."""

import json
from datetime import date

import pytest
from PySide6.QtWidgets import QLabel

from assistant.core.search.filters import Filters
from assistant.core.search.words import places_of_terms, terms_of
from assistant.features.journal.service import Journal
from assistant.features.reminders.tables import ListItem

ENTRIES = (
    ("2020-03-09", "10:00", "Picked plums with Ada.", ["Family"]),
    ("2020-03-09", "10:01", "Plums again, at the #allotment/north.", []),
    ("2021-08-01", "10:00", "The plums are late.", []),
)
EXPORT = json.dumps(
    {
        "tags": {},
        "entries": [
            {"date": d, "time": t, "title": text, "body": "", "tags": tags} for d, t, text, tags in ENTRIES
        ],
    }
)


@pytest.mark.parametrize(
    ("query", "filters", "openings"),
    [
        ("plums", Filters(kinds=("list_item",)), ["plums"]),
        ("plums", Filters(("journal",), (date(2021, 1, 1), date(2021, 12, 31))), ["The"]),
        ("plums", Filters(tag="#family"), ["Jam", "Picked"]),
        ("plums", Filters(tag="allotment"), ["Plums"]),
        ("plums", Filters(tag="allot"), []),
        ("", Filters(("journal",), tag="FAMILY"), ["Picked"]),
        ("", Filters(), []),
    ],
)
async def test_nothing_outside_the_filters_is_found(core, bring_in, vault, call, query, filters, openings):
    await bring_in(EXPORT, "journal.json")
    await vault({"Jam.md": "Jam takes two kilos of plums. #family"})
    await call("add_to_list", items=["plums"])
    hits = await core.search.find(query, filters=filters)
    assert sorted(hit.item.text.split()[0] for hit in hits) == openings
    assert await core.search.tags() == ["allotment/north", "family"]


def test_the_command_takes_the_filters(minilm, profile, tmp_path):
    (tmp_path / "journal.json").write_text(EXPORT)
    profile.run("import", str(tmp_path / "journal.json"))
    [found] = profile.json("search", "plums", "--kind", "Journal", "--when", "March 2020", "--tag", "family")
    assert [hit["text"] for hit in found["hits"]] == ["Picked plums with Ada.\nTags: Family"]
    assert "no past time" in profile.attempt("search", "plums", "--when", "plum season").stderr


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        ("the sleeping cat", "Cats sleep; the category does not.", ["Cats", "sleep"]),
        ("東京", "明日は東京へ", ["東京"]),
        ("dogs", "No such word.", []),
    ],
)
def test_the_querys_words_are_marked_with_whichever_ending(query, text, marked):
    assert [text[start:end] for start, end in places_of_terms(terms_of(query), text)] == marked


def test_the_page_filters_and_marks_words_but_shows_no_html_of_the_users(minilm, user):
    user.do(user.core.service(Journal).entries.add("Picked plums <i>early</i>."))
    user.do(user.core.database.write(lambda db: db.add(ListItem(list_name="shopping", text="plums"))))
    user.shell.open_page("search")
    user.fill("Search everything", "plum")
    user.sees("Picked plums <i>early</i>.")
    assert any("<b>plums</b>" in each.text() for each in user.visible(QLabel))
    kind = user.find("Kind")
    user.wait(lambda: kind.findText("List item") > 0)
    kind.setCurrentText("List item")
    user.wait(lambda: not any("Picked" in each.text() for each in user.visible(QLabel)))
    user.sees("plums")
