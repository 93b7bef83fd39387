"""Reads requests to add to a list, to take off it, to tick items off, or to clear it."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span
from assistant.features.reminders.list_names import SHOPPING, TO_DO
from assistant.features.reminders.reading import LIST_WORDINGS
from assistant.features.reminders.reading.item_changes import (
    last_list,
    read_item_change,
    take_items_referred_to,
)
from assistant.features.reminders.reading.items import cuts_of, day_in, item_within
from assistant.features.reminders.reading.list_mentions import LONGEST_NAME, Mention, mentions_in

LONGEST_BARE_ITEM = 5  # in words, where neither a list is named nor the verb comes first
_NOT_OUR_LISTS = (
    "reminder",
    "reminders",
    "play",
    "contact",
    "contacts",
    "song",
    "songs",
    "mailing",
    "linked",
)


class _Clause(NamedTuple):
    """One change: its tokens, and its verb and its list, which it may share with the clause beside it."""

    within: range
    verb: Span | None
    mention: Mention | None


def read_list_change(sentence: Sentence) -> Reading | None:
    words = Words(sentence, LIST_WORDINGS)
    if noted := _read_noted(words):
        return noted
    mentions = mentions_in(words)
    if any(set(mention.name.split()) & set(_NOT_OUR_LISTS) for mention in mentions):
        return None
    names_a_reminder = not mentions and any(words.word(at) in ("reminder", "alarm") for at in words.all)
    if names_a_reminder or _only_asks(words):
        return None
    if edit := read_item_change(Words(sentence, LIST_WORDINGS), mentions):
        return edit
    for mention in mentions:
        words.use(mention.positions)
    clauses = _clauses(words, mentions)
    readings = [_read_clause(words, clause) for clause in clauses]
    if readings[0] is None:
        is_ours = any(mention.is_owned for mention in mentions)
        return Reading("add_to_list", missing="add", for_model=True) if is_ours else None
    first, *more = (reading for reading in readings if reading)
    if all(reading.is_complete for reading in more):
        first = replace(first, then=(*first.then, *more))
    else:
        first = replace(
            first, sure=False, doubt=first.doubt or ("" if first.missing else "Do you mean only this?")
        )
    reading = words.settle(first)
    return reading if mentions or reading.sure else None


def read_items_for(tool: str, answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "What should I add?"."""
    words = Words(answer, LIST_WORDINGS)
    run = words.trimmed(words.all, "before_an_item", "after_an_item")
    reading = _with_items(words, run, tool, known)
    return None if reading.missing else reading


def read_which_list(answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "Which list?"."""
    name = name_in(answer)
    tool = "remove_from_list" if known.get("all") else "add_to_list"
    return Reading(tool, known | {"list_name": name}) if name else None


def name_in(answer: Sentence) -> str:
    words = Words(answer, LIST_WORDINGS)
    name = words.trimmed(words.all, "around_a_name", "around_a_name")
    return words.text(name) if 0 < len(name) <= LONGEST_BARE_ITEM else ""


def _only_asks(words: Words) -> bool:
    """As does "what did I put on my list?", but not "is rice on it? If not, add it"."""
    verb = words.find("verb")
    before = range(words.all.start, verb.start if verb else words.all.stop)
    asks = words.is_among(before.start, "question_words") or "what" in map(words.word, before)
    asks = asks or any(words.word(at) in ("if", "whether") for at in before[:4])
    return asks and not (verb and words.ending("clause_start", before))


def _read_noted(words: Words) -> Reading | None:
    """As in "todo: call the bank". All that follows is one task."""
    opening = words.starting("to_do_colon", words.all)
    if opening is None:
        return None
    run = words.trimmed(range(opening.end, words.all.stop))
    has_colon = words.word(opening.end - 1) in (
        ":",
        ",",
    )  # without it, "todo app in react" needs the classifier
    if not has_colon and (not run or words.starting("list", run)):
        return None
    args = {"list_name": opening.value}
    if opening.value == SHOPPING or not run:
        return replace(_with_items(words, run, "add_to_list", args), sure=True)
    run, due = _without_day(words, run)
    return Reading("add_to_list", args | {"items": [words.text(run)]} | due, sure=has_colon)


def _clauses(words: Words, mentions: list[Mention]) -> list[_Clause]:
    starts = [words.all.start, *(at for at in words.all if _begins_a_clause(words, at, mentions))]
    clauses: list[_Clause] = []
    for start, stop in pairwise([*starts, words.all.stop]):
        within = range(start, stop)
        own = [mention for mention in mentions if mention.positions.start in within]
        verb = words.find("verb", within) or (clauses[-1].verb if clauses else None)
        earlier = [mention for mention in mentions if mention.positions.start < start]
        nearest = own or earlier or mentions[:1]
        clauses.append(_Clause(within, verb, nearest[-1] if nearest else None))
    return clauses


def _begins_a_clause(words: Words, position: int, mentions: list[Mention]) -> bool:
    """An "and" does so after a list's name, or before a verb of another kind."""
    if words.word(position) != "and":
        return False
    earlier_verb = words.find("verb", range(words.all.start, position))
    rest = words.trimmed(range(position + 1, words.all.stop), "please_then")
    verb = words.starting("verb", rest) or words.ending("verb", rest)
    if earlier_verb is None:
        return False
    follows_a_list = any(position - mention.positions.stop in (0, 1) for mention in mentions)
    if follows_a_list:
        return bool(verb) or any(mention.positions.start > position for mention in mentions)
    is_of_tasks = any(mention.name == TO_DO for mention in mentions) and earlier_verb.value == "add"
    return verb is not None and verb.value != earlier_verb.value and not is_of_tasks


def _read_clause(words: Words, clause: _Clause) -> Reading | None:
    _use_asides(words, clause)
    verb = clause.verb or words.find("having", clause.within)
    earlier_list = last_list(words.sentence)
    is_follow_up = earlier_list is not None and clause.mention is None
    action = _take_action(words, clause, verb, is_follow_up=is_follow_up)
    if action not in ("add", "remove", "clear", "tick"):
        return None
    needs_no_list = _says_off(words) if action == "tick" else words.find("completed_items") is not None
    if clause.mention is None and not is_follow_up and not (clause.verb and needs_no_list):
        return None
    name = clause.mention.name if clause.mention else ""
    if action == "add":  # what is taken off is looked for on every list
        name = name or earlier_list or ""
    is_sure = _is_plain(words, verb, clause)
    reading = _change(words, clause, action, {"list_name": name} if name else {}, verb)
    return reading and replace(reading, sure=is_sure and not reading.for_model)


def _take_action(words: Words, clause: _Clause, verb: Span | None, *, is_follow_up: bool) -> str:
    if verb is None:
        return "add" if is_follow_up and _says_too(words) else ""
    words.use(verb.positions)
    if verb.value != "mark":
        return "add" if verb.value == "ensure" else str(verb.value)
    runs = words.runs(clause.within)
    state = words.ending("as_done", runs[-1]) if runs else None
    words.use(state.positions if state else ())
    is_off = clause.mention is not None and words.word(clause.mention.positions.start) == "off"
    return "tick" if is_off or (state and state.value == "done") else ""


def _use_asides(words: Words, clause: _Clause) -> None:
    """A remark after the request runs to its end. One before the verb may hold the item."""
    if clause.mention is None:
        return
    for aside in words.spans("aside", clause.within):
        is_before_the_verb = clause.verb is not None and clause.verb.start > aside.start
        is_the_item = aside.start < min(clause.mention.positions.stop, (clause.verb or aside).end + 1)
        if not (is_before_the_verb or is_the_item):
            words.use_remark(range(aside.start, clause.within.stop))


def _says_too(words: Words) -> bool:
    """An opening "and" or "also" has been passed over as courtesy."""
    return words.find("too") is not None or words.sentence.text.lower().startswith(("also ", "and "))


def _says_off(words: Words) -> bool:
    """With no list named, "cross" and "mark" are about one only with such a word."""
    return any(words.word(at) in ("off", "done", "completed", "complete") for at in words.all)


def _is_plain(words: Words, verb: Span | None, clause: _Clause) -> bool:
    """Whether it begins with a plain verb, and the list is the user's. With no verb, it is "eggs too"."""
    if verb is None:
        return len(words.all) <= LONGEST_BARE_ITEM
    if clause.verb is None and clause.mention is None:  # "the second one is done"
        return verb.value == "tick" and words.find("place") is not None
    if (
        clause.verb is None
        or verb.value == "ensure"
        or not words.has_only("small", range(words.all.start, verb.start))
    ):
        return False
    mention = clause.mention
    if mention is None:
        return True
    is_last = words.has_only("small", range(mention.positions.stop, words.all.stop))
    return mention.is_owned and (is_last or _has_lead(words, mention))


def _change(words: Words, clause: _Clause, action: str, args: Arguments, verb: Span | None) -> Reading | None:
    within = clause.within
    if action != "add" and (whole := _whole_list(words, clause, action, args)):
        return whole
    if action == "tick":
        args = args | {"done": True}
    tool = "add_to_list" if action == "add" else "remove_from_list"
    if action != "add" and (ids := take_items_referred_to(words, within)):
        return Reading(
            tool, {name: value for name, value in args.items() if name != "list_name"} | {"ids": ids}
        )
    if (
        action != "add" and words.find("place", within) and not clause.mention
    ):  # the last result has no such one
        return Reading(tool, args, missing="remove")
    if action == "add" and clause.mention:
        args = args | _take_day_after(words, range(clause.mention.positions.stop, within.stop))
    run = _item_run(words, within, verb)
    whole_run = run
    if action == "add" and clause.mention is None and (elsewhere := _with_a_bare_list(words, run, args)):
        words.use(whole_run)
        return elsewhere
    if action == "add" and args.get("list_name", TO_DO) == TO_DO and "due" not in args:
        run, due = _without_day(words, run)
        args = args | due
    reading = _with_items(words, run, tool, args)
    words.use(whole_run)
    if action == "add" and "list_name" not in args and clause.mention is None and reading.is_complete:
        return replace(reading, missing="list")
    return reading


def _with_a_bare_list(words: Words, run: range, args: Arguments) -> Reading | None:
    """In "add rope to camping", the last words may name a list, and surely do if that was the last one."""
    into = next((at for at in reversed(run[1:-1]) if words.word(at) in ("to", "onto")), None)
    if into is None or run.stop - into > LONGEST_NAME + 1:
        return None
    name = words.text(words.trimmed(range(into + 1, run.stop), "around_a_name")).lower()
    there = _with_items(words, range(run.start, into), "add_to_list", {"list_name": name})
    if name == args.get("list_name") or not there.is_complete:
        return there
    here = Reading("add_to_list", args | {"items": [words.text(run)]})
    first, other = (here, there) if args.get("list_name") == TO_DO else (there, here)
    return replace(first, doubt="Which do you mean?", others=(other,))


def _whole_list(words: Words, clause: _Clause, action: str, args: Arguments) -> Reading | None:
    """As in "clear my list", "remove the completed items" and "delete my packing list"."""
    within = clause.within
    completed = words.find("completed", within) if action != "tick" else None
    rest = [run for run in words.runs(within) if not words.has_only("around_everything", run)]
    if completed and all(words.has_only("around_completed", run) for run in rest):
        words.use(within)
        return Reading("remove_from_list", args | {"completed": True})
    mention = clause.mention
    is_the_object = mention is not None and not _has_lead(words, mention)
    says_all = bool(words.find("everything", within)) and any(
        words.word(at) in ("all", "everything", "every") for at in within
    )
    if rest or not (says_all or (mention and (action == "clear" or is_the_object))):
        return None
    words.use(within)
    args = args | {"all": True}
    if action == "tick":
        args["done"] = True
    elif (
        action == "remove"
        and is_the_object
        and not says_all
        and args.get("list_name") not in (None, TO_DO, SHOPPING)
    ):
        args["delete_list"] = True
    return Reading("remove_from_list", args, missing="" if "list_name" in args else "list")


def _has_lead(words: Words, mention: Mention) -> bool:
    return words.word(mention.positions.start) in (
        "from",
        "off",
        "on",
        "onto",
        "in",
        "into",
        "of",
        "out",
        "to",
    )


def _item_run(words: Words, within: range, verb: Span | None) -> range:
    """The words right after the verb. If those name nothing, it is the tagger's choice among the others."""
    runs = [run for run in words.runs(within) if not words.has_only("small", run)]
    after_verb = [run for run in runs if verb and run.start >= verb.end]
    if after_verb and (len(after_verb) == len(runs) or words.word(after_verb[0].start - 1) != ","):
        run = after_verb[0]
        item = words.trimmed(run, "before_an_item", "after_an_item")
        if verb and words.word(verb.start) in ("need", "want", "needs", "have", "make", "out", "done"):
            item = words.trimmed(item, "small", "small")
        words.use(at for at in run if at not in item)
        return item
    items = [item_within(words, words.trimmed(run, "small", "small")) for run in runs]
    return max(items, key=lambda run: words.sentence.chance("what", run) or 0, default=range(0))


def _with_items(words: Words, run: range, tool: str, args: Arguments) -> Reading:
    has_an_exception = words.starting("all_but", run) is not None
    if has_an_exception or words.find("pointing_elsewhere", run):
        return Reading(tool, for_model=True)
    cuts = cuts_of(words, run, args.get("list_name", ""))
    first, *others = (Reading(tool, args | {"items": items}) for items in cuts.ways)
    if not first.args["items"]:
        return Reading(tool, args, missing="add" if tool == "add_to_list" else "remove")
    is_dangling = words.is_among(run[-1], "dangling_words") and len(run) > 1
    leaves_some_out = any(words.word(at) in ("but", "except") for at in run[1:])
    if is_dangling or leaves_some_out or words.ending("to_both", run):
        return replace(first, doubt="Do you mean this?", others=tuple(others))
    if cuts.has_a_remark or (others and tool == "add_to_list"):  # on removing, the tool looks for both
        return replace(first, doubt="Which items do you mean?", others=tuple(others))
    return others[0] if others else first


def _take_day_after(words: Words, within: range) -> Arguments:
    """As in "add it to my to-do list for Friday"."""
    for phrase in words.phrases("phrase", within)[:1]:
        lead = range(within.start, phrase.start)
        if (day := day_in(words, phrase)) and words.has_only("before_a_day", lead):
            words.use(range(within.start, phrase.end))
            return {"due": day}
    return {}


def _without_day(words: Words, run: range) -> tuple[range, Arguments]:
    """A task may end in its day, as in "pay the rent by Friday". In "buy tickets for Friday", it does not."""
    for phrase in words.times.phrases("phrase", run)[-1:]:
        is_led = words.word(phrase.start) in ("by", "on", "tomorrow", "today", "next", "this")
        before = words.word(phrase.start - 1)
        is_tied = before in ("to", "about", "of", "the", "is", "for")
        is_its_end = phrase.end == run.stop and phrase.start > run.start and not is_tied
        if is_its_end and (is_led or before == "due") and (day := day_in(words, phrase)):
            may_be_its_own = (
                words.word(phrase.start) == "on" and before != "due"
            )  # "ask what happened on Monday"
            shortened = words.trimmed(range(run.start, phrase.start), last="due")
            return run if may_be_its_own else shortened, {"due": day}
    return run, {}
