"""One calm line for words about suicide or self-harm. It goes by rule, and nothing records that it showed."""

from assistant.base.clock import region
from assistant.base.wordings import plain, wording

DIRECTORY = "findahelpline.com"
# By the system's region, which is often not where the user is, so the line names the country.
HELPLINES = {
    "US": "in the US, call or text 988",
    "CA": "in Canada, call or text 988",
    "GB": "in the UK, call Samaritans on 116 123",
    "IE": "in Ireland, call Samaritans on 116 123",
    "AU": "in Australia, call Lifeline on 13 11 14",
    "NZ": "in New Zealand, call or text 1737",
    "IN": "in India, call Tele MANAS on 14416",
    "DE": "in Germany, call TelefonSeelsorge on 0800 111 0 111",
    "FR": "in France, call 3114",
}
WORDINGS = "self_harm"
OPENING = "If you or someone close to you is thinking of suicide or self-harm, you can talk to someone now"


def speaks_of_self_harm(text: str) -> bool:
    words = plain(text)
    return _has(words, "intent", but_for="overstated") or _has(words, "signs", but_for="harmless")


def _has(words: str, section: str, *, but_for: str) -> bool:
    signs = wording(WORDINGS, section)
    return bool(signs.search(words) and signs.search(wording(WORDINGS, but_for).sub("~", words)))


def help_line_for(text: str, before_edit: str = "") -> str:
    """Empty for any other text, and for one that had such words already."""
    if not speaks_of_self_harm(text) or speaks_of_self_harm(before_edit):
        return ""
    if helpline := HELPLINES.get(region()):
        return f"{OPENING}: {helpline}; elsewhere, see {DIRECTORY}."
    return f"{OPENING}: {DIRECTORY} lists free, confidential lines in your country."
