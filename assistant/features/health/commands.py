"""Questions about the body. Each is sure of its wording, or leaves the sentence to the model."""

from functools import partial

from assistant.base import wordings
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import find, without_courtesy
from assistant.features.health.asked_figures import figure_asked, follow_up_asked
from assistant.features.health.labs.markers import marker_of

_pattern = partial(wordings.any_of, "health_questions")


def _read_days(sentence: Sentence) -> Reading | None:
    text = without_courtesy(sentence.text)
    if not find(_pattern("opening"), text) or find(_pattern("for_advice"), text):
        return None
    args = figure_asked(text, sentence.now)
    return Reading("show_health", args, sure=True) if args else None


def _read_follow_up(sentence: Sentence) -> Reading | None:
    if not (sentence.last and sentence.last.tool == "show_health"):
        return None
    args = follow_up_asked(without_courtesy(sentence.text), sentence.now, sentence.last.args)
    return Reading("show_health", args, sure=True) if args else None


def _read_plan(sentence: Sentence) -> Reading | None:
    is_asked = find(_pattern("plan"), without_courtesy(sentence.text))
    return Reading("show_health_plan", sure=True) if is_asked else None


def _read_labs(sentence: Sentence) -> Reading | None:
    text = without_courtesy(sentence.text)
    if find(_pattern("labs"), text):
        return Reading("show_lab_results", sure=True)
    named = find(_pattern("marker"), text)
    if named and marker_of(named[1]):
        return Reading("show_lab_results", {"marker": named[1]}, sure=True)
    return None


COMMANDS = (
    Command("show_health_plan", ("show_health_plan",), _read_plan, (), opening=_pattern("plan")),
    Command("show_health", ("show_health",), _read_days, (), opening=_pattern("opening")),
    Command("more_of_health", ("show_health",), _read_follow_up, (), opening=_pattern("short")),
    Command("show_lab_results", ("show_lab_results",), _read_labs, (), opening=_pattern("my")),
)
