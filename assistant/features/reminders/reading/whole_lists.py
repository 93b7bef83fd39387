"""Reads requests to show a list, or to make one."""

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.features.reminders.reading import LIST_WORDINGS
from assistant.features.reminders.reading.item_changes import last_list
from assistant.features.reminders.reading.list_changes import name_in
from assistant.features.reminders.reading.list_mentions import Mention, mentions_in


def read_show_list(sentence: Sentence) -> Reading | None:
    """The list must be the user's, or every word must be known: "which operator finds tasks?" shows none."""
    words = Words(sentence, LIST_WORDINGS)
    mentions = mentions_in(words)
    for mention in mentions:
        words.use(mention.positions)
    if (
        _gives_an_order(words)
        or words.starting("wanting", words.all)
        or any("reminder" in mention.name for mention in mentions)
    ):
        return None
    name = mentions[-1].name if mentions else ""
    completed = words.take("completed")
    if name.split()[:1] in (["completed"], ["done"], ["finished"]):
        return Reading("show_list", {"list_name": name.partition(" ")[2], "completed": True})
    implied = None if mentions else words.take("having_to")
    usual = words.take("usual") if not (mentions or implied) else None
    if not mentions and (earlier := last_list(sentence)) and words.starting("show_it", words.all):
        return words.settle(Reading("show_list", {"list_name": earlier}, sure=True), "about_showing")
    if not (mentions or implied or usual or completed):
        return None
    if implied and not (words.find("showing") or words.is_among(words.all.start, "question_words")):
        return None  # "I need to buy milk" asks for no list
    name = name or next((span.value for span in (implied, usual) if span), "")
    for phrase in words.phrases():  # "what is left to do today" shows all that is left
        words.use(phrase.positions)
    is_known = words.has_only("about_showing", words.all)
    is_own = any(mention.is_owned for mention in mentions) or any(
        words.word(at) in ("i", "my") for at in words.all
    )
    asks_of_own = is_own and bool(mentions or implied or usual) and _may_ask(words)
    if not (is_known or asks_of_own or _asks_what_is_on(words, mentions)):
        return None
    args: Arguments = {"list_name": name} if name else {}
    if completed and is_known:
        args["completed"] = True
    is_plain = any(mention.is_owned for mention in mentions) or bool(
        completed and (usual or words.find("everything") or words.word(completed.end - 1) == "off")
    )
    asks = words.starting("asking_to_see", words.all) is not None or not words.runs()
    return Reading("show_list", args, sure=is_known and is_plain and asks)


def read_make_list(sentence: Sentence) -> Reading | None:
    """A list "of" something, or one that is made for "me", is for a model to write."""
    words = Words(sentence, LIST_WORDINGS)
    verb = words.starting("making", words.trimmed(words.all, "i_want_to"))
    mentions = mentions_in(words)
    if verb is None or len(mentions) != 1:
        return None
    (mention,) = mentions
    said = [words.word(at) for at in mention.positions]
    is_new = "new" in said
    if mention.positions != range(verb.end, words.all.stop) or not (is_new or said[0] in ("a", "an", "list")):
        return None
    if not is_new and ("of" in said or words.word(verb.start) == "open"):
        return None
    if not mention.name:
        return Reading("make_list", missing="name", sure=True)
    # "A linked list" is none of ours, which the classifier knows.
    is_sure = is_new or "called" in said or sentence.tagger is None
    return Reading("make_list", {"list_name": mention.name}, sure=is_sure)


def read_its_name(answer: Sentence, known: Arguments) -> Reading | None:
    name = name_in(answer)
    return Reading("make_list", {"list_name": name}) if name else None


def _gives_an_order(words: Words) -> bool:
    """As does "is rice on the list? If not, add it"."""
    for verb in words.spans("verb"):
        is_an_order = verb.start == words.all.start or words.ending(
            "clause_start", range(words.all.start, verb.start)
        )
        if (
            is_an_order
            and verb.value != "mark"
            and not words.starting("showing", range(verb.start, words.all.stop))
        ):
            return not words.starting("only_looking", range(verb.start, words.all.stop))
    return False


def _may_ask(words: Words) -> bool:
    """Neither "I lost my list" nor "mopping needs to be on my list" does."""
    has_question_word = any(words.word(at) in ("if", "whether", "know") for at in words.all)
    opens_as_a_question = words.is_among(words.all.start, "question_words") or words.sentence.text.endswith(
        "?"
    )
    return has_question_word or opens_as_a_question or words.find("asking_to_see") is not None


def _asks_what_is_on(words: Words, mentions: list[Mention]) -> bool:
    """As in "is milk on the list?"."""
    is_a_question = words.is_among(words.all.start, "question_words")
    return is_a_question and any(words.word(mention.positions.start) == "on" for mention in mentions)
