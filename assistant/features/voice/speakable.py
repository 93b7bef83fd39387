"""The sentences of a Markdown answer, as they are to be spoken."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from assistant.core.language.sentences import sentences_of

MOST_CHARACTERS = 20_000  # about twenty minutes
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# A last line with a backtick that is not closed. Its group is what stands before that.
_UNCLOSED_CODE = re.compile(r"^((?>(?:[^`\n]|`[^`\n]+`)*))`(?!`)[^`\n]*\Z", re.MULTILINE)
# A name, a key or a path is read: without it, its sentence makes no sense.
_PLAIN_CODE = re.compile(r"[\w .+/~-]{1,32}(\(\w*\))?")
# What is said in place of each pattern. They are applied in this order.
_SPOKEN_AS = (
    (re.compile(r"(?:https?://|www\.)\S*[^\s.,!?)]"), ""),  # an address
    (re.compile(r"\[\^\w+\]:?|^\[(?:[ x]|!\w+)\]"), ""),  # the mark of a footnote, a task or a callout
    (re.compile(r"\$\$.*?\$\$"), ""),  # a formula
    (re.compile(r"(?<=\d)\*\*(?=\d)"), "^"),
    (re.compile(r"(?<=\d)\*(?=\d)|(?<=\w) \* (?=\w)"), " × "),
    (re.compile(r"(?<=\d)~(?=\d)"), "–"),
    (re.compile("[✅✔✓]"), " yes "),
    (re.compile("[❌✗✘]"), " no "),
    (re.compile(r"[*`~\U0001f000-\U0001faff\u2600-\u27bf\ufe0f]|(?<!\w)#|\(\)"), ""),  # emoji, stray marks
    (re.compile(r"[_|]"), " "),
)


def spoken_sentences(markdown: str, *, is_whole: bool) -> list[str]:
    """The answer's sentences, with no code or marks. Of a growing answer, only those that cannot change."""
    is_growing = not is_whole and len(markdown) <= MOST_CHARACTERS
    if is_growing:  # what follows an open backtick may yet turn out to be code
        markdown = _UNCLOSED_CODE.sub(r"\1", markdown)
    blocks = _sentences_by_block(markdown[:MOST_CHARACTERS])
    if is_growing and blocks and not markdown.endswith("\n\n"):
        blocks[-1] = blocks[-1][:-1]  # its last sentence may go on
    sentences = [_as_spoken(sentence) for block in blocks for sentence in block]
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def _sentences_by_block(markdown: str) -> list[list[str]]:
    """A table's row counts as a block of one sentence, and a block of code has none."""
    blocks: list[list[str]] = []
    cells: list[str] = []  # of the row that is being read
    is_in_row = False
    for token in _PARSER.parse(markdown):
        if token.type == "tr_open":
            is_in_row = True
            cells = []
        elif token.type == "tr_close":
            is_in_row = False
            blocks.append([", ".join(cell for cell in cells if cell)])
        elif token.type == "inline" and is_in_row:
            cells.append(_text_of(token))
        elif token.type == "inline":
            blocks.append(_whole_sentences(_text_of(token)))
        elif token.type in ("fence", "code_block"):
            blocks.append([])
    return blocks


def _text_of(inline: Token) -> str:
    return "".join(map(_words_of, inline.children or ()))


def _words_of(token: Token) -> str:
    if token.type == "text":
        return token.content
    if token.type == "code_inline":
        return token.content if _PLAIN_CODE.fullmatch(token.content) else ""
    is_line_break = token.type.endswith("break") or token.content.lower().startswith("<br")
    return " " if is_line_break else ""


def _whole_sentences(text: str) -> list[str]:
    """Words that go on in lower case, as after "p.m.", stay with their sentence: a pause would be heard."""
    sentences: list[str] = []
    for piece in sentences_of(text):
        if sentences and piece[0].islower():
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def _as_spoken(sentence: str) -> str:
    for pattern, words in _SPOKEN_AS:
        sentence = pattern.sub(words, sentence)
    return " ".join(sentence.split())
