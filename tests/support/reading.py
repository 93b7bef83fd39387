"""Invented notes, feeds, letters and meetings."""

import zipfile
from datetime import timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from html import escape

from assistant.base.clock import now
from tests.support.server import Reply

NOTES = {
    "People/Ines Okafor.md": "---\ntype: person\norg: [[Harbour Lab]]\naliases: [Ines]\n---\n"
    "She leads the sensor team and keeps bees on the roof.",
    "Harbour Lab.md": "A workshop by the docks that builds tide gauges.\n\n"
    "It was founded by [[People/Ines Okafor|Ines]].",
    "2026-03-02 Visit.md": "Met [[Ines]] at [[Harbour Lab#Roof]] to talk about [[Tidal power]]. "
    "The pilot turbine gives 40 kW at spring tide.",
    "2026-03-09 Reading.md": "# Turbines\n\n[[Tidal power]] is steadier than wind, says [[Ines Okafor]].\n\n"
    "See [[Grid storage]].",
    "Sourdough.md": "Feed the starter twice a day. "
    "Bake the loaf at 240 degrees for forty minutes in a covered pot.",
    "Templates/Person.md": "---\ncreated: {{date}}\norg: [[Harbour Lab]]\n---\n"
    "A template for a quokka keeper.",
}
TIDES = (
    (
        "Tidal power turbine passes its first year",
        "A tidal turbine in the firth has run for a full year without repair, "
        "and supplied 12% of the island.",
    ),
    (
        "Island's tidal turbine runs a year without repair",
        "Engineers say that the tidal power turbine has supplied the island "
        "for a year with no repair at all.",
    ),
)
BREAD = (
    "Why sourdough starters go flat",
    "Bakers who feed a sourdough starter too rarely find that the bread no longer rises in the oven.",
)
FOOTBALL = (
    "Rovers win the cup on penalties",
    "The final went to penalties after a goalless match in front of a full stadium on Saturday night.",
)
ARTICLE = (
    "<!DOCTYPE html><html><head><title>Kelp farms</title></head><body>"
    "<nav><a href='/'>Home and menus</a></nav><article>"
    "<h1>Kelp farms</h1>"
    + "".join(
        f"<p>Kelp grows on ropes in bay number {number}, "
        "and is harvested in spring before the water warms up.</p>"
        for number in range(6)
    )
    + "</article><footer>Cookie notice</footer></body></html>"
)
MEETING = (
    "WEBVTT\n\n"
    "00:00:01.000 --> 00:00:04.000\n"
    "<v Ines Okafor>I will send the gauge\ndrawings</v>\n\n"
    "00:00:04.000 --> 00:00:06.000\n"
    "<v Ines Okafor>to the harbour master by Friday.</v>\n\n"
    "00:01:10.000 --> 00:01:14.000\n"
    "<v Tom Reyes>Let me share my screen. That will fix the view for you. "
    "Ines, can you book the boat for the survey?</v>\n"
)


def write_notes(folder, notes):
    """Writes texts or bytes into files, by their names. None deletes the file."""
    folder.mkdir(exist_ok=True)
    for name, text in notes.items():
        file = folder / name
        file.parent.mkdir(exist_ok=True, parents=True)
        if text is None:
            file.unlink()
        else:
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def write_zip(file, members):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def write_docx(file, *paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return write_zip(file, {"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def letter(subject, html, number=1):
    message = EmailMessage()
    message["From"] = "Zoë Marsh <zoe@example.org>"
    message["Subject"] = subject
    message["Date"] = "Mon, 02 Mar 2026 08:00:00 +0000"
    message["Message-ID"] = f"<{number}@example.org>"
    message.set_content("This needs HTML.")
    message.add_alternative(html, subtype="html", charset="iso-8859-1")
    return message.as_bytes()


def rss(title, *items, link=lambda title: f"https://example.org/{title.replace(' ', '-')}"):
    sent = format_datetime(now() - timedelta(hours=2))
    entries = "".join(
        f"<item><title>{escape(name)}</title><link>{escape(link(name))}</link><pubDate>{sent}</pubDate>"
        f"<description>{escape(text)}</description></item>"
        for name, text in items
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>{title}</title>{entries}</channel></rss>'


def feed_reply(*arguments, headers=None, **options):
    return Reply([rss(*arguments, **options)], content_type="application/rss+xml", headers=headers)


def write_epub(
    file, *chapters, about="<dc:title>Tide Tables</dc:title><dc:creator>A. Writer</dc:creator>", **more
):
    """Writes a book. Its manifest lists the chapters backwards, so that only its spine has their order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{number}" href="text/part%20{number}.xhtml"/>' for number in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata>{about}</metadata><manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    page = (
        '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">'
        "<head><title/></head><body>{}</body></html>"
    )
    members = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": "<container><rootfiles>"
        '<rootfile full-path="OPS/book.opf"/></rootfiles></container>',
        "OPS/book.opf": package,
        **{f"OPS/text/part {number}.xhtml": page.format(chapters[number]) for number in numbers},
    }
    return write_zip(file, members | {f"META-INF/{name}.xml": text for name, text in more.items()})


def clipping(book, text, kind="Highlight", location="100-102"):
    about = f"- Your {kind} on page 7 | Location {location} | Added on Monday, March 2, 2026 10:15:00 PM"
    return f"\ufeff{book}\r\n{about}\r\n\r\n{text}\r\n==========\r\n"
