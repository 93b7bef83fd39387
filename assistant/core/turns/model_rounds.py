"""A model's work on a turn: it is asked, its calls are run, and it is asked again with their results."""

from dataclasses import replace
from functools import partial

from assistant.base.categories import Category
from assistant.base.values import RequestStatus, ToolOutcome
from assistant.core.llm import tool_formats
from assistant.core.llm.calls import ModelCall
from assistant.core.llm.client import LLMClient, Target, empty_answer
from assistant.core.llm.failures import NoToolCalls
from assistant.core.llm.prompt import ToolRound
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Call, Step
from assistant.core.turns.disclose import Discloser
from assistant.core.turns.history import result_of
from assistant.core.turns.model_request import Requester, as_call, gave_up
from assistant.core.turns.prompting import Assignment
from assistant.core.turns.running_turn import RunningTurn
from assistant.privacy.sharing import Part

MAX_ROUNDS = 6
MAX_CALLS = 20


class ModelRounds:
    """Takes one turn through its rounds, until the model answers with no call."""

    def __init__(
        self,
        run: RunningTurn,
        assignment: Assignment,
        llm: LLMClient,
        requester: Requester,
        executor: ToolExecutor,
        discloser: Discloser,
    ) -> None:
        self._run = run
        self._assignment = assignment
        self._llm = llm
        self._requester = requester
        self._executor = executor
        self._discloser = discloser
        self._has_called_wrongly = False

    @property
    def _target(self) -> Target:
        return self._assignment.disclosure.target

    async def work(self) -> None:
        """Raises where the model fails, says nothing, or does not come to an end."""
        if self._assignment.tools and await self._llm.lacks_tool_calls(self._target):
            self._assignment = replace(self._assignment, has_native_calls=False)
        for _ in range(MAX_ROUNDS):
            calls = await self._next_calls()
            if not calls:
                return self._require_an_answer()
            if len(self._run.turn.steps) + len(calls) > MAX_CALLS:
                raise _too_many_steps()
            were_valid = await self._run_round(calls)
            if were_valid and self._target.weak:
                return None  # the result is on its card, and a weak model would only garble it
        self._assignment = replace(self._assignment, tools=[])  # so that it comes to an answer
        if await self._next_calls():
            raise _too_many_steps()
        return self._require_an_answer()

    def _require_an_answer(self) -> None:
        turn = self._run.turn
        if not turn.answer and not turn.steps:
            raise empty_answer()

    async def _next_calls(self) -> list[ModelCall]:
        """Asks the model. Where it wants no call, its answer is in the turn afterwards."""
        assignment = self._assignment
        if assignment.tools and not assignment.has_native_calls:
            choice = await self._requester.request(self._run, assignment, choosing=True)
            if choice.calls or choice.is_blocked:
                return choice.calls
        try:
            reply = await self._requester.request(self._run, assignment)
        except NoToolCalls:
            if not (assignment.tools and assignment.has_native_calls):
                raise
            self._run.change_request(status=RequestStatus.REJECTED)
            self._assignment = replace(assignment, has_native_calls=False)
            return await self._next_calls()
        return reply.calls

    async def _run_round(self, calls: list[ModelCall]) -> bool:
        """Runs the calls and keeps their results for the next prompt. Returns whether all were valid."""
        steps_before = len(self._run.turn.steps)
        results = [await self._call(call) for call in calls]
        were_valid = not any(step.invalid for step in self._run.turn.steps[steps_before:])
        if not were_valid:
            if self._has_called_wrongly:
                raise gave_up("The model called a tool wrongly twice. Put it another way, or retry.")
            self._has_called_wrongly = True
        if self._assignment.has_native_calls:
            as_messages = partial(tool_formats.native_exchange, self._run.requests[-1].text, calls)
        else:
            as_messages = partial(tool_formats.plain_exchange, calls)
        rounds = (*self._assignment.rounds, ToolRound(results, as_messages))
        self._assignment = replace(self._assignment, rounds=rounds)
        return were_valid

    async def _call(self, wanted: ModelCall) -> Part:
        """Runs one call, and returns what the model is told of it."""
        call = as_call(wanted)
        fault = ""
        if wanted.parsed() is None:
            fault = "The arguments were not one whole JSON object."
        elif objection := self._objection_to_repeating(call):
            return Part(objection)
        caller = self._caller()
        step = await self._run.execute(self._executor, call, caller, fault)
        tool = self._executor.tools.get(call.name)
        shown = tool.traits.gives if tool else None
        if shown and shown in step.categories & caller.withheld:  # it ran, so the user has said yes
            self._allow(shown)
        return result_of(step, _told_of(step, self._target))

    def _caller(self) -> Caller:
        return Caller(
            self._run.session_id,
            self._run.turn.private,
            by_model=True,
            after_outside_text=self._run.chat.holds_outside_text,
            weak_model=self._target.weak,
            remote_model=not self._target.is_local,
            withheld=self._llm.clearance(self._target).withheld,
        )

    def _allow(self, category: Category) -> None:
        """Lets the server have the category, for the rest of this turn and in the chat's later ones."""
        self._discloser.allow(self._run.chat, frozenset({category}))
        target = replace(self._target, approved=self._target.approved | {category})
        disclosure = replace(self._assignment.disclosure, target=target)
        self._assignment = replace(self._assignment, disclosure=disclosure)

    def _objection_to_repeating(self, call: Call) -> str:
        """A model in a loop must not ask the user again, nor make the same change again."""
        steps = self._run.turn.steps
        outcomes = [step.outcome for step in steps if step.call == call]
        if ToolOutcome.BLOCKED in outcomes:
            return "This was denied already. Tell the user."
        tool = self._executor.tools.get(call.name)
        was_just_done = ToolOutcome.SUCCESS in outcomes and steps[-1].call == call
        if tool and was_just_done and tool.traits.changes and not tool.traits.always_asks:
            return "This is done already, and was not done again."
        return ""


def _too_many_steps() -> Exception:
    return gave_up("The model took too many steps, and was stopped. Ask for less at once.")


def _told_of(step: Step, target: Target) -> str:
    if step.invalid:
        return f"Error: {step.text} Correct the call; you have one more try."
    if step.outcome is ToolOutcome.BLOCKED:
        return f"{step.text} Do not try it again, or in another way. Tell the user."
    if step.names_erased:
        return step.text
    report = step.report
    most_characters = target.context_tokens  # which makes about a quarter of the context
    if len(report) > most_characters:
        report = f"{report[:most_characters]}\n[Cut off.]"
    return report if step.outcome is ToolOutcome.SUCCESS else f"Error: {report}"
