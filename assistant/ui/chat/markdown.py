"""A model's Markdown as blocks of prose and code. HTML in it stays text, and no image is ever loaded."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

MAX_HIGHLIGHTED_CHARACTERS = 20_000
CODE_NODES = ("fence", "code_block")
LINK_SCHEMES = ("http://", "https://", "mailto:")
# A single $ has no space on its inner side and no digit after it, so that prices stay prices.
_MATHS = re.compile(
    r"\$\$(.{1,2000}?)\$\$|\\\[(.{1,2000}?)\\\]|\\\((.{1,2000}?)\\\)|\$(?!\s)([^$\n]{1,500})(?<![\s/])\$(?!\w)",
    re.DOTALL,
)


class Prose(Struct, frozen=True):
    """A run of text as HTML, indented by `depth` levels."""

    html: str
    depth: int = 0


class Code(Struct, frozen=True):
    """A block of code, indented by `depth` levels."""

    text: str
    language: str
    depth: int = 0


class _SafeLinkMarkdown(MarkdownIt):
    """A parser that makes links only of web and mail addresses."""

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(LINK_SCHEMES)


def _image_as_link(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    image = tokens[index]
    return f'<a href="{escape(image.attrs["src"])}">{escape(image.content or "image")}</a>'


def _read_maths(state: Any, silent: bool) -> bool:
    found = state.env["with_maths"] and _MATHS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("maths", "", 0).content = next(filter(None, found.groups()))
    state.pos = found.end()
    return True


def _maths_as_html(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    from assistant.ui.chat.maths import as_html

    return f'<span class="maths">{as_html(tokens[index].content)}</span>'


def _cell(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """Qt draws no border around a cell that has a style of its own."""
    cell = tokens[index]
    side = cell.attrs.get("style", "left").removeprefix("text-align:")
    return f'<{cell.tag} align="{side}">'


_parser = _SafeLinkMarkdown("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_parser.add_render_rule("image", _image_as_link)
_parser.add_render_rule("table_open", lambda *_: '<table class="grid" cellspacing="0" cellpadding="6">')
_parser.add_render_rule("th_open", _cell)
_parser.add_render_rule("td_open", _cell)
# Qt draws no border beside a block, so a quote's bar is a cell.
_parser.add_render_rule("blockquote_open", lambda *_: '<table cellspacing="0"><tr><td class="quote">')
_parser.add_render_rule("blockquote_close", lambda *_: "</td></tr></table>")
_parser.inline.ruler.before("escape", "maths", _read_maths)
_parser.add_render_rule("maths", _maths_as_html)


def to_blocks(markdown: str, *, with_maths: bool = True) -> list[Prose | Code]:
    """Split Markdown into its blocks of code and the prose between them."""
    blocks: list[Prose | Code] = []
    tokens = _parser.parse(markdown, {"with_maths": with_maths})
    if with_maths and (mended := _with_bars_in_maths_escaped(markdown, tokens)) != markdown:
        tokens = _parser.parse(mended, {"with_maths": True})
    for block in _blocks(SyntaxTreeNode(tokens).children, 0):
        last = blocks[-1] if blocks else None
        if isinstance(block, Prose) and isinstance(last, Prose) and last.depth == block.depth:
            blocks[-1] = Prose(last.html + block.html, last.depth)
        else:
            blocks.append(block)
    return blocks


def with_plain_maths(text: str) -> str:
    """For a line that cannot show raised or lowered letters."""
    from assistant.ui.chat.maths import as_plain

    return _MATHS.sub(lambda found: as_plain(next(filter(None, found.groups()))), text)


def _with_bars_in_maths_escaped(markdown: str, tokens: Sequence[Token]) -> str:
    """In a table, the bars of $|x|$ would part cells."""

    def escaped(maths: re.Match[str]) -> str:
        return maths[0] if maths[0].count("|") % 2 else re.sub(r"(?<!\\)\|", r"\\|", maths[0])

    lines = markdown.split("\n")
    for first, end in (token.map for token in tokens if token.type == "table_open" and token.map):
        lines[first:end] = [_MATHS.sub(escaped, line) for line in lines[first:end]]
    return "\n".join(lines)


def _blocks(nodes: Sequence[SyntaxTreeNode], depth: int) -> Iterator[Prose | Code]:
    for node in nodes:
        if node.type in CODE_NODES:
            info = node.info.split()
            yield Code(node.content.removesuffix("\n"), info[0] if info else "", depth)
        elif not _has_code(node):
            yield Prose(_html([node]), depth)
        elif node.type.endswith("_list"):
            yield from _list_with_code(node, depth)
        else:
            yield from _blocks(node.children, depth + 1)


def _list_with_code(node: SyntaxTreeNode, depth: int) -> Iterator[Prose | Code]:
    """Code is a widget of its own, so each item becomes a list of one, with its code indented below."""
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        with_code = [index for index, child in enumerate(item.children) if _has_code(child)]
        lead = with_code[0] if with_code else len(item.children)
        text = _html(item.children[:lead]) or "&nbsp;"
        yield Prose(f'<{node.tag} start="{number}"><li>{text}</li></{node.tag}>', depth)
        yield from _blocks(item.children[lead:], depth + 1)


def _has_code(node: SyntaxTreeNode) -> bool:
    return any(inner.type in CODE_NODES for inner in node.walk())


def _html(nodes: Sequence[SyntaxTreeNode]) -> str:
    tokens = [token for node in nodes for token in node.to_tokens()]
    return str(_parser.renderer.render(tokens, _parser.options, {}))


def highlighted(code: Code, style: str) -> str:
    """Return code as HTML, in colours if its language is known and it is not too long."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    if not code.language or len(code.text) > MAX_HIGHLIGHTED_CHARACTERS:
        return escape(code.text)
    try:
        lexer = get_lexer_by_name(code.language, stripnl=False)
    except ClassNotFound:
        return escape(code.text)
    formatter = HtmlFormatter(style=style, noclasses=True, nowrap=True)
    return highlight(code.text, lexer, formatter).removesuffix("\n")
