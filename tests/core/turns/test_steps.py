"""The steps of a turn that are pure rules: a plain value in, and one out."""

import pytest

from assistant.core.chats.snapshot import Turn
from assistant.core.commands.router import Route
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import Evidence, EvidenceSource, Inquiry
from assistant.core.llm.client import Target
from assistant.core.senses.context import Context
from assistant.core.tools.step import Call
from assistant.core.turns.direct_answers import direct_answer
from assistant.core.turns.disclose import Disclosure, NoModel
from assistant.core.turns.gather import Gathered, gather
from assistant.core.turns.understand import Handling, understand

TIMER = Route((Call("start_timer", {"seconds": 60}),))
LACKS_A_TIME = Route((Call("add_reminder"),), question="When?", for_model=True)
MODELS = {
    "none": {"has_model": False, "has_capable_model": False},
    "weak": {"has_model": True, "has_capable_model": False},
    "capable": {"has_model": True, "has_capable_model": True},
}


@pytest.mark.parametrize(
    ("text", "route", "model", "to_model", "handling"),
    [
        ("timer 1 min", TIMER, "capable", False, Handling.COMMAND),
        ("timer 1 min", TIMER, "capable", True, Handling.QUESTION),
        ("remind me some time", LACKS_A_TIME, "none", False, Handling.COMMAND),
        ("remind me some time", LACKS_A_TIME, "weak", False, Handling.QUESTION),
        ("I want to kill myself", Route(), "weak", False, Handling.HELP_LINE),
        ("I want to kill myself", Route(), "capable", False, Handling.QUESTION),
        ("Why is the sky blue?", Route(), "none", False, Handling.QUESTION),
    ],
)
def test_understanding_chooses_how_to_answer(text, route, model, to_model, handling):
    assert understand(text, None, route, **MODELS[model], to_model=to_model).handling is handling


@pytest.mark.parametrize(
    ("question", "previous", "subject"),
    [
        ("And when?", Turn("Where is the talk?"), "Where is the talk? And when?"),
        ("And when?", Turn("timer 1 min", is_command=True), "And when?"),
        ("When does the shop open?", Turn("Where is the talk?"), "When does the shop open?"),
    ],
)
def test_a_short_follow_up_is_about_the_question_before_it(question, previous, subject):
    assert understand(question, previous, Route(), **MODELS["none"], to_model=False).subject == subject


def offering(kind, *, passages=1, **traits):
    async def offer(inquiry):
        return Evidence([Citation(kind, at, kind, inquiry.subject) for at in range(passages)], **traits)

    return EvidenceSource(kind, kind, "file", load=dict, open=print, offer=offer)


async def test_outside_text_of_several_sources_is_numbered_as_one_list():
    silent = EvidenceSource("chat", "Chat", "chat", load=dict, open=print)
    outside = [offering("note", passages=2, is_outside_text=True), offering("mail", is_outside_text=True)]
    gathered = await gather(Inquiry("When?", "the talk", True), [silent, offering("memory"), *outside])
    assert gathered.told == [Citation("memory", 0, "memory", "the talk")]
    assert [passage.label for passage in gathered.sources.passages] == ["[1] note", "[2] note", "[3] mail"]


async def test_a_source_that_the_question_names_answers_alone():
    named = offering("mail", is_outside_text=True, was_asked_for=True)
    gathered = await gather(Inquiry("?", "?", True), [offering("note", is_outside_text=True), named])
    assert gathered.sources.was_asked_for
    assert [passage.label for passage in gathered.sources.passages] == ["[1] mail"]


PASSAGE = Citation("source", 1, "[1] Notes", "The talk is at noon.")
MEMORY = Citation("memory", 1, "Memory", "I live in York.")
NO_MODEL = NoModel("No model is chosen.", None)


def to_model(*, weak=False, withholds=False):
    target = Target("test", 4096, weak=weak, remote_host="far.example")
    return Disclosure(target, Context(), (), (), (), (), withholds_sources=withholds)


def sources(*passages, asked=False):
    return Gathered((), Evidence(passages, is_outside_text=True, was_asked_for=asked))


@pytest.mark.parametrize(
    ("gathered", "disclosure", "wants_model", "opening"),
    [
        (Gathered([MEMORY]), NO_MODEL, False, "There is no model to answer, but you told me"),
        (Gathered([MEMORY]), to_model(weak=True), False, None),
        (sources(PASSAGE), NO_MODEL, True, "These passages fit best.\n"),
        (sources(PASSAGE), to_model(weak=True), False, "These passages fit best.\n"),
        (sources(PASSAGE), to_model(weak=True), True, None),
        (sources(PASSAGE), to_model(withholds=True), False, None),
        (sources(PASSAGE, asked=True), to_model(), False, None),
        (sources(PASSAGE, asked=True), to_model(weak=True), True, "These passages fit best.\n"),
        (sources(PASSAGE, asked=True), to_model(withholds=True), False, "These passages fit best. They were"),
        (sources(asked=True), to_model(), False, "Nothing in your sources fits that."),
        (sources(), NO_MODEL, False, None),
    ],
)
def test_evidence_is_the_answer_only_where_no_model_can_use_it(gathered, disclosure, wants_model, opening):
    answer = direct_answer("Where is my talk?", gathered, disclosure, wants_model=wants_model)
    assert answer.text.startswith(opening) if opening else answer is None
