"""Reading changes to lists out of a sentence."""

import re
from dataclasses import replace
from datetime import datetime

from assistant.core.commands.command import Arguments, Command, Question, Reading
from assistant.core.commands.wording import cut, find, only_uses, remove, without_courtesy

_ADD = r"add|put|include|place|stick|write(?: down)?|(?:jot|note|mark) down|append|insert|throw|pop|tack|buy"
_REMOVE = r"remove|delete|erase|take(?! (?:a )?note\b)(?: away| off| out)?|(?:cross|scratch|strike|tick|check)(?: off| out)?|nix|drop|get rid off?|clear(?: out)?|empty|wipe|blank(?: out)?|nuke"
_VERB = re.compile(rf"\b(?:(?P<remove>{_REMOVE})|{_ADD})\b", re.IGNORECASE)
_LIST = re.compile(
    r"(?:\b(?:off of|out of|off|from|onto|on to|on|to|into|in|for) )?"
    r"(?:\b(?:my|the|our|a) (?:(?:entire|whole|current|new) )?(?P<name>(?:(?!my |the |to (?!do|buy)|on |off |from )[\w'-]+ ){0,3}?)list\b"
    r"|\b(?:(?:my|the|our) )?(?P<usual>to[ -]?do|shopping|grocery|task) list\b|\b(?:my|the) (?P<bare>to[ -]?dos?|tasks|groceries)$|\blist$)"
    r"(?: (?:of|for) (?P<of>\w+(?: (?:that )?(?:i (?:have|need) )?to \w+)?)| called (?P<called>[\w-]+))?",
    re.IGNORECASE,
)
_ASIDE = r",? \b(?:if (?:it|they|not|i)\b|as well\b|too$|(?:be)?cause\b|since\b|as i\b|i'm out\b|i just\b|next time\b|for me\b).*"
_EVERYTHING = "all everything every item items thing things task tasks of the entire whole out off on completely my it that is"


def _list_name(match: re.Match[str] | None, text: str) -> str:
    """The list that a match of `_LIST` names or, with no match, that the text hints at."""
    if match is None:
        if find(r"\b(?:buy|store|shopping|groceries|out of)\b", text):
            return "shopping"
        return "to-do" if find(r"\bto do\b|\btasks?\b", text) else ""
    name = (
        (match["called"] or match["name"] or match["usual"] or match["bare"] or match["of"] or "")
        .strip()
        .lower()
    )
    if find(r"shop|grocer|buy", name):
        return "shopping"
    return "to-do" if find(r"^to[ -]?dos?$|^tasks?\b|^things|agenda| to \w+$", name) else name


def _items(text: str, list_name: str) -> list[str]:
    """The items in a text. A task may hold an "and", so that splits only groceries, or beside commas."""
    text = remove(
        r"^(?:[\s,:]|(?:please|i need|that|on it|and)\b)+|(?:[\s,]|\b(?:please|off|out|on it|to it|from it|and|added|removed|put|as)\b)+$",
        text,
    )
    text = re.sub(r"(?<=[a-z]{3})\. (?=[A-Z])", ", ", text)  # spoken with pauses
    parts = re.split(r",? and |,(?!\d) ?" if list_name == "shopping" or ", " in text else r",(?!\d)", text)
    parts = [remove(r"^some ", each).strip(' "') for each in parts]
    return [
        each
        for each in parts
        if not only_uses(each, "it them that this something a an item the new thing please")
    ]


def _change(text: str, now: datetime) -> Reading | None:
    """Reads one or two additions to lists, or removals from them."""
    text = without_courtesy(text)
    lists = list(_LIST.finditer(text))
    if (
        len(lists) == 2
        and (joint := find(r"^,? and ", text[lists[0].end() :]))
        and (verb := _VERB.match(text))
    ):
        later = text[lists[0].end() + joint.end() :]
        one = _change(text[: lists[0].end()], now)
        other = _change(later if _VERB.match(later) else f"{verb[0]} {later}", now)
        if one and other and not one.missing and not other.missing:
            return replace(one, then=(other,))
    if swap := find(r"^(?:replace|swap) (.+?) (?:with|for) (.+)", text):
        return _change(f"remove {swap[1]} and add {swap[2]}", now)
    mention = lists[-1] if lists else None
    name = _list_name(mention, text)
    rest = cut(mention) if mention else text
    if (aside := find(_ASIDE, rest)) and _VERB.search(rest[: aside.start()]):
        rest = cut(aside)
    verbs = list(_VERB.finditer(rest))
    # Only a verb after "and", and of the other kind, begins a second change: "take out the bins" is an item.
    second = next(
        (
            each
            for each in verbs[1:]
            if find(r"\b(?:and|then) $", rest[: each.start()])
            and bool(each["remove"]) != bool(verbs[0]["remove"])
        ),
        None,
    )
    if not verbs or (
        find(r"\b(?:need|want)s? \w+", rest[: verbs[0].start()]) and not rest[verbs[0].end() :].strip()
    ):
        return _without_verb(rest, name)
    first = _one_change(
        verbs[0], rest[verbs[0].end() : second.start() if second else None], rest[: verbs[0].start()], name
    )
    then = _one_change(second, rest[second.end() :], "", name) if second else None
    # A list with another name may be one in the user's code.
    sure = bool(
        mention
        and verbs[0].start() == 0
        and not first.missing
        and (name in ("to-do", "shopping") or find(r"\bmy\b", mention[0]))
        and mention.end() == len(text)
    )
    return replace(
        first,
        sure=sure and not find(r"remind|play|song|contact", name),
        then=(then,) if then and not then.missing else (),
    )


def _one_change(verb: re.Match[str], after: str, before: str, name: str) -> Reading:
    """Reads one addition or removal from its verb and the words on both sides of that."""
    args: Arguments = {"list_name": name} if name else {}
    clears = find(r"^(?:clear|empty|wipe|blank|nuke|delete|erase)", verb[0]) or find(
        r"\b(?:all|everything|every)\b", after
    )
    if verb["remove"] and clears and only_uses(after, _EVERYTHING):
        return Reading("remove_from_list", args | {"all": True}, missing="" if name else "list")
    # "I am out of rice, so add it"
    earlier = find(
        r"\b(?:out of|low on|need(?: more)?|is|are|have|finished|did|got|bought) (?!to\b|you\b)(.+?)(?:,| so\b| and\b| already\b| if\b|$)",
        before,
    )
    items = _items(after, name) or (_items(earlier[1], name) if earlier else [])
    tool = "remove_from_list" if verb["remove"] else "add_to_list"
    if items:
        return Reading(tool, args | {"items": items})
    return Reading(tool, args, missing="remove" if verb["remove"] else "add")


def _without_verb(rest: str, name: str) -> Reading | None:
    """Reads a change that has no verb of its own, as in "laundry needs to go on my list"."""
    if not find(
        r"^(?:read|say|repeat|recite|tell|show|give|remind|go )|\b(?:need|want|like|should\w*|sure|goes|go|has to|finished|done|out of|please)|^\w+(?: \w+)?$",
        rest,
    ):
        return Reading("add_to_list", missing="add", for_model=True)
    if find(r"^(?:read|say|repeat|recite|tell|show|give|remind me of|go (?:over|through))\b", rest):
        return Reading("show_list", {"list_name": name} if name else {})
    removes = find(
        r"\b(?:removed|deleted|taken|off|not|\w+n't|dont|no longer|finished|done|cleared|empty|emptied)\b",
        rest,
    )
    found = find(
        r"(?:\b(?:need|want|have|like|sure(?: that)?|finished|done with|out of) (?!to\b|you\b)|^)(?!i\b|you\b)(.+?)(?: (?:added|put|removed|taken|deleted|needs|should(?:n'?t)?|is|are|goes|has to|any ?more)\b|,|$)",
        rest,
    )
    tool = "remove_from_list" if removes else "add_to_list"
    args = {"list_name": name} if name else {}
    items = _items(found[1], name) if found else []
    clear = (
        items
        and len(items[0].split()) <= 5
        and not find(r"\b(?:added|removed)\b.*\b(?:added|removed)\b", rest)
    )
    if clear:
        return Reading(tool, args | {"items": items})
    return Reading(tool, args, missing="remove" if removes else "add")


def _question(text: str, tool: str) -> Question:
    """A question whose answer is the items for this tool."""

    def read(answer: str, now: datetime, known: Arguments) -> Reading | None:
        items = _items(answer, known.get("list_name", ""))
        return Reading(tool, known | {"items": items}) if items else None

    return Question(text, read)


def _which_list(answer: str, now: datetime, known: Arguments) -> Reading | None:
    name = remove(r"^(?:my|the) | (?:list|one)$", answer)
    return Reading("remove_from_list", known | {"list_name": name}) if 0 < len(name.split()) <= 3 else None


def _show(text: str, now: datetime) -> Reading | None:
    if find(r"^(?:make|create|write|generate|suggest|give me an?|draft)\b(?! sure)", without_courtesy(text)):
        return None
    # "Is rice on the list? If not, add it" begins like a request to show it.
    if find(
        rf"(?:^|, |\b(?:please|so|not|you|then) )(?!check (?!off))(?:{_ADD}|{_REMOVE})\b(?<!buy)(?! a look)",
        without_courtesy(text),
    ):
        return _change(text, now)
    name = _list_name(_LIST.search(without_courtesy(text)), text)
    return Reading("show_list", {"list_name": name} if name else {}, sure=True)


COMMANDS = (
    Command(
        "change_list",
        ("add_to_list", "remove_from_list"),
        _change,
        (
            "add milk to my shopping list",
            "put laundry on my to-do list",
            "take eggs off the list",
            "clear my list",
            "remove rice from my list",
        ),
        questions={
            "list": Question("Which list?", _which_list),
            "add": _question("What should I add?", "add_to_list"),
            "remove": _question("What should I remove?", "remove_from_list"),
        },
        opening=r"^(?:add|put|remove|take|delete|clear)\b.*\blist$",
        changes=True,
        checked_by="show_list",
        needs=r"list|to-? ?do|task|shop|grocer|buy|agenda|chore",
    ),
    Command(
        "show_list",
        ("show_list",),
        _show,
        ("what's on my shopping list", "show my to-do list", "what is on my list"),
        opening=r"^(?:(?:show|open|read)(?: me)? |what(?:'s| is) on )?(?:my (?:lists?|to-?dos)|(?:my |the )?(?:to[ -]?(?:do|buy)|shopping|grocery) list)$",
        needs=r"list|to-? ?do|task|shop|grocer|buy|store|agenda|chore|\bplan|accomplish|\bdone\b",
    ),
)
