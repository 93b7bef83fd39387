"""HTML: saved articles, and the pages of exports, newsletters and feeds."""

import re
from collections.abc import Iterator

import lxml.etree
import lxml.html

from assistant.features.library.documents import Document, Facts, Genre, Passage
from assistant.features.library.formats import notes
from assistant.features.library.formats.passages import MAX_CHARACTERS, packed, short, title_of, within_limit

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | set("p div li tr br blockquote pre section article figcaption dt dd summary".split())
_NO_TEXT = frozenset({"head", "script", "style", "noscript", "template", "svg", "nav"})
_HIDDEN = re.compile(r"display: *none|visibility: *hidden", re.IGNORECASE)


def paragraphs(markup: str, facts: Facts | None = None) -> Iterator[Passage]:
    """All that a reader would see."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = lxml.html.document_fromstring(f"{markup}<p>".encode(errors="replace"), parser)
    heading, words, walk = "", list[str](), lxml.etree.iterwalk(page, ("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS:
            text, words = " ".join("".join(words).split()), []
            if event == "end" and element.tag in _HEADINGS:
                heading = text
            elif text:
                yield Passage(text, heading)
        if event == "end":
            words += [" " * (element.tag in ("td", "th")), element.tail or ""]
        elif (
            element.tag in _NO_TEXT or "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
        ):
            walk.skip_subtree()
        else:
            words.append(element.text or "")
            if (
                facts is not None
                and element.tag == "a"
                and (to := notes.page_linked_by(element.get("href", "")))
            ):
                facts.links.append((to, short(element.text_content()), ""))


def text_of(markup: str) -> str:
    return " ".join(each.text for each in paragraphs(markup))


def article(name: str, content: str | bytes) -> Document:
    """Without its menus and comments. The library reads the encoding that the page declares."""
    import trafilatura
    from trafilatura.utils import decode_file

    markup, facts, title = decode_file(content), Facts(), title_of(name)
    if identity := notes.identity_of(name):
        return Document(Genre.NOTE, title, packed(paragraphs(markup, facts)), identity=identity, facts=facts)
    if len(markup) > MAX_CHARACTERS:
        within_limit(paragraphs(markup))  # before the slow search for its main part
    dates = {"extensive_search": False, "original_date": True}
    about = trafilatura.extract_metadata(markup, date_config=dates)
    main = trafilatura.extract(markup, output_format="markdown", include_comments=False) or ""
    is_found = len(main) > 250  # of a short page, it would keep too little, and run its blocks together
    return Document(
        Genre.ARTICLE,
        short(about.title) or title,
        notes.markdown("", f"\n\n{main}").passages if is_found else packed(paragraphs(markup)),
        author=short(about.author),
        url=short(about.url, 2000),
        time=notes.date_in(about.date or ""),
    )
