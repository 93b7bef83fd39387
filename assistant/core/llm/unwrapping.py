"""Takes a model's rewording of a text out of the preamble, tags, fence or quotes that it put around it."""

import re

_PREAMBLE = re.compile(r"(?i)\A(?:(?:sure|certainly|of course)\W+)?here(?:['’]s| is| are) [^\n]{0,80}:\s*\n")
_WRAPPED = re.compile(r'(?s)<text>(?P<in_our_tags>.*?)(?:</text>)?|```\w*\n(.*)```|"([^"]*)"|“([^“”]*)”')
_WRAPPING = '"“”„«»`<>'


def cleaned(reply: str, original: str) -> str:
    """Returns the bare rewording, with the original's white space around it. It is empty if there is none.

    What looks like a preamble or a wrapping stays where the original has the like.
    """
    reply = reply.strip()
    inner = original.strip()
    if not _opens_like_a_preamble(inner):
        reply = _PREAMBLE.sub("", reply).strip()
    has_own_wrapping = inner[:1] in _WRAPPING or inner[-1:] in _WRAPPING
    wrapped = _WRAPPED.fullmatch(reply)
    if wrapped and (wrapped.lastgroup == "in_our_tags" or not has_own_wrapping):
        reply = wrapped[wrapped.lastindex or 0].strip()
    return original.replace(inner, reply) if reply else ""


def _opens_like_a_preamble(text: str) -> bool:
    first_line = text.partition("\n")[0].rstrip()
    return first_line.endswith((":", "\uff1a")) or text.lower().startswith("here")
