import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.errors import AssistantError, InvalidInput, Refused, Unavailable
from assistant.base.setting import Choice
from assistant.base.tasks import finish
from assistant.base.text import one_line, storable
from assistant.base.values import ToolOutcome
from assistant.core.errors import ErrorHandler
from assistant.core.tools.policy import Caller, Verdict, judge, policy_setting
from assistant.core.tools.step import Approval, Call, Decision, Step
from assistant.core.tools.tool import Arguments, Done, Policy, Tool
from assistant.store.database import Database
from assistant.store.settings import SettingsManager
from assistant.store.tables import InteractionSession, ToolExecution

MAX_OUTPUT = 16_000
APPROVAL_SECONDS = 600
# Recording competes with drawing for the interpreter, and would double the time until the result shows.
DRAWING_SECONDS = 0.04


@dataclass
class _Attempt:
    step: Step
    caller: Caller
    show: Callable[[Step], None]
    approved: bool = False
    undo: Call | None = None

    def end(self, outcome: ToolOutcome, text: str) -> None:
        self.step = replace(self.step, outcome=outcome, text=_capped(text), approval=None)


class ToolExecutor:
    def __init__(self, database: Database, settings: SettingsManager, errors: ErrorHandler) -> None:
        self._database, self._settings, self._errors = database, settings, errors
        self.tools: dict[str, Tool] = {}  # replaced whole, so any thread may read it
        self.policies: dict[str, Choice] = {}
        self.attended = False  # whether somebody is there to answer an approval
        self._waiting: dict[Approval, asyncio.Future[Decision]] = {}

    def add(self, tools: Iterable[Tool]) -> None:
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
        return Policy.ALLOW if tool.traits.internal else Policy(self._settings.get(self.policies[tool.name]))

    def for_models(self) -> list[Tool]:
        usable = (tool for tool in self.tools.values() if not tool.traits.internal)
        return [tool for tool in usable if self.policy_of(tool) is not Policy.BLOCK]

    def categories_of(self, calls: Iterable[Call]) -> frozenset[Category]:
        tools = (self.tools[call.name] for call in calls if call.name in self.tools)
        return frozenset(category for tool in tools for category in tool.traits.categories)

    def expiring_results(self) -> dict[str, Category]:
        """The tools whose stored results expire, each with the category whose time applies."""
        traits = {name: tool.traits for name, tool in self.tools.items()}
        return {name: each.gives for name, each in traits.items() if each.result_expires and each.gives}

    def preview(self, call: Call) -> str:
        """What a call would do, or why it could not."""
        tool = self.tools[call.name]
        try:
            return " · ".join(filter(None, tool.describe(tool.check(call.args))))
        except AssistantError as error:
            return str(error)

    def decide(self, approval: Approval, decision: Decision) -> None:
        if (waiting := self._waiting.get(approval)) and not waiting.done():
            waiting.set_result(decision)

    async def execute(
        self, call: Call, caller: Caller, show: Callable[[Step], None] = lambda _: None, *, fault: str = ""
    ) -> Step:
        """`show` gets each state of the call. A call that comes with a `fault` is only recorded."""
        attempt = _Attempt(Step(call, one_line(call.name, 60)), caller, show)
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
        await asyncio.sleep(DRAWING_SECONDS if self.attended else 0)
        await self._record(attempt, attempt.step)
        attempt.show(attempt.step)

    async def _attempt(self, attempt: _Attempt, fault: str) -> None:
        call, caller = attempt.step.call, attempt.caller
        tool = self.tools.get(call.name)
        if tool is None or (tool.traits.internal and caller.by_model):
            raise InvalidInput(f"There is no tool “{one_line(call.name, 60)}”.")
        attempt.step = replace(attempt.step, action=tool.traits.title)
        if fault:
            raise InvalidInput(fault)
        args = tool.check(call.args)
        action, exact = tool.describe(args)
        attempt.step = replace(attempt.step, action=storable(action), exact=storable(exact))
        verdict = judge(tool.traits, self.policy_of(tool), caller)
        if verdict.policy is Policy.BLOCK and verdict.why:
            raise Refused(verdict.why)
        if verdict.policy is Policy.ASK:
            await self._ask(attempt, tool, verdict)
        if self.policy_of(tool) is Policy.BLOCK:  # read again: it may have changed while the user was asked
            raise Refused(f"“{tool.traits.title}” is blocked. Settings can allow it, under Tools.")
        attempt.approved = True
        attempt.step = replace(attempt.step, categories=tool.traits.categories)
        if verdict.policy is Policy.ASK:  # what is risky leaves a trace even if the app dies meanwhile
            cut_off = replace(
                attempt.step, outcome=ToolOutcome.FAILED, text="Assistant closed while this ran."
            )
            await self._record(attempt, cut_off)
        attempt.step = replace(attempt.step, outside_text=tool.traits.outside_text)
        attempt.show(attempt.step)
        done = _with_citations(await self.run_limited(tool, args), caller)
        categories = tool.traits.categories.union(done.categories, *(each.categories for each in done.cited))
        attempt.undo = done.undo
        attempt.step = replace(
            attempt.step,
            details=_capped(done.details),
            cited=done.cited,
            categories=categories,
            names_erased=done.names_erased,
        )
        attempt.end(ToolOutcome.FAILED if done.failed else ToolOutcome.SUCCESS, done.text)

    async def run_limited(self, tool: Tool, args: Arguments) -> Done:
        try:
            async with asyncio.timeout(tool.traits.seconds):
                return await tool.run(args)
        except TimeoutError:
            raise Unavailable(f"This took more than {tool.traits.seconds:g} s, and was stopped.") from None

    async def _ask(self, attempt: _Attempt, tool: Tool, verdict: Verdict) -> None:
        if not self.attended:
            raise Refused(f"“{tool.traits.title}” needs approval, and there is no terminal to ask in.")
        approval = Approval(verdict.why, can_remember=not verdict.why)
        self._waiting[approval] = asyncio.get_running_loop().create_future()
        attempt.show(replace(attempt.step, approval=approval))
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
        caller, undo = attempt.caller, attempt.undo

        def save(db: Session) -> int | None:
            if db.get(InteractionSession, caller.session_id) is None:
                return None  # its chat was deleted meanwhile
            assert step.outcome
            row = (step.id and db.get(ToolExecution, step.id)) or ToolExecution(session_id=caller.session_id)
            kept = Step(Call(step.call.name), "") if caller.private else step
            if step.names_erased:
                kept = replace(kept, details="")
            row.tool_name, row.tool_args = one_line(kept.call.name, 200), kept.call.args
            row.action, row.result_summary, row.result_details = kept.action, kept.text, kept.details
            row.outcome, row.approved_by_policy = step.outcome, attempt.approved
            row.is_outside_text = step.outside_text
            row.categories = sorted(step.categories)
            row.undo_call = {"name": undo.name, "args": undo.args} if undo else None
            db.add(row)
            db.flush()
            return row.tool_exec_id

        row_id = await self._database.write(save)
        attempt.step = replace(attempt.step, id=row_id, can_undo=bool(undo and row_id))


def _with_citations(done: Done, caller: Caller) -> Done:
    cited = tuple(each for each in done.cited if not each.categories & caller.withheld)
    lines = [done.details, *(each.line for each in cited if each.excerpt)]
    if left_out := len(done.cited) - len(cited):
        lines.append(f"{left_out} may not go to this model's server. Settings can allow that, under Privacy.")
    return replace(done, details="\n".join(filter(None, lines)), cited=cited)


def _capped(text: str) -> str:
    cut = f"\n[Cut off after {MAX_OUTPUT:,} characters.]" if len(text) > MAX_OUTPUT else ""
    return storable(text[:MAX_OUTPUT]) + cut
