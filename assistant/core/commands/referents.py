"""Finds the last result, to which a follow-up such as "make that 4 pm" refers."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.values import Result, ToolOutcome
from assistant.core.chats.snapshot import Turn
from assistant.core.chats.stored import step_of
from assistant.core.commands.last_result import LastResult
from assistant.core.tools.step import Step
from assistant.store.tables import InteractionSession

STILL_IN_MIND = timedelta(minutes=15)  # for a result outside this chat, as of the last spoken command
LOOKED_BACK = 5  # turns, of which those that failed or only asked are passed over


def last_in(turns: Sequence[Turn]) -> LastResult | None:
    for turn in reversed(turns[-LOOKED_BACK:]):
        if not _is_passed_over(turn.steps, turn.result, asked=bool(turn.pending)):
            return _result_of(turn.steps)
    return None


def last_stored(db: Session) -> LastResult | None:
    """That of the newest turn in any chat, or of a button, if it was a moment ago."""
    ended = select(InteractionSession).where(InteractionSession.result_status.is_not(None))
    for session in db.scalars(ended.order_by(InteractionSession.session_id.desc()).limit(LOOKED_BACK)):
        if session.started_at < now() - STILL_IN_MIND:
            break
        steps = [step_of(row) for row in session.tool_executions]
        if not _is_passed_over(steps, session.result_status, asked=bool(session.pending_command)):
            return _result_of(steps)
    return None


def _is_passed_over(steps: Sequence[Step], result: Result | None, *, asked: bool) -> bool:
    has_run = any(step.outcome is ToolOutcome.SUCCESS for step in steps)
    return not has_run and (asked or result is not Result.SUCCESS)


def _result_of(steps: Sequence[Step]) -> LastResult | None:
    """Several calls of one tool, as for "alarms at 6 and 7", are one result."""
    done = [step for step in steps if step.outcome is ToolOutcome.SUCCESS and not step.undone]
    if not done or done[-1].subject is None:
        return None
    last = done[-1]
    assert last.subject
    alike = [step.subject for step in done if step.subject and step.call.name == last.call.name]
    ids = tuple(each for subject in alike for each in subject.ids)
    return LastResult(last.call.name, last.subject.kind, ids, last.call.args)
