"""Finds the last result, to which a follow-up such as "make that 4 pm" refers."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from msgspec.structs import replace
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
    newest_first = reversed(turns[-LOOKED_BACK:])
    return _last_of(
        turn.steps
        for turn in newest_first
        if not _is_passed_over(turn.steps, asked=bool(turn.pending), was_refused=_was_refused(turn))
    )


def last_stored(db: Session) -> LastResult | None:
    """That of the newest turn in any chat, or of a button, if it was a moment ago."""
    ended = select(InteractionSession).where(InteractionSession.result_status.is_not(None))
    turns = []
    for session in db.scalars(ended.order_by(InteractionSession.session_id.desc()).limit(LOOKED_BACK)):
        if session.started_at < now() - STILL_IN_MIND:
            break
        steps = [step_of(row) for row in session.tool_executions]
        if not _is_passed_over(steps, asked=bool(session.pending_command)):
            turns.append(steps)
    return _last_of(turns)


def _was_refused(turn: Turn) -> bool:
    return turn.is_command and turn.result is not Result.SUCCESS


def _is_passed_over(steps: Sequence[Step], *, asked: bool, was_refused: bool = False) -> bool:
    """A request that was not understood is not: "cancel that" must not reach the one before it."""
    has_run = any(step.outcome is ToolOutcome.SUCCESS for step in steps)
    return not has_run and (bool(steps) or asked or was_refused)


def _last_of(newest_first: Iterable[Sequence[Step]]) -> LastResult | None:
    """After a list was shown and one of it was changed, "the last one" is still that of the list."""
    results = map(_result_of, newest_first)
    last = next(results, None)
    if last is None or len(last.ids) != 1:
        return last
    for earlier in results:
        if earlier is None or earlier.kind != last.kind:
            break
        if len(earlier.ids) > 1:
            return replace(last, among=earlier.ids) if last.ids[0] in earlier.ids else last
    return last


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
