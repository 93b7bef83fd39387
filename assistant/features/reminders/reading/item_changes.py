"""Reads a request to reword an item of a list, to give it a day, to move it, or to reopen it."""

from dataclasses import replace

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span
from assistant.features.reminders.list_names import TO_DO
from assistant.features.reminders.reading.items import day_in
from assistant.features.reminders.reading.list_mentions import Mention
from assistant.features.reminders.reading.targets import referred_to


def last_list(sentence: Sentence) -> str | None:
    """The list that the last result was about. It is empty if that named none, and None if it was no list."""
    last = sentence.last
    if last is None or last.kind != "item":
        return None
    default = TO_DO if last.tool == "add_to_list" and last.args else ""
    return str(last.args.get("move_to") or last.args.get("list_name") or default)


def take_items_referred_to(words: Words, within: range) -> list[int]:
    """The ids that "it" or "the second one" stands for, if those are all the words that name an item."""
    last = words.sentence.last
    span = words.find("place", within) or words.find("pronoun", within)
    if last is None or last.kind != "item" or span is None:
        return []
    others = (range(within.start, span.start), range(span.end, within.stop))
    if not all(words.has_only("small", run) for run in others):
        return []
    ids = list(referred_to(last, span.value))
    words.use(span.positions if ids else ())
    return ids


def read_item_change(words: Words, mentions: list[Mention]) -> Reading | None:
    for mention in mentions:
        words.use(mention.positions)
    opening = words.trimmed(words.all, "small")
    verb = words.starting("no_day", opening) or words.starting("verb", opening)
    if verb is None:
        return None
    is_no_day = words.starting("no_day", opening) is not None
    words.use(verb.positions)
    is_put_elsewhere = verb.value == "add" and words.word(words.all.stop - 1) == "instead"
    moves = verb.value == "move" or (is_put_elsewhere and words.find("pronoun") is not None)
    target = mentions[-1] if mentions and moves and _is_a_destination(words, mentions[-1]) else None
    if target and is_put_elsewhere:
        words.use(words.all[-1:])
    source = next((mention for mention in mentions if mention is not target), None)
    change = {"due": "none"} if is_no_day else _take_change(words, verb, target)
    if change is None:
        return None
    is_about_a_list = mentions or last_list(words.sentence) is not None
    is_plain = verb.value == "reopen" or any(words.word(at) == "due" for at in words.all) or "done" in change
    if not (is_about_a_list or is_plain):
        return None
    args = _take_item(words, source)
    if args is None:
        return None
    if verb.value == "replace" and "item" in args:
        return _as_two_steps(args, change["text"], is_sure=source is not None and source.is_owned)
    is_sure = all(mention.is_owned for mention in mentions) and bool(mentions or is_plain or "ids" in args)
    reading = words.settle(Reading("change_list_item", args | change, sure=is_sure))
    # After a list, "change milk to oat milk" needs no list's name.
    return replace(reading, sure=reading.is_complete) if not mentions else reading


def _is_a_destination(words: Words, mention: Mention) -> bool:
    return words.word(mention.positions.start) in ("to", "on", "onto", "into") and bool(mention.name)


def _take_change(words: Words, verb: Span, target: Mention | None) -> Arguments | None:
    runs = words.runs(range(verb.end, words.all.stop))
    if target:
        return {"move_to": target.name}
    if verb.value == "reopen":
        return {"done": False}
    if not runs:
        return None
    if verb.value == "mark":
        state = words.ending("as_done", runs[-1])
        words.use(state.positions if state else ())
        return {"done": False} if state and state.value == "open" else None
    if verb.value in ("move", "reword") and (due := _take_day(words, runs[-1])):
        return due
    if verb.value not in ("reword", "replace") and words.word(verb.start) != "make":
        return None
    if words.word(verb.start) == "make":  # "make that oat milk"
        pronoun = words.starting("pronoun", runs[0])
        start = pronoun.end if pronoun and words.word(pronoun.start) == "that" else None
    else:
        start = next(
            (span.start for run in runs for span in words.spans("becoming", run) if span.start > verb.end),
            None,
        )
    if start is None:
        return None
    new = next(iter(words.runs(range(start, words.all.stop))), range(0))
    text = words.text(words.trimmed(new, "becoming", "after_an_item"))
    words.use(new)
    return {"text": text} if text else None


def _take_day(words: Words, run: range) -> Arguments:
    for phrase in words.times.phrases("phrase", run)[-1:]:
        if phrase.end == run.stop and (day := day_in(words, phrase)):
            before = words.trimmed(range(run.start, phrase.start), last="before_a_new_day")
            words.use(range(before.stop, run.stop))
            if opening := words.starting("due_date_of", before):
                words.use(opening.positions)
            return {"due": day}
    return {}


def _take_item(words: Words, source: Mention | None) -> Arguments | None:
    if ids := take_items_referred_to(words, words.all):
        return {"ids": ids}
    runs = [run for run in words.runs() if not words.has_only("small", run)]
    if not runs:
        return None
    item = runs[0]
    list_name = source.name if source else ""
    usual = words.ending("usual", item)
    words.use(item)
    if not source and usual and words.word(usual.start - 1) in ("from", "off"):  # "eggs from shopping"
        item = range(item.start, usual.start - 1)
        list_name = usual.value
    args = {"item": words.text(words.trimmed(item, "before_an_item", "after_an_item"))}
    return args | ({"list_name": list_name} if list_name else {})


def _as_two_steps(args: Arguments, text: str, *, is_sure: bool) -> Reading:
    """To replace one thing with another is to take it off, and to add the other."""
    if "list_name" not in args:
        return Reading("change_list_item", args | {"text": text}, sure=is_sure)
    on_the_list = {"list_name": args["list_name"]}
    adding = Reading("add_to_list", on_the_list | {"items": [text]})
    return Reading("remove_from_list", on_the_list | {"items": [args["item"]]}, then=(adding,), sure=is_sure)
