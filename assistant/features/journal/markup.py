"""Turns a review's Markdown into plain text."""

import re

_ESCAPED_OR_BOLD = r"\\(?P<escaped>.)|\*\*"


def bare_lines(markdown: str) -> list[str]:
    """The review's statements, without its headings, bullets and marks."""
    text = re.sub(rf"(?m){_ESCAPED_OR_BOLD}|^#+ .*$|^- ", _unescaped, markdown)
    return [line for line in text.split("\n") if line]


def as_plain_text(markdown: str) -> str:
    """The review for a chat: each heading as a line, with its bullets right under it."""
    bulleted = re.sub(r"(?m)^- ", "• ", markdown)
    text = re.sub(rf"(?m){_ESCAPED_OR_BOLD}|^#+ ", _unescaped, bulleted)
    return text.replace("\n\n•", "\n•")


def _unescaped(mark: re.Match[str]) -> str:
    return mark["escaped"] or ""
