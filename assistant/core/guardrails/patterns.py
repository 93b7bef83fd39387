"""Turns a rule into a regular expression, and refuses one that would do harm."""

import unicodedata
from functools import lru_cache

import regex

from assistant.base.errors import InvalidInput
from assistant.core.guardrails.rules import RuleKind

MAX_SPELLED_OUT = 10_000  # the compiler unrolls counted repeats
TRIAL_SECONDS = 0.25
TRIAL_LENGTH = 300
MOST_TRIAL_RUNS = 12
_MARK = r"*_`~\\\p{Cf}"  # Markdown's marks and invisible characters do not split a phrase
_END_OF_LINK = r"\]\([^)\s]{0,300}\)"
# The space between two words, which may come after a link, or before a quote's mark.
_GAP = rf"(?:{_END_OF_LINK})?(?:[\s\p{{Pd}}]|&nbsp;)[\s\p{{Pd}}>\[{_MARK}]*"
_SPELLINGS = {"ss": f"(?:s[{_MARK}]*s|ß)", " ": _GAP, "'": "['’‘]", '"': '["“”]', "&": "&(?:amp;)?"}
# A letter or digit of a script that puts spaces between its words.
_SPACED_LETTER = regex.compile(r"(?V1)[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]")
# With these, the text so far does not tell where a match could still begin.
_LOOKS_AHEAD = regex.compile(
    r"\\[BGKmMXg1-9]|\(\*|[*+?}]\+|\{[^}]*[a-z][^}]*<|\(\?(?![:<]|P<|[aimsu]+[:)])|\(\?<[=!].*(?:\$|\\[Zz])"
)
# A pattern's smallest part: an escape, a set, a counted repeat with its least count, or one character.
_TOKEN = regex.compile(r"(?s)\\.|\[\^?\]?(?:\\.|[^\]])*\]|\{\s*(\d+)[\s\d,]*\}|.")


def _either_form(letter: str) -> str:
    """Matches a letter whether its accent is a part of it or a character of its own."""
    apart = unicodedata.normalize("NFD", letter)
    return regex.escape(letter) if apart == letter else f"(?:{letter}|{apart})"


def _phrase(text: str) -> str:
    """Makes a pattern for the phrase as whole words, in any letter case and however it is marked up."""
    words = " ".join(unicodedata.normalize("NFC", text).split()).replace("ß", "ss")
    words = words.translate(str.maketrans("’‘“”", "''\"\""))
    words = regex.sub(r"(?<=\w)\p{Pd}(?=\w)", " ", words)
    letters = regex.findall(r"(?s)[sS]{2}|.", words)
    parts = [_SPELLINGS.get(letter.lower()) or _either_form(letter) for letter in letters]
    pattern = f"[{_MARK}]*".join(parts)
    if _SPACED_LETTER.match(words[0]):
        pattern = r"(?<![\p{L}\p{N}])" + pattern
    if _SPACED_LETTER.match(words[-1]):
        pattern += r"(?![\p{L}\p{N}\p{M}])"
    return f"(?i){pattern}"


@lru_cache(1024)
def compiled(kind: RuleKind, text: str) -> "regex.Pattern[str]":
    """Returns the regular expression for a rule's phrase or pattern."""
    return regex.compile(_phrase(text) if kind is RuleKind.PHRASE else text)


@lru_cache(1024)
def unfinished(kind: RuleKind, text: str) -> "regex.Pattern[str]":
    """Returns a pattern whose partial match is the first place where more text could change a match.

    It never matches whole, since it asks for a character after the end.
    """
    whole = compiled(kind, text)
    return regex.compile(rf"(?:{whole.pattern})\Z[\s\S]", whole.flags)


def needs_whole_text(kind: RuleKind, text: str) -> bool:
    """Whether the rule can be applied only once the text is complete."""
    return kind is RuleKind.REGEX and bool(_LOOKS_AHEAD.search(text))


def _spelled_out(text: str) -> int:
    """Estimates how long the pattern is once its counted repeats are written out."""
    sizes = [0]  # of the pattern so far, and of each group that is still open
    last = 1  # the size of what a repeat would apply to
    for token in _TOKEN.finditer(text):
        if token[1]:
            count = int(token[1])
            sizes[-1] += last * count
            last *= max(count, 1)
        elif token[0] == "(":
            sizes.append(0)
        elif token[0] == ")" and len(sizes) > 1:
            last = sizes.pop() + 1
            sizes[-1] += last
        else:
            last = 1
            sizes[-1] += last
    return sum(sizes)


def require_harmless(text: str, replacement: str = "") -> None:
    """Refuses a regular expression that is invalid, huge or slow, or that matches everywhere.

    One that passes may still be slow on some text, so each use has a time limit too.
    """
    if _spelled_out(text) > MAX_SPELLED_OUT:
        raise InvalidInput(
            f"This pattern's counted repeats come to more than {MAX_SPELLED_OUT:,} characters."
        )
    try:
        pattern = compiled(RuleKind.REGEX, text)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as cause:
        raise InvalidInput(f"This is not a valid regular expression: {cause}.") from None
    if regex.fullmatch(r"/.+/[gims]+", text):
        raise InvalidInput("Write the pattern without slashes, and with (?i) in front to ignore case.")
    _require_valid_replacement(text, replacement)
    _require_passing_trials(pattern, text)


def _require_valid_replacement(text: str, replacement: str) -> None:
    try:
        # The empty alternative always matches, so that the replacement is expanded.
        regex.sub(f"|{text}", replacement, "", timeout=TRIAL_SECONDS)
    except (regex.error, IndexError) as cause:
        raise InvalidInput(
            rf"The replacement is not valid: {cause}. \1 is the first group, and \\ a backslash."
        ) from None


def _require_passing_trials(pattern: "regex.Pattern[str]", text: str) -> None:
    """Tries the pattern on long runs of its own characters, on which a slow one backtracks without end."""
    own_characters = [character for character in text if character.isalnum()]
    repeated = ["a", "a ", "1", *own_characters][:MOST_TRIAL_RUNS]
    runs = [f"{piece * TRIAL_LENGTH}!" for piece in dict.fromkeys(repeated)]
    try:
        for trial in ("", "A word, and 1 more.", *runs):
            match = pattern.search(trial, timeout=TRIAL_SECONDS)
            if match and not match[0]:
                raise InvalidInput("This pattern matches empty text, so it would match everywhere.")
    except (TimeoutError, MemoryError):
        raise InvalidInput(
            "This pattern takes too long on repeated characters. Avoid a repeat inside a repeat, as in (a+)+."
        ) from None
