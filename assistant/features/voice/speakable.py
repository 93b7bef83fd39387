"""The sentences of a Markdown answer, as they are to be spoken."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

MOST_CHARACTERS = 20_000  # about twenty minutes
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\bMrs)[.!?…]+[\"”’)]*\s+(?=[^a-z\s])|[。！？]+(?=.)"  # noqa: RUF001
)
_PLAIN_CODE = re.compile(r"[\w .+-]{1,24}")  # a name or a key, without which its sentence makes no sense
_UNSPOKEN = re.compile(
    r"https?://\S*[^\s.,!?)]|(?<!\d )[*]|[*](?! \d)|[`~|]|(?<!\w)#|^\[[ x]\]"
    r"|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f]"
)


def sentences_of(markdown: str, *, is_whole: bool) -> list[str]:
    """Of an answer that is still growing, only those that can no longer change."""
    is_whole = is_whole or len(markdown) > MOST_CHARACTERS
    sentences: list[str] = []
    is_open = False
    cells: list[str] | None = None  # of the table row that is being read
    for token in _PARSER.parse(markdown[:MOST_CHARACTERS]):
        if token.type == "inline":
            text = "".join(map(_words_of, token.children or ()))
            if cells is None:
                sentences += _split(text)
            else:
                cells.append(text)
            is_open = True
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            sentences, cells = [*sentences, ", ".join(filter(None, cells or ()))], None
        elif token.type in ("fence", "code_block"):
            is_open = False
    if is_open and not is_whole and not markdown.endswith("\n\n"):
        sentences.pop()
    return [each for each in map(_cleaned, sentences) if any(map(str.isalnum, each))]


def _words_of(token: Token) -> str:
    if token.type == "code_inline":
        return token.content if _PLAIN_CODE.fullmatch(token.content) else ""
    return token.content if token.type == "text" else " " if token.type.endswith("break") else ""


def _split(text: str) -> list[str]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def _cleaned(sentence: str) -> str:
    return " ".join(_UNSPOKEN.sub("", sentence).replace("_", " ").split())
