"""Reads Markdown's words without its marks, and gathers the links and tags of Obsidian and Notion."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from assistant.base.text import HASHTAG
from assistant.features.library.documents import LINKS, Facts, NoteLink, Passage
from assistant.features.library.formats.passages import HeadedParagraphs, short, table_texts, title_of

# "![[target#heading|words]]", of which only the brackets must be there.
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]{0,200})(#[^\[\]|\n]{0,200})?(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
_ATTACHMENT = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|pdf|base|canvas|mp[34]|m4a|wav|mov|csv)$")
_MAY_HAVE_MARKS = re.compile(r"[*_`\[\\&<]")
_HTML_TAG = (
    r"</?(?:a|aside|b|big|br|center|code|details|div|em|font|i|img|kbd|li|mark|ol|p|s|small|span|strong|sub"
    r"|summary|sup|table|tbody|td|th|thead|tr|u|ul)(?: [^<>\n]{0,500})?/?>"
)
# What the parser leaves: Obsidian's marks, comments, HTML, and bold with a space on its wrong side.
_OTHER_MARKS = re.compile(
    rf"==(?=\S)([^=\n]+)==|\*\*([^*\n]+)\*\*|%%|<!--|(?<!\S)-->$|{_HTML_TAG}|^\[!\w+\][+-]? *| \^[\w-]+$"
)
_TIMES_SIGN = re.compile(r"(?<=[\d)])\*\*?(?=[\d(])")  # in "3*4*5", nothing is stressed
_CHECKBOX = re.compile(r"\A\[([ xX])\] +")
_CELL_END = re.compile(r"(?<!\\)\|")


class _NoteParser(MarkdownIt):
    """A Markdown parser that takes every link as it is written, since none is ever followed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def _rule_for(pattern: re.Pattern[str], token_type: str) -> Callable[[StateInline, bool], bool]:
    """A rule for the parser that makes one token of what `pattern` matches."""

    def rule(state: StateInline, is_lookahead: bool) -> bool:
        match = pattern.match(state.src, state.pos, state.posMax)
        if match is None:
            return False
        if not is_lookahead:
            token = state.push(token_type, "", 0)
            token.content = match[0]
            token.meta = {"link": match}
        state.pos = match.end()
        return True

    return rule


def _parser() -> MarkdownIt:
    """The parser of notes.

    A link's definition stays text, as does a footnote, which looks like one. So do the marks around struck
    words, without which they would say the opposite.
    """
    parser = _NoteParser("commonmark", {"html": False, "maxNesting": 100}).enable("table")
    parser.inline.ruler.before("link", "wiki_link", _rule_for(_WIKI_LINK, "wiki_link"))
    parser.inline.ruler.before("emphasis", "times_sign", _rule_for(_TIMES_SIGN, "text_special"))
    # Most paragraphs have no marks, and reading each for them would treble the time.
    return parser.disable(["inline", "text_join", "reference"])


_PARSER = _parser()


def page_linked_by(target: str) -> str:
    """The title of the other page of the same export that a link leads to, or else an empty text."""
    name, _, _ = unquote(target.strip("<> ")).partition("#")
    return title_of(name) if re.fullmatch(r"(?i)[^:]+\.(?:md|html)", name) else ""


class NoteReader:
    """Reads one note, and gathers its links and tags in `facts`."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._addresses: dict[str, str] = {}  # with the words that link to each

    def paragraphs(self, body: str) -> list[Passage]:
        """The note's paragraphs under their headings, and then the addresses that it links to."""
        body = _WIKI_LINK.sub(_with_bars_escaped, body)
        lines = body.split("\n")
        outline = HeadedParagraphs()
        tokens = iter(_PARSER.parse(body))
        for token in tokens:
            if token.type == "heading_open":
                outline.begin(self.plain(next(tokens).content))
            elif token.type == "table_open":
                header, *rows = self._rows(tokens, lines)
                for text in table_texts(header, rows):
                    outline.add(text)
            elif token.type == "inline":
                outline.add(self.plain(_CHECKBOX.sub(_tick, token.content)))
            else:
                outline.add(token.content)
        links = (Passage(f"{words}: {address}", LINKS) for address, words in self._addresses.items())
        return [*outline.paragraphs(), *links]

    def _rows(self, tokens: Iterator[Token], lines: Sequence[str]) -> list[list[str]]:
        """Takes the tokens up to the table's end, and returns its cells."""
        rows: list[list[str]] = []
        written: list[str] = []
        for token in tokens:
            if token.type == "tr_open" and token.map:
                rows.append([])
                line = lines[token.map[0]].lstrip("> ").strip()
                written = _CELL_END.split(line.removeprefix("|"))
            elif token.type == "inline":
                rows[-1].append(self.plain(token.content))
            elif token.type == "tr_close":
                # The parser drops the cells that a row has beyond its header's.
                dropped = [self.plain(cell.strip()) for cell in written[len(rows[-1]) :]]
                rows[-1] += [cell for cell in dropped if cell]
            elif token.type == "table_close":
                break
        return rows

    def plain(self, text: str, field: str = "") -> str:
        """The words of a line or a paragraph. `field` is the property that holds it, if one does."""
        if not _MAY_HAVE_MARKS.search(text):
            return self._words(text)
        return self._text_of(_PARSER.inline.parse(text, _PARSER, {}, []), field)

    def _words(self, text: str) -> str:
        self._facts.tags += HASHTAG.findall(text)
        return _OTHER_MARKS.sub(_unmarked, text)

    def _text_of(self, tokens: Sequence[Token], field: str) -> str:
        parts: list[str] = []
        link_start = 0
        target = ""
        for token in tokens:
            match token.type:
                case "text":
                    parts.append(self._words(token.content))
                case "softbreak" | "hardbreak":
                    parts.append("\n")
                case "wiki_link":
                    parts.append(self._wiki_link(token.meta["link"], field))
                case "image":
                    parts.append(self._text_of(token.children or (), field))
                case "link_open":
                    link_start = len(parts)
                    target = str(token.attrs["href"])
                case "link_close":
                    self._note_link(target, "".join(parts[link_start:]), field)
                case _:
                    parts.append(token.content)
        return "".join(parts)

    def _wiki_link(self, link: re.Match[str], field: str) -> str:
        """Notes the link, and returns the words that it shows."""
        is_embed, path, heading, words = link.groups()
        target = short(PurePosixPath(path.strip(" \\")).name.removesuffix(".md"))
        shown = words or target or (heading or "").strip("#^")
        if _ATTACHMENT.search(target):
            return "" if is_embed else shown
        if target:
            self._facts.links.append(NoteLink(target, short(shown), field))
        return shown

    def _note_link(self, target: str, words: str, field: str) -> None:
        if page := page_linked_by(target):
            self._facts.links.append(NoteLink(page, short(words), field))
        elif "://" in target and target != words:
            self._addresses.setdefault(target, words or "Link")


def _tick(checkbox: re.Match[str]) -> str:
    return "" if checkbox[1] == " " else "✓ "


def _unmarked(mark: re.Match[str]) -> str:
    """What stays of a mark: the words inside it, or a space for a tag that stands between two words."""
    if words := mark[1] or mark[2]:
        return words
    return " " if re.match(r"</?(?:br|p|div|li|t[dhr])\b", mark[0]) else ""


def _with_bars_escaped(link: re.Match[str]) -> str:
    """In a table, the bar of a link would end its cell."""
    return _CELL_END.sub(r"\\|", link[0])
