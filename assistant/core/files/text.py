"""Turning a file's bytes into text, within limits."""

import io
import json
import re
from itertools import islice
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.base.text import limit_text, size_text

MAX_BYTES = 500 * 10**6
PHRASES_LOOKED_AT = 5000


def require_size(name: object, size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InvalidInput(f"{name} is too large: {size_text(size)}, and the limit is {limit_text(limit)}.")


def decoded(data: bytes) -> str:
    """The text of any file that a user brings, with plain line ends."""
    import chardet

    sample = data if b"\0" in data else _beyond_ascii(data)  # UTF-16 cannot be cut at bytes
    era = chardet.EncodingEra.MODERN_WEB  # among DOS and old Mac code pages too, it errs twice as often
    found = chardet.detect(sample, encoding_era=era, max_bytes=len(sample) + 1, prefer_superset=True)
    text = data.decode(found["encoding"] or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _beyond_ascii(data: bytes) -> bytes:
    """The phrases that tell encodings apart. Among a table's figures, a German header passes for Chinese."""
    lines = (each for each in io.BytesIO(data) if not each.isascii())
    phrases = (each for line in lines for each in re.split(rb"[\d,;]+", line) if not each.isascii())
    return b" ".join(dict.fromkeys(islice(phrases, PHRASES_LOOKED_AT)))


def with_plain_spaces(text: str) -> str:
    """Text from a web page has spaces that do not break, as has "9:30 PM" from a phone."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def parsed_json(data: bytes) -> Any:
    try:
        return json.loads(decoded(data), strict=False)
    except json.JSONDecodeError as cause:
        fault = cause.msg.removesuffix(" at")
        raise InvalidInput(f"It is not whole JSON: {fault}, at line {cause.lineno}.") from None
    except (RecursionError, ValueError):
        raise InvalidInput("It is nested too deeply, or has a number that is too long.") from None


def is_binary(text: str) -> bool:
    """Whether it was decoded from a picture, a program or the like."""
    return "\0" in text or text.startswith("%PDF-")
