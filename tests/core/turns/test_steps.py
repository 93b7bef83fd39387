"""The steps of a turn that are pure rules: a plain value in, and one out."""

from dataclasses import replace

import pytest

from assistant.base.categories import Category
from assistant.base.values import AttachmentKind
from assistant.core.chats.snapshot import Turn
from assistant.core.commands.router import Route
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import EvidenceSource
from assistant.core.llm.client import Target
from assistant.core.search.finding import Findings
from assistant.core.search.inquiry import Inquiry, inquiry_of
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import Context
from assistant.core.tools.step import Call
from assistant.core.turns.answer_notes import note_on_figures
from assistant.core.turns.citing import with_citations_mended, without_false_citations
from assistant.core.turns.direct_answers import is_answered_directly
from assistant.core.turns.disclose import Disclosure, NoModel, Use
from assistant.core.turns.gather import Gathered
from assistant.core.turns.understand import Handling, understand
from assistant.core.turns.window_text import without_unrelated_window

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
    assert understand(text, route, **MODELS[model], to_model=to_model).handling is handling


JOURNAL = EvidenceSource("journal", "Journal", "book", load=dict, open=print, called="journal diary")


@pytest.mark.parametrize(
    ("question", "earlier", "subject"),
    [
        ("And when?", ["Where is the talk?"], "And when? (talk)"),
        ("Who is his surgeon?", ["When is Dad's surgery?"], "Who is his surgeon? (dad surgery)"),
        ("How much was it?", ["Who fixed the pump?", "And when?"], "How much was it? (fixed pump)"),
        ("When does the shop open?", ["Where is the talk?"], "When does the shop open?"),
        ("And when?", [], "And when?"),
    ],
)
def test_a_follow_up_is_searched_with_its_subject(question, earlier, subject):
    assert inquiry_of(question, earlier, [JOURNAL], None).subject == subject


@pytest.mark.parametrize(
    ("question", "kinds", "subject"),
    [
        ("According to my diary, where is the key?", ("journal",), "where is the key?"),
        ("Where is the key, according to my journal?", ("journal",), "Where is the key"),
        ("What is in my fridge?", (), "What is in my fridge?"),
    ],
)
def test_a_question_may_name_where_to_look(question, kinds, subject):
    inquiry = inquiry_of(question, [], [JOURNAL], None)
    assert (inquiry.kinds, inquiry.subject) == (kinds, subject)


PASSAGE = Citation("source", 1, "Notes", "The talk is at noon.")
NO_MODEL = NoModel("No model is chosen.", None)
OWN = "Where is my talk?"
GENERAL = "Where is Lima?"


def to_model(*passages, weak=False, withheld=()):
    target = Target("test", 4096, weak=weak, remote_host="far.example")
    return Disclosure(target, Context(), (), (), passages=passages, withheld_evidence=frozenset(withheld))


def found(question, *passages, kinds=(), has_writings=True):
    return Gathered(Inquiry(question, question, kinds), (), Findings(passages), has_writings)


@pytest.mark.parametrize(
    ("gathered", "disclosure", "wants_model", "is_direct"),
    [
        (found(OWN, PASSAGE), NO_MODEL, True, True),
        (found(OWN, has_writings=False), NO_MODEL, False, True),
        (found(GENERAL), NO_MODEL, False, True),
        (found(GENERAL, has_writings=False), NO_MODEL, False, False),
        (found("Write a poem"), NO_MODEL, False, False),
        (found(OWN, PASSAGE), to_model(weak=True), False, True),
        (found(OWN, PASSAGE), to_model(weak=True), True, False),
        (found(OWN, PASSAGE), to_model(PASSAGE), False, False),
        (found(OWN, PASSAGE), to_model(withheld=[Category.FILES]), False, True),
        (found(GENERAL, PASSAGE), to_model(withheld=[Category.FILES]), False, False),
        (found(OWN, PASSAGE, kinds=("source",)), to_model(PASSAGE), False, False),
        (found(OWN, kinds=("source",)), to_model(), False, True),
    ],
)
def test_evidence_is_the_answer_only_where_no_model_can_use_it(gathered, disclosure, wants_model, is_direct):
    assert is_answered_directly(gathered, disclosure, wants_model=wants_model) is is_direct


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("At noon [1], in the hall [3].", "At noon [1], in the hall."),
        ("At noon [0][2].", "At noon[2]."),
        ("Use `rows[7]`, or rows[8]. See [9](page).", "Use `rows[7]`, or rows[8]. See [9](page)."),
    ],
)
def test_a_citation_of_something_that_was_not_given_is_dropped(answer, kept):
    assert without_false_citations(answer, given=2) == kept


SITE = Citation("note", 1, "Harbour Green", "The planting budget is £48,000. Drawings are due on 22 January.")


@pytest.mark.parametrize(
    ("question", "window", "is_kept"),
    [
        ("What is the planting budget?", "You are using the root account", False),
        ("What is the planting budget?", "Budgets for 2031", True),
        ("Is this within the planting budget?", "Quote: 12 oaks", True),
        ("What did I do wrong?", "SyntaxError", True),
    ],
)
def test_the_window_is_left_out_of_a_question_about_what_is_saved(question, window, is_kept):
    gathered = Gathered(Inquiry(question, question), found=Findings([SITE]))
    sensed = Attachment(AttachmentKind.WINDOW, "Window text", window, is_automatic=True)
    assert bool(without_unrelated_window(Context(attachments=(sensed,)), gathered).attachments) is is_kept
    asked_for = Context(attachments=(replace(sensed, is_automatic=False),))
    assert without_unrelated_window(asked_for, gathered) == asked_for


@pytest.mark.parametrize(
    ("answer", "use", "note"),
    [
        ("It is £48000, in 3 parts [1].", Use.ALONE, ""),
        ("He is 75.", Use.ALONE, "Check 75, which no source states"),
        ("On 22 January, he turns 75.", Use.IF_IT_HELPS, "Check 75, which no source states"),
        ("They are due on 22 January [1]. An A1 sheet is 841 mm long.", Use.IF_IT_HELPS, ""),
        ("You asked about 500.", Use.ALONE, ""),
    ],
)
def test_a_figure_of_the_models_own_among_the_users_facts_is_named(answer, use, note):
    disclosure = Disclosure(None, Context(), (), (), passages=[SITE], use=use)
    assert note_on_figures(Turn("Is 500 enough?", answer=answer), [], disclosure) == note


@pytest.mark.parametrize(
    ("answer", "mended"),
    [
        ("[1] Harbour Green\nOn 22 January.", "On 22 January. [1]"),
        ("[2] The drawings are due on 22 January.", "The drawings are due on 22 January. [1]"),
        ("The drawings are late [2].", "The drawings are late [2]."),
        ("Yes [2].", "Yes [2]."),
    ],
)
def test_a_citation_leads_to_where_the_answer_stands(answer, mended):
    assert (
        with_citations_mended(answer, [SITE, Citation("note", 2, "Diary", "The drawings are late.")])
        == mended
    )
