"""A model's work on a turn: it is asked, its calls are run, and it is asked again with their results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from assistant.base.categories import Category
from assistant.base.values import RequestStatus, ToolOutcome
from assistant.core.commands.pending import offering
from assistant.core.llm import tool_formats
from assistant.core.llm.calls import ModelCall
from assistant.core.llm.client import LLMClient, Target, empty_answer
from assistant.core.llm.failures import WAS_CUT, NoToolCalls, PromptWasCut
from assistant.core.llm.prompt import ToolRound
from assistant.core.llm.tool_formats import Calling
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Alternative, Call, Step
from assistant.core.tools.tool import numbered
from assistant.core.turns import claims
from assistant.core.turns.deeds import Deeds
from assistant.core.turns.disclose import Discloser
from assistant.core.turns.history import CHAT, result_of
from assistant.core.turns.model_request import ModelReply, Requester, as_call, gave_up
from assistant.core.turns.prompting import Assignment
from assistant.core.turns.running_turn import RunningTurn
from assistant.core.turns.translating import in_english
from assistant.privacy.sharing import Part

MAX_ROUNDS = 6
MAX_CALLS = 20
ANSWER_NOW = "Answer the user now, from what you know. If you do not know, or cannot do it, say so."
TRANSLATED_TIME = "I translated the time, and may have got it wrong. Do you mean this?"
REPEATED = "You made this call already, and it did not run again. Answer the user now, with what you know."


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
        while True:
            reply = await self._whole_reply()
            has_calls = reply.calls and self._assignment.calling is not Calling.MUST_NOT
            is_over = await self._run_round(reply) if has_calls else await self._accept(reply)
            if is_over:
                return

    async def carry_out(self, calls: Sequence[Call]) -> None:
        """Runs calls that were read from the model's words, as its own, up to the first that fails."""
        for done, call in enumerate(calls, 1):
            step = await self._run.execute(self._executor, call, self._caller())
            if step.outcome is not ToolOutcome.SUCCESS:
                self._asks_which(then=calls[done:])
                return

    @property
    def _deeds(self) -> Deeds:
        return Deeds(self._run, self._assignment, self._executor.tools)

    async def _accept(self, reply: ModelReply) -> bool:
        """Makes the reply the answer, but no false claim. Returns False where the model is to try again."""
        text = reply.held_back
        assignment = self._assignment
        deeds = self._deeds
        if not (text and deeds.is_false_claim(await self._in_english(text))):
            self._run.add_to_answer(text)
            deeds.correct_what_was_shown()
        elif assignment.asks_for_change and not self._run.turn.steps:
            self._run.change_request(status=RequestStatus.REJECTED)
            self._assignment = replace(
                assignment, calling=Calling.MUST, has_way_out=False, asks_for_change=False, rounds=()
            )
            return False
        else:
            deeds.tell_the_truth()
        if not self._run.turn.answer and not self._run.turn.steps:
            raise empty_answer()
        return True

    async def _in_english(self, reply: str) -> str:
        if not self._assignment.is_translated:
            return reply
        own_words = Part(reply[: claims.OPENING], CHAT, approved_for=self._target.remote_host)
        return await in_english(self._llm, self._target, own_words)

    def _asks_which(self, then: Sequence[Call] = ()) -> bool:
        """Where a tool asks which is meant, the user is to answer that, and not the model."""
        steps = self._run.turn.steps
        if not (steps and steps[-1].alternatives):
            return False
        self._run.add_to_answer(steps[-1].report)
        self._run.change(pending=offering(self._executor.followed_by(steps[-1].alternatives, then)))
        return True

    def _asks_about_a_translated_time(self, wanted: Sequence[ModelCall]) -> bool:
        """A small model makes "tomorrow" of "après-demain", and nothing here could tell."""
        calls = tuple(map(self._as_call, wanted))
        sets_a_time = any(self._deeds.is_a_change(call) and call.args.get("at") for call in calls)
        is_at_risk = self._assignment.is_translated and self._target.is_small and sets_a_time
        if not is_at_risk or self._run.chat.holds_outside_text or not all(map(self._executor.can_run, calls)):
            return False
        label = ", then ".join(map(self._executor.preview, calls))
        self._run.add_to_answer(numbered(TRANSLATED_TIME, [label]))
        self._run.change(pending=offering([Alternative(label, calls)]))
        return True

    async def _whole_reply(self) -> ModelReply:
        """Once tools have run, a turn cannot begin again. So a prompt that was cut is fitted here."""
        before = self._run.turn
        try:
            return await self._next_reply()
        except PromptWasCut as cut:
            if not before.steps:
                raise
            self._run.change_request(status=RequestStatus.REJECTED)
            self._run.change(answer=before.answer, reasoning=before.reasoning)
            self._run.warn(WAS_CUT)
            self._retarget(replace(self._target, context_tokens=cut.tokens_read))
            return await self._next_reply()

    async def _next_reply(self) -> ModelReply:
        assignment = self._assignment
        may_call = bool(assignment.tools) and assignment.calling is not Calling.MUST_NOT
        if may_call and not assignment.has_native_calls:
            choice = await self._requester.request(self._run, assignment, choosing=True)
            if choice.calls or choice.is_blocked:
                return choice
        try:
            return await self._requester.request(
                self._run, assignment, claims=self._deeds.is_false_claim if self._deeds.are_wanted else None
            )
        except NoToolCalls:
            if not (assignment.tools and assignment.has_native_calls):
                raise
            self._run.change_request(status=RequestStatus.REJECTED)
            self._assignment = replace(assignment, has_native_calls=False)
            return await self._next_reply()

    async def _run_round(self, reply: ModelReply) -> bool:
        """Runs the calls and keeps their results for the next prompt. Returns whether that ends the turn."""
        calls = reply.calls
        steps_before = len(self._run.turn.steps)
        if steps_before + len(calls) > MAX_CALLS:
            raise gave_up("The model took too many steps, and was stopped. Ask for less at once.")
        if self._asks_about_a_translated_time(calls):
            return True
        results = [await self._call(call) for call in calls]
        steps = self._run.turn.steps[steps_before:]
        were_valid = not any(step.invalid for step in steps)
        is_stuck = self._has_called_wrongly and not were_valid
        self._has_called_wrongly = self._has_called_wrongly or not were_valid
        if is_stuck and not any(step.outcome is ToolOutcome.SUCCESS for step in self._run.turn.steps):
            raise gave_up("The model called a tool wrongly twice. Put it another way, or retry.")
        if self._assignment.has_native_calls:
            as_messages = partial(
                tool_formats.native_exchange, self._run.requests[-1].text, reply.reasoning_details, calls
            )
        else:
            as_messages = partial(tool_formats.plain_exchange, calls)
        rounds = (*self._assignment.rounds, ToolRound(results, as_messages))
        if not steps or is_stuck or len(rounds) == MAX_ROUNDS:
            calling = Calling.MUST_NOT  # only words are left; without any, the cards are the answer
        elif self._assignment.has_way_out and (not were_valid or self._deeds.may_be_half_done):
            calling = Calling.MUST
        else:
            calling = Calling.MAY
        self._assignment = replace(
            self._assignment, rounds=rounds, calling=calling, only_talks=not self._run.turn.steps
        )
        return self._asks_which() or (were_valid and self._do_cards_suffice(steps))

    def _do_cards_suffice(self, steps: Sequence[Step]) -> bool:
        """A weak model would garble any result. A small one would take seconds to repeat a change's card."""
        are_changes = all(
            step.outcome is ToolOutcome.SUCCESS and self._deeds.is_a_change(step.call) for step in steps
        )
        is_all_done = bool(steps) and are_changes and not self._deeds.may_be_half_done
        return self._target.weak or (is_all_done and bool(self._target.call_opening))

    async def _call(self, wanted: ModelCall) -> Part:
        """Runs one call, and returns what the model is told of it."""
        call = self._as_call(wanted)
        fault = ""
        if call.name in tool_formats.WAYS_OUT:
            return Part(ANSWER_NOW)
        if wanted.parsed() is None:
            fault = "The arguments were not one whole JSON object."
        elif self._is_repeated(call):
            return Part(REPEATED)
        caller = self._caller()
        step = await self._run.execute(self._executor, call, caller, fault)
        tool = self._executor.tools.get(call.name)
        shown = tool.traits.gives if tool else None
        if shown and shown in step.categories & caller.withheld:  # it ran, so the user has said yes
            self._allow(shown)
        return result_of(step, _told_of(step, self._assignment))

    def _as_call(self, wanted: ModelCall) -> Call:
        """A name that the app knows only in English is taken from the translation, where that gave one."""
        call = as_call(wanted)
        for read in self._assignment.read_as:
            if read.name == call.name:
                names = self._executor.tools[call.name].traits.in_english
                return Call(
                    call.name, call.args | {name: read.args[name] for name in names if name in read.args}
                )
        return call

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
        self._retarget(replace(self._target, approved=self._target.approved | {category}))

    def _retarget(self, target: Target) -> None:
        disclosure = replace(self._assignment.disclosure, target=target)
        self._assignment = replace(self._assignment, disclosure=disclosure)

    def _does_the_same(self, step: Step, call: Call) -> bool:
        """As a reminder "in ten days" does, after one for that date."""
        is_done = step.outcome is ToolOutcome.SUCCESS and step.call.name == call.name
        stores = is_done and self._executor.tools[call.name].traits.stores
        return bool(stores) and self._executor.preview(call) == self._executor.preview(step.call)

    def _is_repeated(self, call: Call) -> bool:
        """Whether the call was denied, or was made already and nothing has been changed since."""
        steps = [step for step in self._run.turn.steps if not step.invalid]
        if any(step.call == call and step.outcome is ToolOutcome.BLOCKED for step in steps):
            return True
        for step in reversed(steps):
            if step.call == call or self._does_the_same(step, call):
                return True
            if (
                step.outcome is ToolOutcome.SUCCESS
                and self._deeds.is_a_change(step.call)
                and not self._deeds.is_a_change(call)
            ):
                break
        return False


def _told_of(step: Step, assignment: Assignment) -> str:
    if step.outcome is ToolOutcome.FAILED and assignment.is_translated:
        return f"Error: {step.text} Call it again with English words."
    if step.invalid:
        return f"Error: {step.text} Correct the call; you have one more try."
    if step.outcome is ToolOutcome.BLOCKED:
        return f"{step.text} Do not try it again, or in another way. Tell the user."
    if step.names_erased:
        return step.text
    report = step.report
    most_characters = assignment.disclosure.target.context_tokens  # about a quarter of the context
    if len(report) > most_characters:
        report = f"{report[:most_characters]}\n[Cut off.]"
    return report if step.outcome is ToolOutcome.SUCCESS else f"Error: {report}"
