"""Secrets and lab results in the library's copies, also in those from before an upgrade."""

import pytest

from assistant.core.chats.chat import Chat
from assistant.core.importing.report import Imported
from assistant.features.health.data import LAB_DATA
from assistant.features.library import storing
from assistant.features.library.formats import notes, pages, passages
from assistant.features.library.formats.passages import packed
from assistant.features.library.lab_results import holds_lab_results
from assistant.features.library.tables import StoredDocument
from assistant.privacy.labels import MASK
from tests.support.importing import add_source
from tests.support.labelled_secrets import LABELLED
from tests.support.reading import write_notes
from tests.support.server import says

ROWS = "".join(f"| site{number} | me | Long{number}table! |\n" for number in range(60))
ACCOUNTS = f"""# Home

The [[Router]] of the house has the password Prose11word!

Password:

Next33line!

**Printer password:** admin

## Bank PIN

482913

| Site | User | Password |
|---|---|---|
{ROWS}
Passphrase: correct horse battery staple
"""
SECRETS = ("Prose11word", "Next33line", "482913", "Long0table", "Long59table", "battery")
REPORT = "Test  Result  Unit  Reference range\nHIV Ab  Negative    Negative\n"


@pytest.mark.parametrize(("around", "secret"), LABELLED)
def test_no_labelled_value_reaches_a_passage(around, secret):
    for read in (notes.markdown, notes.plain_text):
        stored = str(read("a.md", around.format(secret)).passages)
        assert MASK in stored and secret not in stored


def test_the_column_of_a_pages_table_is_masked():
    rows = ("<th>Site<th>User<th>Password", "<td>bank<td>me<td>marzipan", "<td>The shop<td>me<td>Table55word")
    (passage,) = packed(pages.paragraphs(f"<table>{''.join(f'<tr>{each}' for each in rows)}</table>"))
    assert (
        passage.text == f"Site: bank; User: me; Password: {MASK}\nSite: The shop; User: me; Password: {MASK}"
    )


def test_a_word_table_with_no_header_of_its_own_is_kept_in_rows_and_masked():
    table = "<table><tr><td><p>Site<td><p>Password<tr><td><p>bank<td><p>marzipan</table>"
    (passage,) = packed(pages.paragraphs(table, is_typeset=True))
    assert passage.text == f"Site | Password\nbank | {MASK}"


async def test_only_the_passages_with_lab_results_of_a_long_note_are_labs(core, vault):
    filler = "".join(f"# Day {number}\n\nA walk by the sea.\n\n" for number in range(10))
    await vault({"Year.md": f"{filler}# Check-up\n\nFerritin was 1250 ng/mL.", "Clinic.txt": REPORT})
    for words, is_labs in (("ferritin", True), ("HIV", True), ("walk by the sea", False)):
        assert (LAB_DATA in (await core.search.find(words))[0].item.categories) == is_labs


@pytest.fixture
async def unmasked(profile, served, core, library, say, change, monkeypatch, tmp_path):
    """A profile as the earlier rules left it, with a backup, a wiki page and a chat that quote secrets."""
    monkeypatch.setattr(passages, "mask_each", list)
    await change(library__use_model=False)
    texts = {
        "Accounts 2026-01-02.md": ACCOUNTS,
        "2026-01-05.md": "The [[Router]] stands in the hall.",
        "Clinic.md": REPORT,
    }
    await add_source(core, write_notes(tmp_path / "vault", dict.fromkeys(texts, "Soon.")))
    for number, (name, text) in enumerate(sorted(texts.items()), 1):
        document = notes.markdown(name, text)

        def store(db, number=number, document=document):
            storing.renew(db, db.get(StoredDocument, number), document, Imported(""))

        await core.database.write(store)
    await core.jobs.run_due()
    served.will(
        says("It is Prose11word [1]. Ask the admin."), says("Prose11word, I said."), says("Negative.")
    )
    await say("According to my notes, what password has the router?", chat := Chat())
    await say("Say that once more for me slowly", chat)
    await say("According to my notes, what is the result of HIV Ab?")
    await core.search.index_words()
    await core.data.do_upkeep()
    profile.sql("INSERT INTO compile_cursors VALUES ('rescreen', 'due')")


async def test_an_upgrade_masks_every_stored_copy_and_says_how_many(profile, unmasked, tmp_path):
    assert all(map(profile.holds, SECRETS)) and "Prose11" in str(
        profile.column("SELECT quote FROM wiki_claims")
    )
    assert "Masked 65 more secrets" in profile.attempt("journal", "stats").stderr
    assert [each for each in SECRETS if profile.holds(each) or profile.holds(each.lower())] == []
    assert "65 secrets masked" in profile.run("sources", "activity")
    assert (
        MASK in profile.run("search", "router password") and profile.attempt("journal", "stats").stderr == ""
    )
    assert "WHOLE" in str(profile.column("SELECT facts FROM source_documents WHERE title = 'Clinic'"))
    assert f"It is {MASK} [1]. Ask the admin." in profile.column("SELECT text FROM messages")
    assert "LABS" in profile.column("SELECT categories FROM interaction_sessions")[-1]
    profile.run("jobs", "run")
    assert MASK in profile.run("wiki", "show", "Router")


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("The clinic's findings\nChlamydia: DETECTED\nSyphilis serology: positive", True),
        ("Cold brew has about 2 mg/mL of caffeine.", False),
        ("Reviews\nThe food: positive\nThe service: negative", False),
    ],
)
def test_what_counts_as_lab_results(text, holds):
    assert holds_lab_results(text) == holds
