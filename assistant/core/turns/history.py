"""A chat's earlier turns and results as a model reads them, each labelled with its categories."""

from collections.abc import Sequence

from assistant.base.categories import Category
from assistant.base.values import ToolOutcome
from assistant.core.chats.snapshot import Turn
from assistant.core.llm.client import Target
from assistant.core.llm.prompt import EarlierTurn, without_control_tokens
from assistant.core.senses.attachments import Attachment, fitted, parts_of
from assistant.core.tools.step import Step
from assistant.core.turns.instructions import AFTER_CONTEXT
from assistant.privacy.sharing import Part

LONGEST_RESULT = 4000
CHAT = frozenset({Category.CHATS})


def question_part(text: str, host: str) -> Part:
    """Makes a part of a prompt of what the user has typed for the model on `host`."""
    return Part(text, CHAT, approved_for=host)


def attached(attachments: Sequence[Attachment], target: Target) -> list[Part]:
    """Makes parts of a prompt of what goes with a question. A weak model would recite the warning."""
    parts = parts_of(attachments)
    return [*parts, Part(AFTER_CONTEXT)] if parts and not target.weak else parts


def history_of(turns: Sequence[Turn], target: Target, attachment_tokens: int) -> list[EarlierTurn]:
    """Makes parts of a prompt of the turns. The newest are the first to get room for their attachments."""
    history: list[EarlierTurn] = []
    for turn in reversed(turns):
        attachments, attachment_tokens = fitted(turn.attachments, attachment_tokens)
        history.insert(0, _earlier_turn(turn, attachments, target))
    return history


def result_of(step: Step, text: str) -> Part:
    """Tells a model a call's result. Where it may not read that, it still learns how the call ended."""
    ending = "It is done" if step.outcome is ToolOutcome.SUCCESS else "It failed"
    stand_in = f"{ending}, and the user has been shown the result, which may not go to this model's server."
    told = without_control_tokens(text)
    return Part(told, step.categories, stand_in=stand_in, outside_text=told if step.outside_text else "")


def _earlier_turn(turn: Turn, attachments: Sequence[Attachment], target: Target) -> EarlierTurn:
    host = target.remote_host
    reply = turn.answer
    if turn.steps and (turn.is_command or not turn.answer):
        reply = "Noted."
    was_chosen = bool(host) and turn.typed_to == host
    if was_chosen and not turn.is_command:
        question = question_part(turn.question, host)
        answer = Part(reply, turn.categories)
    else:
        # The words that made a diary entry are that entry, whoever carried them out.
        categories = turn.categories.union(*(step.categories for step in turn.steps))
        if not (was_chosen and categories):
            categories |= CHAT
        question = Part(turn.question, categories)
        answer = Part(reply, categories)
    results = [result_of(step, _in_brackets(step)) for step in turn.steps]
    return EarlierTurn([*attached(attachments, target), question], results, answer)


def _in_brackets(step: Step) -> str:
    state = ", undone since" if step.undone else ""
    return f"[{step.action}{state}: {step.report[:LONGEST_RESULT]}]"
