"""Rules about wording that hold for every command."""

import re

_COURTESY = re.compile(
    r"^(?:(?:hey|hi|ok|okay|assistant|please|pls|kindly|just|now|also|and|then|actually|wait|oh|go ahead and"
    r"|(?:can|could|would|will) (?:you|u)(?! not\b)|i(?: want| need| would like|'d like|'ll need)(?: for)? you to"
    r"|you (?:need to|must|can|should)|(?:be|make) sure to|let's|lets)\b[\s,]*)+"
    r"|(?:[\s,.]+(?:please|pls|thanks|thank you|for me))*[\s.!?]*$",
    re.IGNORECASE,
)
_NEGATED = re.compile(
    r"^(?:no,? |i said |better )?(?:don'?t|do not|never|not|no need|no (?:more )?(?:timer|alarm|reminder)s?"
    r"|there(?:'s| is) no need|(?:can|could|would|will) you(?: please)? not|you (?:don'?t|do not|shouldn'?t|need not)"
    r"|i(?:'d| would) (?:rather|prefer)(?: you)? (?:not|didn'?t)|i (?:told|asked) you not|refrain|avoid"
    r"|i (?:don'?t|do not|didn'?t|did not|never|won'?t|no longer) (?:really )?(?:want|need|ask|say|tell)\w*"
    r"(?: you)? (?:to|for|an?|any|the volume))\b(?! (?:let me |to )?forget|.*\bso \w|.*[,;] (?:take|remove|cross|delete|cancel))"
    r"|\b(?:never ?mind|actually,? (?:no|don'?t)|just kidding)$",
    re.IGNORECASE,
)
_ABOUT = re.compile(
    r"^(?:how\b(?! about)|why\b|who\b|.*, (?:when|what|how|why|should) (?:should|do|does|can|i)\b|draft|compose|write (?:me )?an? (?!reminder to)|explain|describe|translate|define|(?:is|are|was|were|did|has) (?:an?|it|there|my|the|you|i)\b|should i|(?:tell|show|teach) me (?:how|about|why)"
    r"|what(?:'s| is| are) (?:an?|the (?:best|difference|point|command|shortcut))\b|what (?:happens|would|if|does)"
    r"|when (?:should|did|was|were)|do(?:es)? (?:you|it|the|an?)\b|are you able|if i\b"
    r"|i (?:already|once) \w+|i (?:just )?(?:set|started|added|opened|turned)\b|(?:set|make|create) (?:timers|alarms|reminders)$|(?:he|she|they) (?:said|told|asked))",
    re.IGNORECASE,
)
# Speech to text puts a full stop or a comma where the speaker paused, and has spellings of its own.
_MENDED = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"(?<=\w\w)\.+ (To|And|At|In|On|For|From|That|About|Tomorrow|Today|Tonight)\b",
            lambda match: f" {match[1].lower()}",
        ),
        (r"(?i)^(open|add|set|remove|convert|calculate|remind me),", lambda match: match[1]),
        (r"(?<=\d),(?= (?:plus|minus|times|divided|multiplied)\b)", lambda _: ""),
        (r"(?<![\d-])(\d)-(?=\d/\d )", lambda match: f"{match[1]} "),
        (r"(?i)\b(\d\d?)-(0\d|1[3-9]|[2-5]\d)(?= ?[ap]\.?m\b)", lambda match: f"{match[1]}:{match[2]}"),
    )
]
_THEN_AN_ORDER = r"\b(?:add|put) (?:it|them|some|if)\b|\b(?:please|not,?) (?:add|put)\b"


def plain(text: str) -> str:
    """Gives the text straight quotes and single spaces, and takes out the marks that spoken pauses leave."""
    text = " ".join(text.translate(str.maketrans("\u2018’“”", "''\"\"")).split())
    for pattern, replacement in _MENDED:
        text = pattern.sub(replacement, text)
    return text


def without_courtesy(text: str) -> str:
    """Takes words such as "could you" and "please" off both ends of a request."""
    return _COURTESY.sub("", text)


def is_negated(text: str) -> bool:
    """Whether the sentence says not to do something, or takes itself back."""
    return bool(_NEGATED.search(without_courtesy(text)))


def is_about_a_command(text: str) -> bool:
    """Whether the sentence only talks of a command, as "how do I set a timer?" does."""
    text = without_courtesy(text)
    return bool(_ABOUT.match(text)) and not (find(r"^(?:is|are|do)\b", text) and find(_THEN_AN_ORDER, text))


def asks_whether_done(text: str) -> bool:
    """Whether the sentence only asks what was done: "did I add milk?", but not "is it on? If not, add it"."""
    asks = find(
        r"^(?:(?:did|do|have) i|is (?:there|my)|(?:is|are) .* on (?:my|the)|check (?:if|whether))\b",
        without_courtesy(text),
    )
    return bool(asks) and not find(_THEN_AN_ORDER, text)


def find(pattern: str, text: str) -> re.Match[str] | None:
    """Searches the text for the pattern, in any letter case."""
    return re.search(pattern, text, re.IGNORECASE)


def remove(pattern: str, text: str) -> str:
    """Takes every match of the pattern out of the text, in any letter case."""
    return " ".join(re.sub(pattern, " ", text, flags=re.IGNORECASE).split())


def cut(match: re.Match[str]) -> str:
    """Returns the searched text without what matched."""
    rest = f"{match.string[: match.start()]} {match.string[match.end() :]}"
    return " ".join(rest.split()).removeprefix(". ")


def only_uses(text: str, vocabulary: str) -> bool:
    """Whether nothing is left in `text` that a command would ignore."""
    return set(re.findall(r"\w+", text.lower())) <= set(vocabulary.split())
