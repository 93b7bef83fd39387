"""The one way by which a tool runs, whoever calls it: check, apply the policy, ask, run, record."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import msgspec
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.errors import AssistantError, InvalidInput, Refused, Unavailable
from assistant.base.setting import Choice
from assistant.base.tasks import finish
from assistant.base.text import one_line, storable
from assistant.base.values import ToolOutcome
from assistant.core.attendant import Attendant
from assistant.core.errors import ErrorHandler
from assistant.core.tools.policy import OF_UNKNOWN_OWNER, Caller, Verdict, judge, policy_setting
from assistant.core.tools.step import Alternative, Approval, Call, Decision, Step
from assistant.core.tools.tool import Ambiguous, Arguments, Done, Policy, Tool
from assistant.store.database import Database
from assistant.store.settings import SettingsManager
from assistant.store.tables import InteractionSession, ToolExecution

MAX_OUTPUT = 16_000
APPROVAL_SECONDS = 600
MAX_NAME_SHOWN = 60
MAX_NAME_STORED = 200


@dataclass
class _Attempt:
    """One call on its way through the executor."""

    step: Step
    caller: Caller
    show: Callable[[Step], None]
    approved: bool = False
    undo: Call | None = None

    def end(self, outcome: ToolOutcome, text: str) -> None:
        self.step = replace(self.step, outcome=outcome, text=_capped(text), approval=None)


class ToolExecutor:
    """Holds the tools, and runs each call of one under the user's policy. Every call is recorded."""

    def __init__(
        self, database: Database, settings: SettingsManager, errors: ErrorHandler, attendant: Attendant
    ) -> None:
        self._database = database
        self._settings = settings
        self._errors = errors
        self._until_drawn = attendant.until_drawn
        self.tools: dict[str, Tool] = {}  # replaced whole, so any thread may read it
        self.policies: dict[str, Choice] = {}
        self._can_ask = attendant.can_approve
        self._waiting: dict[Approval, asyncio.Future[Decision]] = {}

    def begin_asking(self) -> None:
        """To be called by whoever will `decide` approvals from now on. Until then, they are refused."""
        self._can_ask = True

    def add(self, tools: Iterable[Tool]) -> None:
        """Take tools in, and declare the setting for each one's policy."""
        for tool in tools:
            if not tool.traits.internal:
                self.policies.setdefault(tool.name, policy_setting(tool))
                self._settings.declare(self.policies[tool.name])
            self.tools = self.tools | {tool.name: tool}

    def remove(self, names: Iterable[str]) -> None:
        gone = set(names)
        self.tools = {name: tool for name, tool in self.tools.items() if name not in gone}
        for name in gone:
            self._settings.withdraw(self.policies[name])

    def policy_of(self, tool: Tool) -> Policy:
        if tool.traits.internal:
            return Policy.ALLOW
        return Policy(self._settings.get(self.policies[tool.name]))

    def for_models(self) -> list[Tool]:
        """Return the tools that a model may be told about."""
        usable = (tool for tool in self.tools.values() if not tool.traits.internal)
        return [tool for tool in usable if self.policy_of(tool) is not Policy.BLOCK]

    def categories_of(self, calls: Iterable[Call]) -> frozenset[Category]:
        """Return the categories of data that these calls would store or show."""
        tools = (self.tools[call.name] for call in calls if call.name in self.tools)
        return frozenset(category for tool in tools for category in tool.traits.categories)

    def expiring_results(self) -> dict[str, Category]:
        """The tools whose stored results expire, each with the category whose time applies."""
        return {
            name: tool.traits.gives
            for name, tool in self.tools.items()
            if tool.traits.result_expires and tool.traits.gives
        }

    def can_run(self, call: Call) -> bool:
        """Whether a model may make this call, and its arguments are valid."""
        tool = self.tools.get(call.name)
        if tool is None or tool.traits.internal:
            return False
        try:
            tool.describe(tool.check(call.args))
        except AssistantError:
            return False
        return True

    def preview(self, call: Call) -> str:
        """Say what a call would do, or why it could not."""
        tool = self.tools[call.name]
        try:
            description = tool.describe(tool.check(call.args))
        except AssistantError as error:
            return str(error)
        return " · ".join(part for part in description if part)

    def followed_by(self, alternatives: Iterable[Alternative], rest: Sequence[Call]) -> list[Alternative]:
        """Where a call asks which thing is meant, the rest of its request waits for the answer."""
        then = "".join(f", then {self.preview(call)}" for call in rest)
        return [Alternative(each.label + then, (*each.calls, *rest)) for each in alternatives]

    def decide(self, approval: Approval, decision: Decision) -> None:
        """Answer an approval. One that has been answered, or has timed out, is ignored."""
        waiting = self._waiting.get(approval)
        if waiting and not waiting.done():
            waiting.set_result(decision)

    async def execute(
        self, call: Call, caller: Caller, show: Callable[[Step], None] = lambda _: None, *, fault: str = ""
    ) -> Step:
        """Run a call, and give `show` each of its states. A call with a `fault` is only recorded."""
        attempt = _Attempt(Step(call, one_line(call.name, MAX_NAME_SHOWN)), caller, show)
        try:
            await self._attempt(attempt, fault)
        except asyncio.CancelledError:
            if attempt.approved:
                attempt.end(ToolOutcome.FAILED, "Stopped before it finished.")
            else:
                attempt.end(ToolOutcome.BLOCKED, "Stopped, so it did not run.")
            raise
        except Refused as refusal:
            attempt.end(ToolOutcome.BLOCKED, str(refusal))
        except Ambiguous as doubt:
            attempt.end(ToolOutcome.FAILED, str(doubt))
            attempt.step = replace(attempt.step, alternatives=_alternatives(call, doubt))
        except Exception as error:
            attempt.end(ToolOutcome.FAILED, self._errors.describe(error))
            if isinstance(error, InvalidInput):
                attempt.step = replace(attempt.step, invalid=True)
            elif not isinstance(error, AssistantError):
                self._errors.report(error, "ToolExecutor")
        finally:
            await finish(asyncio.ensure_future(self._conclude(attempt)))
        return attempt.step

    async def _conclude(self, attempt: _Attempt) -> None:
        attempt.show(attempt.step)
        # Recording competes with drawing for the interpreter, and would delay the result twofold.
        await self._until_drawn()
        await self._record(attempt, attempt.step)
        attempt.show(attempt.step)

    async def _attempt(self, attempt: _Attempt, fault: str) -> None:
        tool = self._find(attempt.step.call.name, attempt.caller)
        attempt.step = replace(attempt.step, action=tool.traits.title)
        if fault:
            raise InvalidInput(fault)
        args = tool.check(attempt.step.call.args)
        action, exact = tool.describe(args)
        attempt.step = replace(attempt.step, action=storable(action), exact=storable(exact))
        await self._approve(attempt, tool)
        await self._run(attempt, tool, args)

    def _find(self, name: str, caller: Caller) -> Tool:
        tool = self.tools.get(name)
        if tool is None or (tool.traits.internal and caller.by_model):
            raise InvalidInput(f"There is no tool “{one_line(name, MAX_NAME_SHOWN)}”.")
        return tool

    async def _approve(self, attempt: _Attempt, tool: Tool) -> None:
        """Return only if the policy, and the user where it says to ask, let the call run."""
        verdict = judge(tool.traits, self.policy_of(tool), attempt.caller)
        if verdict.policy is Policy.BLOCK and verdict.why:
            raise Refused(verdict.why)
        if verdict.policy is not Policy.BLOCK and (text := await tool.text_to_show_first()):
            verdict = Verdict(Policy.ASK, f"{verdict.why} {OF_UNKNOWN_OWNER}".strip())
            await self._ask(attempt, tool, verdict, _capped(text))
            if await tool.text_to_show_first() != text:
                raise Refused("The text has changed since you saw it, so it was not read.")
        elif verdict.policy is Policy.ASK:
            await self._ask(attempt, tool, verdict, attempt.step.exact)
        if self.policy_of(tool) is Policy.BLOCK:  # read again: it may have changed while the user was asked
            raise Refused(f"“{tool.traits.title}” is blocked. Settings can allow it, under Tools.")
        attempt.approved = True
        attempt.step = replace(attempt.step, categories=tool.traits.categories)
        if verdict.policy is Policy.ASK:  # what is risky leaves a trace even if the app dies meanwhile
            cut_off = replace(
                attempt.step, outcome=ToolOutcome.FAILED, text="Assistant closed while this ran."
            )
            await self._record(attempt, cut_off)

    async def _run(self, attempt: _Attempt, tool: Tool, args: Arguments) -> None:
        attempt.step = replace(attempt.step, outside_text=tool.traits.outside_text)
        attempt.show(attempt.step)
        done = _with_citations(await self.run_limited(tool, args), attempt.caller)
        of_cited = [citation.categories for citation in done.cited]
        attempt.undo = done.undo
        attempt.step = replace(
            attempt.step,
            details=_capped(done.details),
            cited=done.cited,
            categories=tool.traits.categories.union(done.categories, *of_cited),
            names_erased=done.names_erased,
            subject=done.subject,
            chart=done.chart,
            found_nothing=done.found_nothing,
        )
        attempt.end(ToolOutcome.FAILED if done.failed else ToolOutcome.SUCCESS, done.text)

    async def run_limited(self, tool: Tool, args: Arguments) -> Done:
        """Run a tool within its time limit, with no policy and no record."""
        try:
            async with asyncio.timeout(tool.traits.seconds):
                return await tool.run(args)
        except TimeoutError:
            raise Unavailable(f"This took more than {tool.traits.seconds:g} s, and was stopped.") from None

    async def _ask(self, attempt: _Attempt, tool: Tool, verdict: Verdict, exact: str) -> None:
        if not self._can_ask:
            raise Refused(f"“{tool.traits.title}” needs approval, and there is no terminal to ask in.")
        approval = Approval(verdict.why, can_remember=not verdict.why)
        self._waiting[approval] = asyncio.get_running_loop().create_future()
        attempt.show(replace(attempt.step, approval=approval, exact=exact))
        try:
            async with asyncio.timeout(APPROVAL_SECONDS):
                decision = await self._waiting[approval]
        except TimeoutError:
            raise Refused("Nobody approved this in time, so it did not run.") from None
        finally:
            del self._waiting[approval]
        if decision is Decision.DENY:
            raise Refused("Denied, so it did not run.")
        if decision is Decision.ALWAYS and approval.can_remember and self.policy_of(tool) is Policy.ASK:
            await self._settings.set(self.policies[tool.name], Policy.ALLOW)

    async def _record(self, attempt: _Attempt, step: Step) -> None:
        row_id = await self._database.write(lambda db: _save(db, attempt, step))
        attempt.step = replace(attempt.step, id=row_id, can_undo=bool(attempt.undo and row_id))


def _save(db: Session, attempt: _Attempt, step: Step) -> int | None:
    """Write a step, over its earlier trace if any, and return its id. In privacy mode it has no words."""
    caller = attempt.caller
    if db.get(InteractionSession, caller.session_id) is None:
        return None  # its chat was deleted meanwhile
    assert step.outcome
    trace = db.get(ToolExecution, step.id) if step.id else None
    row = trace or ToolExecution(session_id=caller.session_id)
    kept = Step(Call(step.call.name), "") if caller.private else step
    row.tool_name = one_line(kept.call.name, MAX_NAME_STORED)
    row.tool_args = kept.call.args
    row.action = kept.action
    row.result_summary = kept.text
    row.result_details = "" if step.names_erased else kept.details
    row.outcome = step.outcome
    row.approved_by_policy = attempt.approved
    row.is_outside_text = step.outside_text
    row.categories = sorted(step.categories)
    undo = attempt.undo
    row.undo_call = {"name": undo.name, "args": undo.args} if undo else None
    row.subject = msgspec.to_builtins(step.subject)
    db.add(row)
    db.flush()
    return row.tool_exec_id


def _alternatives(call: Call, doubt: Ambiguous) -> tuple[Alternative, ...]:
    alternatives = []
    for label, option in doubt.options:
        chosen = option if isinstance(option, Call) else Call(call.name, call.args | option)
        alternatives.append(Alternative(label, (chosen,)))
    return tuple(alternatives)


def _with_citations(done: Done, caller: Caller) -> Done:
    """Put into a result's details those of its citations that the caller may get."""
    cited = tuple(citation for citation in done.cited if not citation.categories & caller.withheld)
    lines = [done.details, *(citation.line for citation in cited if citation.excerpt)]
    left_out = len(done.cited) - len(cited)
    if left_out:
        lines.append(f"{left_out} may not go to this model's server. Settings can allow that, under Privacy.")
    return replace(done, details="\n".join(line for line in lines if line), cited=cited)


def _capped(text: str) -> str:
    kept = storable(text[:MAX_OUTPUT])
    if len(text) > MAX_OUTPUT:
        return f"{kept}\n[Cut off after {MAX_OUTPUT:,} characters.]"
    return kept
