"""Reading an English entry by its words alone. It finds only what is said outright, and no patterns."""

import re
from typing import Literal

import msgspec

from assistant.base.text import one_line
from assistant.core.search.words import sentences_of
from assistant.features.journal.reading import Behavior, Finding, Need, Reading

MOST_SENTENCES, LONGEST_QUOTE = 300, 300
WHEN_NAMED = 0.85
BY_WORDS = 0.6  # a word list's confidence: a word can have another sense
DOMAINS = {
    "work": r"work(?:ed|ing|day)?(?! out)|job|boss|manager|colleagues?|coworkers?|office|meetings?|deadlines?"
    r"|projects?|clients?|presentation|demo|interview|promotion|release|team|career",
    "sleep": r"sleep(?:ing|less)?|slept|asleep|nap(?:ped)?|insomnia|awake|bedtime",
    "health": r"doctor|dentist|sick|ill|headaches?|migraine|pain|injur\w+|medication|therapy|therapist|fever"
    r"|hospital|flu|gym|workout|running|yoga|exercise|diet",
    "family": r"family|mum|mom|dad|mother|father|parents|sister|brother|son|daughter|kids|children|baby|grand\w+",
    "relationships": r"friends?|partner|wife|husband|girlfriend|boyfriend|marriage|break-?up|neighbou?rs?",
    "money": r"money|rent|bills?|salary|budget|savings|debt|mortgage|loan|tax(?:es)?|afford|expensive",
    "home": r"apartment|landlord|chores|laundry|cleaning|garden|renovation|the move|moving house|housework",
    "learning": r"stud(?:y|ied|ying)|exams?|lectures?|homework|thesis|lessons?|learn(?:ed|t|ing)|university",
    "leisure": r"film|movie|concert|novel|guitar|piano|painting|holiday|vacation|trip|hik(?:e|ed|ing)|hobby",
}
Valence = Literal["positive", "negative", "neutral"]
BEHAVIORS: dict[tuple[str, Valence], str] = {
    (
        "exercise",
        "positive",
    ): r"(?:went|go|out) (?:for an? (?:\w+ )?(?:run|swim|ride)|running|swimming|cycling"
    r"|to (?:the gym|yoga))|worked out|exercised|did yoga|ran \d|swam|cycled",
    (
        "walking",
        "positive",
    ): r"(?:went for|took|had) an? (?:\w+ )?walk|walked (?:to|home|along|around|for|by|in)",
    ("meditating", "positive"): r"meditated",
    (
        "seeing people",
        "positive",
    ): r"(?:dinner|lunch|coffee|drinks|caught up|hung out) with|called (?:my )?m[ou]m",
    ("an early night", "positive"): r"(?:went to bed|in bed) early|early night",
    ("staying up late", "negative"): r"stayed up|up (?:until|till) [1-4]|went to bed (?:too )?late",
    ("working late", "negative"): r"worked (?:late|until|till|all (?:night|weekend|evening))|overtime",
    (
        "putting things off",
        "negative",
    ): r"procrastinat\w+|(?:put|putting) (?:\w+ ){0,3}off(?= (?:again|the|until)|\W*$)",
    ("scrolling", "negative"): r"doom-?scroll\w*|scroll(?:ed|ing)",
    ("skipping meals", "negative"): r"skipped (?:breakfast|lunch|dinner)|forgot to eat",
    ("arguing", "negative"): r"argued|(?:had an argument|had a fight)|snapped at|yelled at",
    ("drinking", "neutral"): r"drank (?:too much|wine|beer)|hangover|hungover|glasses of wine|beers",
}
Status = Literal["activated", "unmet", "fulfilled", "unclear"]
NEEDS: dict[tuple[str, Status], str] = {
    ("rest", "unmet"): r"exhausted|drained|worn out|(?:so|very|really|am|m|was|felt|feel) tired|slept badly"
    r"|could(?:n't| not) sleep|barely slept",
    ("rest", "activated"): r"need (?:a break|(?:some |to )?(?:rest|sleep)|a holiday|time off)",
    ("rest", "fulfilled"): r"slept (?:really )?well|rested|recharged|refreshed",
    ("connection", "unmet"): r"lonely|left out|isolated|i miss",
    ("connection", "fulfilled"): r"felt (?:so )?(?:close|loved|supported|connected|understood)",
    ("recognition", "unmet"): r"unappreciated|taken for granted|no(?:body| one) (?:noticed|listened|thanked)",
    ("recognition", "fulfilled"): r"felt (?:appreciated|valued|seen|heard)|praised|thanked me",
    ("space", "activated"): r"need (?:some )?(?:space|time (?:alone|for myself|to myself))",
    ("calm", "unmet"): r"overwhelmed|stressed|too much going on",
}
# Emotions that the writer names. The classifier learnt from comments to others, and often misses these.
NAMED = {
    "nervousness": r"worried|anxious|nervous|stressed|on edge|uneasy",
    "fear": r"scared|terrified|frightened",
    "relief": r"relieved",
    "pride": r"proud",
    "joy": r"happy|cheerful|delighted",
    "excitement": r"excited|thrilled",
    "gratitude": r"grateful|thankful",
    "optimism": r"hopeful",
    "sadness": r"sad|lonely|miserable|heartbroken|unhappy",
    "disappointment": r"disappointed",
    "anger": r"angry|furious",
    "annoyance": r"annoyed|irritated|frustrated",
    "embarrassment": r"embarrassed|ashamed",
    "remorse": r"guilty",
}
_OF_THE_WRITER = r"(?:^|(?:i'm|i am|i was|i've been|i got|felt|(?<!they )(?<!you )feel|feeling|(?:made|makes|left) me) )(?:(?:so|very|really|still|quite|a bit|a little|more|and|\w+ and) ){0,3}"
# Beside these, no word counts as a glad one.
_LOSS = r"died|passed away|funeral|miscarriage|stillb\w+|grie(?:f|ving)|terminal (?:illness|cancer)|suicide|better off without me|kill myself|want to die|want to be here"
_BY_THE_WRITER = re.compile(
    r"^(?:(?:\w+ly|so|very|then|still|just|also|kept|been|felt|feeling|had) )*$|\b(?:i|we)\b(?!.*\b(?:he|she|they|who|that)\b)(?:\W+\w+){0,3}\W+$|^(?:i|we)\b.*\b(?:and|but) (?:\w+ )?$"
)
_DENIED = re.compile(
    r"(?:\b(?:not|no|never|without|less|if|should|will|wish|want|plan|must|need to)|n't|'ll)\b(?:\W+\w+){0,3}\W+$"
)
_PLANNED = re.compile(r"\btomorrow\b|\?$")


def _find(pattern: str, sentences: list[str], *, done: bool = False, own: bool = False) -> str:
    """The first sentence that has it. What is `done` is not denied or planned; what is `own` is not another's."""
    for sentence in sentences:
        plain = sentence.lower().replace("’", "'")
        if found := re.search(rf"\b(?:{pattern})\b", plain):
            before = plain[: found.start()][-200:]
            is_undone = done and (_DENIED.search(before[-60:]) or _PLANNED.search(plain))
            if not is_undone and (not own or _BY_THE_WRITER.search(before)):
                return sentence[:LONGEST_QUOTE]
    return ""


def names_loss(text: str) -> bool:
    return bool(_find(_LOSS, [text]))


def read_words(text: str) -> Reading:
    sentences = sentences_of(text)[:MOST_SENTENCES]
    opening = " ".join(sentences[: 2 if sentences and len(sentences[0]) < 40 else 1])
    return Reading(
        one_line(opening, 200),
        domains=[
            Finding(name, BY_WORDS, quote) for name, it in DOMAINS.items() if (quote := _find(it, sentences))
        ],
        emotions=[
            Finding(name, WHEN_NAMED, quote)
            for name, words in NAMED.items()
            if (
                quote := _find(
                    rf"{_OF_THE_WRITER}(?:{words})(?! (?:birthday|new year|hour|cake))", sentences, done=True
                )
            )
        ],
        behaviors=[
            Behavior(name, BY_WORDS, quote, valence)
            for (name, valence), pattern in BEHAVIORS.items()
            if (quote := _find(pattern, sentences, done=True, own=True))
        ],
        needs=[
            Need(name, BY_WORDS, quote, status)
            for (name, status), pattern in NEEDS.items()
            if (quote := _find(pattern, sentences, done=True, own=True))
        ],
    )


def read_all(texts: list[str]) -> list[object]:
    """For a worker."""
    return [msgspec.to_builtins(read_words(each)) for each in texts]
