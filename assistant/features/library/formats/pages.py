"""Reads HTML: saved articles, and the pages of exports, books, newsletters and feeds."""

import re
from typing import Any

import lxml.etree
import lxml.html

from assistant.features.library.documents import LONGEST_ADDRESS, Document, Facts, Genre, NoteLink, Passage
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

ONLY_THE_ARTICLE = "Of a web page, the article is kept. Its menus, comments and pictures are not."
# Of a shorter page, trafilatura would keep too little, and run its blocks together.
SHORTEST_ARTICLE = 250
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {
    *"p div li tr br hr blockquote pre section article figure figcaption dl dt dd details summary".split(),
    *"aside header footer main address caption table ul ol".split(),
}
_CELLS = ("td", "th")
_NO_TEXT = frozenset({"head", "script", "style", "noscript", "template", "svg", "nav"})
_HIDDEN = re.compile(r"display: *none|visibility: *hidden", re.IGNORECASE)
_SIGNS_OF_A_LAYOUT = ".//table | ./caption | .//a[@href] | .//*[@colspan > 1 or @rowspan > 1]"


def article(name: str, markup: str) -> Document:
    """A web page without its menus and comments, or the whole of a page that Notion has exported."""
    if identity := notes.notion_identity(name):
        facts = Facts()
        passages = packed(paragraphs(markup, facts))
        return Document(Genre.NOTE, title_of(name), passages, identity=identity, facts=facts)
    import trafilatura

    if len(markup) > MAX_CHARACTERS:
        within_limit(paragraphs(markup))  # refuses too long a text before the slow search for its main part
    about = trafilatura.extract_metadata(
        markup, date_config={"extensive_search": False, "original_date": True}
    )
    main_part = trafilatura.extract(markup, output_format="markdown", include_comments=False) or ""
    has_main_part = len(main_part) > SHORTEST_ARTICLE
    if has_main_part:
        passages = notes.markdown("", f"\n\n{main_part}").passages  # so that none of it is front matter
    else:
        passages = packed(paragraphs(markup))
    return Document(
        Genre.ARTICLE,
        short(about.title) or title_of(name),
        passages,
        author=short(about.author),
        url=short(about.url, LONGEST_ADDRESS),
        time=notes.date_in(about.date or ""),
        notes=[ONLY_THE_ARTICLE] if has_main_part else [],
    )


def text_of(markup: str) -> str:
    """The words of some HTML, on one line."""
    return " ".join(paragraph.text for paragraph in paragraphs(markup))


def paragraphs(markup: str, facts: Facts | None = None, *, is_typeset: bool = False) -> list[Passage]:
    """All that a reader would see. Links to other pages of an export are added to `facts`.

    In what `is_typeset`, as a book is, no table merely lays out the page.
    """
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    never_empty = f"{markup}<p>"  # lxml refuses an empty page
    page = lxml.html.document_fromstring(never_empty.encode(errors="replace"), parser)
    return _PageWalk(facts, is_typeset=is_typeset).read(page)


class _PageWalk:
    """Goes through a page's elements in order, and gathers their words into paragraphs."""

    def __init__(self, facts: Facts | None, *, is_typeset: bool) -> None:
        self._facts = facts
        self._is_typeset = is_typeset
        self._outline = HeadedParagraphs()
        self._words: list[str] = []  # of the block that is open

    def read(self, page: Any) -> list[Passage]:
        walk = lxml.etree.iterwalk(page, ("start", "end"))
        for event, element in walk:
            if element.tag in _BLOCKS:
                self._end_block(is_heading=event == "end" and element.tag in _HEADINGS)
            if event == "end":
                self._leave(element)
            elif _is_unseen(element) or self._take_as_table(element):
                walk.skip_subtree()
            else:
                self._enter(element)
        return self._outline.paragraphs()

    def _end_block(self, *, is_heading: bool) -> None:
        text = " ".join("".join(self._words).split())
        self._words = []
        if is_heading:
            self._outline.begin(text)
        else:
            self._outline.add(text)

    def _enter(self, element: Any) -> None:
        self._words.append(element.text or "")
        if element.tag == "img" and self._is_typeset:
            self._words.append(f" {element.get('alt', '')} ")
        if element.tag == "a" and self._facts is not None:
            title = page_linked_by(element.get("href", ""))
            if title:
                self._facts.links.append(NoteLink(title, short(element.text_content()), ""))

    def _leave(self, element: Any) -> None:
        if element.tag in _CELLS:
            self._words.append(" ")
        self._words.append(element.tail or "")

    def _take_as_table(self, element: Any) -> bool:
        """Adds a paragraph for each row of a table of data. Returns whether the element is one."""
        if element.tag != "table":
            return False
        cells = _cells_of(element, is_typeset=self._is_typeset)
        if not cells:
            return False
        header, *rows = cells
        for text in table_texts(header, rows):
            self._outline.add(text)
        return True


def _is_unseen(element: Any) -> bool:
    if element.tag in _NO_TEXT or "hidden" in element.attrib:
        return True
    return bool(_HIDDEN.search(element.get("style", "")))


def _cells_of(table: Any, *, is_typeset: bool) -> list[list[str]]:
    """The table's header, which may be blank, and its rows. Nothing for a table that lays out the page."""
    rows = table.xpath("./tr | ./*/tr")
    if not rows or table.xpath(_SIGNS_OF_A_LAYOUT):
        return []
    texts = [_row_texts(row) for row in rows]
    if all(cell.tag == "th" for cell in rows[0]):
        return texts
    if is_typeset and len(texts[0]) > 1:
        blank_header = ["" for _ in texts[0]]
        return [blank_header, *texts]
    return []


def _row_texts(row: Any) -> list[str]:
    return [" ".join(" ".join(cell.itertext()).split()) for cell in row if cell.tag in _CELLS]
