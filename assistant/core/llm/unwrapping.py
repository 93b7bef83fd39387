"""Takes a model's rewording of a text out of the preamble, tags, fence or quotes that it put around it."""

import re

_PREAMBLE = re.compile(r"(?i)\A(?:(?:sure|certainly|of course)\W+)?here(?:['’]s| is| are) [^\n]{0,80}:\s*\n")
_WRAPPED = re.compile(r'(?s)```\w*\n(.*)```|"([^"]*)"|“([^“”]*)”')
_OUR_TAG = re.compile(r"</?text>\n?|</?(?:t(?:e(?:xt?)?)?)?\Z")  # or the start of one, at the end
_WRAPPING = '"“”„«»`<>'


def cleaned(reply: str, original: str) -> str:
    """Returns the bare rewording, with the original's white space around it. It is empty if there is none.

    What looks like a preamble or a wrapping stays where the original has the like.
    """
    reply = without_our_tags(reply, original).strip()
    inner = original.strip()
    if not _opens_like_a_preamble(inner):
        reply = _PREAMBLE.sub("", reply).strip()
    has_own_wrapping = inner[:1] in _WRAPPING or inner[-1:] in _WRAPPING
    wrapped = _WRAPPED.fullmatch(reply)
    if wrapped and not has_own_wrapping:
        reply = wrapped[wrapped.lastindex or 0].strip()
    return original.replace(inner, reply) if reply else ""


def without_our_tags(reply: str, original: str) -> str:
    """Takes out the tags that the prompt had around the text. The reply may still be growing."""
    if "<text" in original or "</text" in original or original.rstrip().endswith("<"):
        inner = reply.strip()
        is_wrapped = inner.startswith("<text>\n") and not original.lstrip().startswith("<text>\n")
        return inner.removeprefix("<text>").removesuffix("</text>") if is_wrapped else reply
    return _OUR_TAG.sub("", reply)


def _opens_like_a_preamble(text: str) -> bool:
    first_line = text.partition("\n")[0].rstrip()
    return first_line.endswith((":", "\uff1a")) or text.lower().startswith("here")
