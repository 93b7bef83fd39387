"""Reading text, Markdown, books, PDFs and transcripts."""

import io
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen import canvas

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Bundle
from assistant.core.files.text import decoded
from assistant.features.library.formats import feeds, kindle, mail, notes, papers, transcripts
from tests.support.lab_reports import write_pdf
from tests.support.reading import (
    ARTICLE,
    MEETING,
    clipping,
    letter,
    write_docx,
    write_epub,
    write_notes,
    write_zip,
)

PASSAGES = "SELECT place, speaker, text FROM source_passages ORDER BY document_id, position"
FIGURES = "2026-03-02 07:00:00;75,4;15,1;3,0\n" * 400
TEXTS = {
    "gbk": "今天去公园散步，看到了很多樱花。",
    "cp1251": "Сегодня мы гуляли в парке.",
    "cp1252": "Très bien, à demain – c’était réussi.",
    "utf-16": "Zoë went to Köln.",
    "utf-8-sig": "Zoë went to Köln.",
}


def texts_of(document):
    return [each.text for each in document.passages]


@pytest.mark.parametrize("encoding", TEXTS)
async def test_every_reader_decodes_alike(profile, core, bring_in, call, change, tmp_path, encoding):
    text = TEXTS[encoding]
    folder = write_notes(
        tmp_path / "docs", dict.fromkeys(("note.txt", "2026-03-02.md"), text.encode(encoding))
    )
    for file in folder.iterdir():
        await bring_in(file)
    await change(files__folders=[str(folder)])
    assert profile.sql("SELECT raw_text, text FROM journal_entries, source_passages") == [(text, text)]
    assert (await core.context.attach_file(folder / "note.txt")).text == text
    assert (await call("read_file", path=str(folder / "note.txt"))).details == text


@pytest.mark.parametrize(
    "header", ["Ruheherzfrequenz (Schläge pro Minute)", "Hora de início do ciclo;Frequência"]
)
def test_a_few_letters_among_many_figures_are_read_rightly(header):
    assert decoded(f"{header}\n{FIGURES}".encode("cp1252")) == f"{header}\n{FIGURES}"


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode()) == text


def test_names_in_a_zip_are_utf_8_though_it_does_not_say_so(tmp_path):
    plain = write_zip(tmp_path / "a.zip", {"123456.md": "x", "cafX.md": "y"}).read_bytes()
    (tmp_path / "a.zip").write_bytes(plain.replace(b"123456", "樱花".encode()).replace(b"cafX", b"caf\x82"))
    assert not zipfile.ZipFile(tmp_path / "a.zip").infolist()[0].flag_bits & 0x800
    assert [each.name for each in Bundle(tmp_path / "a.zip").members] == ["樱花.md", "café.md"]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("***Both*** and **bold *in* it**, **Note: **done", "Both and bold in it, Note: done"),
        ("2 * 3 * 4, a_b_c, `**kwargs` and \\*this\\*", "2 * 3 * 4, a_b_c, **kwargs and *this*"),
        ("3*4*5 = 60, and I ~~love~~ hate it", "3*4*5 = 60, and I ~~love~~ hate it"),
        ("```\n# no heading\n```", "# no heading"),
        (
            "| Stop | Nights |\n|:--|--:|\n| [[Oban|The town]] | **2** |\n| Skye | 3 |",
            "Stop: The town; Nights: 2\nStop: Skye; Nights: 3",
        ),
        ("- [x] Done ==well==\n- [ ] Open<br>Still", "✓ Done well\nOpen Still"),
    ],
)
def test_markdown_is_read_without_its_marks(markdown, text):
    assert [(it.place, it.text) for it in notes.markdown("a.md", markdown).passages] == [("", text)]


def test_front_matter_in_toml_is_front_matter():
    note = notes.markdown("a.md", '+++\ntitle = "Bread"\ntags = ["baking"]\n+++\nFed it.')
    assert (note.title, note.facts.tags, texts_of(note)) == ("Bread", ["baking"], ["Tags: baking", "Fed it."])


def test_front_matter_that_stands_for_millions_of_values_is_cut_off():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)]
    note = notes.markdown("a.md", "\n".join(["---", "l0: &l0 [x]", *levels, "---", "Body."]))
    assert texts_of(note)[-1] == "Body." and len("".join(texts_of(note))) < 50_000


def test_rolling_captions_say_each_line_once():
    lines = [
        " \ntoday<00:00:01.400><c> we prune</c>",
        "today we prune\n ",
        "today we prune\nroses",
        "roses\n ",
        "roses\nearly",
    ]
    cues = (f"00:0{at}.000 --> 00:0{at + 1}.000 align:start\n{each}\n\n" for at, each in enumerate(lines))
    assert texts_of(transcripts.subtitles("a.vtt", f"WEBVTT\nKind: captions\n\n{''.join(cues)}")) == [
        "today we prune roses early"
    ]


def test_a_word_that_is_said_twice_stays_and_so_does_a_cue_under_a_blank_line():
    cues = "00:01.000 --> 00:02.000\n\nNo.\n\n00:03.000 --> 00:04.000\n\nNo."
    assert texts_of(transcripts.subtitles("a.vtt", f"WEBVTT\n\n{cues}")) == ["No. No."]


@pytest.mark.parametrize(
    ("heading", "times"),
    [("[{}] {}", ("10:00:03", "10:00:12")), ("{}  {}  ", ("0:03", "0:12")), ("{} {}", ("00:03", "00:12"))],
)
async def test_the_text_of_zoom_and_otter_has_speakers_and_action_items(
    profile, vault, library, heading, times
):
    turns = [
        (times[0], "Maja Lind", "I will send the budget by Friday."),
        (times[1], "Omar", "I'll book the room tomorrow."),
    ]
    text = "".join(f"{heading.format(speaker, time)}\n{words}\n\n" for time, speaker, words in turns)
    await vault({"call.txt": f"{text}Transcribed by https://otter.ai\n"})
    assert profile.sql(PASSAGES) == turns
    assert [each.item.owner for each in await library.actions.waiting()] == ["Maja Lind", "Omar"]


async def test_kindle_clippings_are_a_document_a_book(profile, bring_in):
    walks = "Walks (Second edition) (Writer, Anne)"
    first = (
        clipping(walks, "Go slowly.") + clipping("Tides", "The moon pulls.") + clipping(walks, "", "Bookmark")
    )
    report = await bring_in(first, "My Clippings.txt")
    assert (report.added, report.skipped) == (
        2,
        [("My Clippings.txt, clipping 3", "It is a bookmark, or has no text.")],
    )
    later = clipping(walks, "Go slowly. Look.") + clipping(walks, "True.", "Note", "102")
    assert (await bring_in(later, "My Clippings.txt")).updated == 1
    assert profile.sql("SELECT title, author, substr(dated_at, 1, 10) FROM source_documents")[0][:2] == (
        "Walks (Second edition)",
        "Writer, Anne",
    )
    assert profile.sql(PASSAGES) == [
        ("page 7, location 100", "", "Go slowly. Look."),
        ("page 7, location 102", "", "Your note: True."),
        ("page 7, location 100", "", "The moon pulls."),
    ]


@pytest.mark.parametrize(
    "about",
    [
        "- Your Note on Location 12 | Added on Monday, March 2, 2026 10:15:00 PM",
        "- Your Note at location 12 | Added on Monday, 2 March 2026 22:15:00",
        "- Ihre Notiz bei Position 12 | Hinzugefügt am Montag, 2. März 2026 22:15:00",
        "- Votre note sur l'emplacement 12 | Ajouté le lundi 2 mars 2026 22:15:00",
        "- La nota en la posición 12 | Añadido el lunes, 2 de marzo de 2026 22:15:00",
    ],
)
def test_a_kindle_may_speak_another_language(about):
    (book,) = kindle.books("a.txt", f"Walks (A)\n{about}\n\nYes.\n==========\n", [])
    assert (texts_of(book), book.passages[0].place, f"{book.time:%F %R}") == (
        ["Your note: Yes."],
        "location 12",
        "2026-03-02 22:15",
    )


async def test_a_readwise_heading_keeps_its_note(profile, bring_in):
    rows = 'Soil,Gardens,".h1\n\nCompost needs air.",h1\nIt lives.,Gardens,,\nPage 12,Gardens,.discard,\n'
    report = await bring_in(f"Highlight,Book Title,Note,Tags\n{rows}", "a.csv")
    assert profile.sql(PASSAGES) == [("Soil", "", "Your note: Compost needs air."), ("Soil", "", "It lives.")]
    assert report.skipped == [("a.csv, line 6", "It is tagged “discard”.")]


async def test_an_epub_is_read_in_its_order_and_a_locked_one_is_refused(profile, bring_in, tmp_path):
    chapters = ("<h1>Ebb</h1><p>It goes&#160;out.</p>", "<h1>Flood<a id='x'/></h1><p>It comes in.</p>")
    await bring_in(write_epub(tmp_path / "book.epub", *chapters))
    assert profile.sql("SELECT title, author FROM source_documents") == [("Tide Tables", "A. Writer")]
    assert profile.sql(PASSAGES) == [("Ebb", "", "It goes out."), ("Flood", "", "It comes in.")]
    lock = '<encryption><CipherReference URI="OPS/text/part%200.xhtml"/></encryption>'
    with pytest.raises(InvalidInput, match="locked against copying"):
        await bring_in(write_epub(tmp_path / "locked.epub", *chapters, encryption=lock))


def pdf_text(*lines):
    pdfmetrics.registerFont(ttfonts.TTFont("Sans", "DejaVuSans.ttf"))
    page = canvas.Canvas(file := io.BytesIO())
    page.setFont("Sans", 12)
    for number, line in enumerate(lines):
        page.drawString(72, 720 - 14 * number, line)
    page.save()
    return texts_of(papers.pdf("a.pdf", file.getvalue()))


def test_a_hyphen_at_the_end_of_a_line_stays_only_where_it_is_the_words_own():
    lines = ("The green-", "house needs mainte-", "nance, is self-", "contained, and has Ver-", "sicherung.")
    assert pdf_text(*lines) == ["The greenhouse needs maintenance, is self-contained, and has Versicherung."]


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("שלום עולם גדול"[::-1], "שלום עולם גדול"),
        (f"He said {'שלום עולם'[::-1]} to me.", "He said שלום עולם to me."),
        (
            f".{'היפה'[::-1]} Tel Aviv {'מעלות בעיר'[::-1]} 25.5 {'היום'[::-1]}",
            "היום 25.5 מעלות בעיר Tel Aviv היפה.",
        ),
    ],
)
def test_text_that_runs_to_the_left_comes_in_the_order_of_reading(printed, typed):
    assert pdf_text(printed) == [typed]


def test_a_feed_with_a_bare_ampersand_keeps_its_words_and_a_cut_item_says_so():
    long = f"<item><title>Long</title><description><![CDATA[{'A &amp; B. ' * 30_000}]]></description></item>"
    item = "<item><title>R&D at the f&ecirc;te</title></item>"
    _, (first, second) = feeds.parse(f"<rss version='2.0'><channel>{item}{long}</channel></rss>".encode())
    assert (first.title, texts_of(second)[0][:6]) == ("R&D at the fête", "A & B.")
    assert second.left_out == [("“Long”", "Only its first 200,000 characters are kept.")]


async def test_another_text_of_the_same_name_replaces_no_copy(profile, bring_in):
    texts = (
        "Kelp grows on ropes.",
        "Kelp grows on long ropes.",
        "Bees hum all day.",
        "Kelp grows on long ropes.",
    )
    summaries = [(await bring_in(each, "download.txt")).summary for each in texts]
    assert summaries == ["1 added.", "1 updated.", "1 added.", "1 unchanged."]
    assert profile.column("SELECT text FROM source_passages ORDER BY id") == list(texts[1:3])


async def test_every_kind_of_document_can_be_attached(core, tmp_path):
    texts = {"a.html": ARTICLE, "a.vtt": MEETING, "a.eml": letter("Kelp", "<p>password: hunter2hunter2</p>")}
    folder = write_notes(tmp_path / "docs", texts | {"a.txt": clipping("Walks", "Go slowly.")})
    write_docx(folder / "a.docx", "The quay is closed.")
    write_epub(folder / "a.epub", "<p>It comes in.</p>")
    write_pdf(folder / "a.pdf", [("Eelgrass stores carbon.",)], above=())
    expected = {
        ".html": "bay number 5",
        ".vtt": "Tom Reyes (01:10): Let me",
        ".eml": "password: [masked]",
        ".txt": "Go slowly.",
        ".docx": "The quay is closed.",
        ".epub": "It comes in.",
        ".pdf": "Eelgrass stores carbon.",
    }
    for suffix, words in expected.items():
        text = (await core.context.attach_file(folder / f"a{suffix}")).text
        assert words in text and "<p>" not in text


def test_a_letter_keeps_its_text_on_both_sides_of_a_picture():
    message = EmailMessage()
    message.set_content("Before.")
    message.add_attachment(b"png", maintype="image", subtype="png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    assert texts_of(mail.letter("a.eml", message.as_bytes())) == ["Before.\nAfter."]


def test_a_time_that_is_said_begins_no_turn():
    said = transcripts.spoken_text("a.txt", "Ann  0:03\nLet us meet at  10:30\n\nBo  0:09\nYes.")
    assert [(each.speaker, each.text) for each in said.passages] == [
        ("Ann", "Let us meet at 10:30"),
        ("Bo", "Yes."),
    ]
