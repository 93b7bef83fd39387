"""HTML: saved articles, and the pages of exports, newsletters and feeds."""

import re
from typing import Any

import lxml.etree
import lxml.html

from assistant.features.library.documents import Document, Facts, Genre, NoteLink, Passage
from assistant.features.library.formats import notes
from assistant.features.library.formats.markdown import page_linked_by
from assistant.features.library.formats.passages import (
    MAX_CHARACTERS,
    HeadedParagraphs,
    packed,
    short,
    table_texts,
    title_of,
    within_limit,
)

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {
    *"p div li tr br hr blockquote pre section article figure figcaption dl dt dd details summary".split(),
    *"aside header footer main address caption table ul ol".split(),
}
_CELLS = ("td", "th")
ONLY_THE_ARTICLE = "Of a web page, the article is kept. Its menus, comments and pictures are not."
_NO_TEXT = frozenset({"head", "script", "style", "noscript", "template", "svg", "nav"})
_HIDDEN = re.compile(r"display: *none|visibility: *hidden", re.IGNORECASE)


def paragraphs(markup: str, facts: Facts | None = None, *, is_typeset: bool = False) -> list[Passage]:
    """All that a reader would see. In what `is_typeset`, as a book is, no table merely lays out the page."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = lxml.html.document_fromstring(f"{markup}<p>".encode(errors="replace"), parser)
    outline = HeadedParagraphs()
    words: list[str] = []
    walk = lxml.etree.iterwalk(page, ("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS:
            text = " ".join("".join(words).split())
            words = []
            if event == "end" and element.tag in _HEADINGS:
                outline.begin(text)
            else:
                outline.add(text)
        if event == "end":
            words += [" " if element.tag in _CELLS else "", element.tail or ""]
        elif _is_unseen(element):
            walk.skip_subtree()
        elif element.tag == "table" and (rows := _rows_of(element, is_typeset)):
            for text in table_texts(rows[0], rows[1:]):
                outline.add(text)
            walk.skip_subtree()
        else:
            words.append(element.text or "")
            if is_typeset and element.tag == "img":
                words.append(f" {element.get('alt', '')} ")
            if facts is not None and element.tag == "a" and (to := page_linked_by(element.get("href", ""))):
                facts.links.append(NoteLink(to, short(element.text_content()), ""))
    return outline.paragraphs()


def _is_unseen(element: Any) -> bool:
    return (
        element.tag in _NO_TEXT
        or "hidden" in element.attrib
        or bool(_HIDDEN.search(element.get("style", "")))
    )


def _rows_of(table: Any, is_typeset: bool) -> list[list[str]]:
    """Its header first, which may be empty. None of a layout, or of one whose cells span others."""
    rows = table.xpath("./tr | ./*/tr")
    if not rows or table.xpath(".//table | ./caption | .//a[@href] | .//*[@colspan > 1 or @rowspan > 1]"):
        return []
    texts = [[" ".join(" ".join(it.itertext()).split()) for it in row if it.tag in _CELLS] for row in rows]
    if all(cell.tag == "th" for cell in rows[0]):
        return texts
    return [[""] * len(texts[0]), *texts] if is_typeset and len(texts[0]) > 1 else []


def text_of(markup: str) -> str:
    return " ".join(each.text for each in paragraphs(markup))


def article(name: str, markup: str) -> Document:
    """Without its menus and comments."""
    import trafilatura

    facts = Facts()
    title = title_of(name)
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
        notes=[ONLY_THE_ARTICLE] if is_found else [],
    )
