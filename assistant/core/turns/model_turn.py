"""A turn that a model answers, calling tools on the way."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from assistant.base.clock import now
from assistant.base.errors import ModelError, Unavailable
from assistant.base.text import as_markdown_text
from assistant.base.values import Category, EmotionState, RequestStatus, Tone, ToolOutcome
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route, Router
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.service import Guardrails
from assistant.core.guardrails.streaming import Reply
from assistant.core.llm import tool_formats
from assistant.core.llm.calls import ModelCall
from assistant.core.llm.client import LLMClient, Target, empty_answer
from assistant.core.llm.failures import NoToolCalls
from assistant.core.llm.prompt import EarlierTurn, Outline, Prompt, ToolRound
from assistant.core.llm.wire import Delta
from assistant.core.search.items import Citation
from assistant.core.senses.attachments import Attachment, parts_of
from assistant.core.senses.context import Context, ContextCollector
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.tools.step import Call, Step
from assistant.core.tools.tool import Tool
from assistant.core.turns import disclosure
from assistant.core.turns.consulting import Consult, Consulted, for_model
from assistant.core.turns.instructions import instructions, manner
from assistant.core.turns.running_turn import RunningTurn
from assistant.core.turns.tone import tone_for
from assistant.core.turns.turn_log import Request
from assistant.privacy.sharing import Clearance, Part
from assistant.store.settings import USER_NAME, SettingsManager

MAX_ROUNDS = 6
MAX_CALLS = 20
SHORT_FOLLOW_UP = 4  # words
TOOLS_STAY_FOR_TURNS = 2
# An answer is a chat in any case, and the user's name has no switch that could let it go later.
NOT_INHERITED = frozenset({Category.CHATS, Category.PROFILE})
_ABOUT_THE_USER = re.compile(r"(?i)(?:wh|how|do|am|is)\S* .*\b(?:my|I)\b")


@dataclass
class _Talk:
    """All that a prompt is built from."""

    target: Target
    question: str
    context: Context  # with the attachments and the emotion signal that the model gets
    attachments: tuple[Attachment, ...]  # all, each with the reason if it does not
    history: list[EarlierTurn]
    tools: list[Tool]
    must_call: bool = False
    native: bool = True
    is_blocked: bool = False
    tone: Tone | None = None
    evidence: list[Part] = field(default_factory=list)
    rounds: list[ToolRound] = field(default_factory=list)


class ModelTurns:
    def __init__(
        self,
        settings: SettingsManager,
        llm: LLMClient,
        router: Router,
        executor: ToolExecutor,
        collector: ContextCollector | None = None,
    ) -> None:
        self._collector = collector
        self.recalls: list[Callable[[str], Awaitable[list[Citation]]]] = []
        self.consult: Consult | None = None
        self.guardrails: Guardrails | None = None
        self._settings, self._llm, self._router, self._executor = settings, llm, router, executor

    @property
    def available(self) -> bool:
        try:
            return bool(self._llm.target())
        except Unavailable:
            return False

    @property
    def is_capable(self) -> bool:
        return self.available and not self._llm.target().weak

    @property
    def remote_host(self) -> str:
        return self._llm.target().remote_host if self.available else ""

    def not_allowed(self, chat: Chat) -> frozenset[Category]:
        """What the chosen model may not get in this chat."""
        return self._llm.clearance(self._target(chat)).withheld if self.available else frozenset()

    def _target(self, chat: Chat) -> Target:
        target = self._llm.target()
        approved = frozenset(category for host, category in chat.approved if host == target.remote_host)
        return replace(target, approved=approved)

    def allow(self, chat: Chat, categories: frozenset[Category]) -> None:
        chat.approved |= {(self.remote_host, category) for category in categories}

    def _talk(self, chat: Chat, question: str, route: Route, context: Context, *, private: bool) -> _Talk:
        target = self._target(chat)
        clearance = self._llm.clearance(target)
        earlier = [turn for turn in chat.turns if turn.result][-TOOLS_STAY_FOR_TURNS:]
        used = [step.call.name for turn in earlier for step in turn.steps]
        tools = self._router.tools_for(question, route, used, weak=target.weak)
        # A plain request for a tool that always asks: a wrong call can be denied, a refusal helps nobody.
        wanted = [each for each in tools if each.traits.always_asks and Call(each.name) in route.calls]
        context = context.unsensed() if private else context
        # Attachments get half of the model's context.
        attachments, room = disclosure.offered(context.attachments, clearance, target.context_tokens // 2)
        history = disclosure.history_of(
            chat.answered_turns(include_private=private), target.remote_host, room
        )
        emotion = context.emotion
        if emotion and (emotion.state is EmotionState.NEUTRAL or not clearance.allows(Category.EMOTION)):
            emotion = None
        usable = tuple(each for each in attachments if each.is_usable)
        context = replace(context, attachments=usable, emotion=emotion)
        tone = tone_for(question, chat, emotion) if chat.tone_is_chosen or not target.weak else None
        return _Talk(
            target,
            question,
            context,
            attachments,
            history,
            wanted or tools,
            must_call=bool(wanted),
            tone=tone,
        )

    def _prompt(self, talk: _Talk, *, choosing: bool = False) -> Prompt:
        system = instructions(talk.target, self._settings.get(USER_NAME), talk.context, talk.tools)
        system += manner(talk.context.emotion, talk.tone)
        options = tool_formats.native_options(talk.tools) if talk.native else {}
        if choosing:
            system.append(Part(tool_formats.choice_instructions(talk.tools)))
            may_decline = bool(talk.rounds) or not talk.must_call
            options = tool_formats.choice_options(talk.tools, may_decline=may_decline)
        question = disclosure.typed(talk.question, talk.target.remote_host)
        # Attachments come first, so that a model can read them while the question is typed.
        preface = [*parts_of(talk.context.attachments), *talk.evidence]
        outline = Outline(system, question, preface, talk.history, talk.rounds, options)
        return self._llm.prompt(talk.target, outline)

    async def send_ahead(
        self, chat: Chat, draft: str, route: Route, context: Context, *, private: bool
    ) -> None:
        await self._llm.locate()  # so that the window can say where the question would go
        talk = self._talk(chat, draft, route, context, private=private)
        talk.native = not (talk.tools and talk.target.file and await self._llm.lacks_tool_calls(talk.target))
        await self._llm.send_ahead(talk.target, self._prompt(talk, choosing=not talk.native))

    def _without_a_model(self, run: RunningTurn, route: Route, found: Consulted) -> str:
        """The answer, where no model can make one of the passages. Empty where the turn goes on."""
        is_withheld = any(each.categories & self.not_allowed(run.chat) for each in found.passages)
        if self.is_capable:
            note = (
                f" They were not sent to {self.remote_host}: Settings can allow that, under Privacy."
                * is_withheld
            )
            return found.shown(note) if found.is_asked and (is_withheld or not found.passages) else ""
        is_for_model = self.available and (run.turn.is_retry or route.calls or run.context.attachments)
        is_ours = found.is_asked or (found.stand_for_an_answer(run.turn.question) and not is_for_model)
        return found.shown() if is_ours else ""

    async def answer(self, run: RunningTurn, route: Route) -> None:
        context = run.context.unsensed() if run.turn.private else run.context
        if self._collector and self.available and any(each.is_pending for each in context.attachments):
            run.change(waiting_for="Reading the screen", attachments=context.attachments)
            await self._collector.finish_reading(context)
        await self._llm.locate()
        about = _subject(run)
        recalled = [each for recall in self.recalls for each in await recall(about)]
        found = await self.consult(run.turn.question, about) if self.consult else None
        if (
            recalled
            and not (found and found.is_asked)
            and not self.available
            and _ABOUT_THE_USER.match(run.turn.question)
        ):
            run.cite(recalled)
            lines = "\n".join(f"- {as_markdown_text(each.excerpt)}" for each in recalled)
            run.change(answer=f"There is no model to answer, but you told me:\n\n{lines}", is_command=True)
            return
        if found and (shown := self._without_a_model(run, route, found)):
            run.cite(found.passages)
            run.change(answer=shown, is_command=True, typed_to=self.remote_host)
            return
        try:
            talk = self._talk(run.chat, run.turn.question, route, run.context, private=run.turn.private)
        except Unavailable as cause:
            is_vain = found and not found.passages
            raise (
                Unavailable(f"{found.nothing} {cause}", cause.remedy) if found and is_vain else cause
            ) from None
        clearance = self._llm.clearance(talk.target)
        recalled = _add_evidence(talk, clearance, recalled, _as_told)
        if found and not talk.target.weak:
            as_sources = partial(for_model, is_asked=found.is_asked)
            recalled += _add_evidence(talk, clearance, found.passages, as_sources)
        tone = tone_for(run.turn.question, run.chat, talk.context.emotion)
        if not run.turn.private:  # neither that nor an emotion leaves a trace in the chat
            run.chat.tone = tone_for(run.turn.question, run.chat, None)
        run.change(
            tone=tone,
            model=talk.target.name,
            waiting_for="Loading the model" if talk.target.file else "Connecting",
            typed_to=talk.target.remote_host,
            attachments=talk.attachments,
            emotion=talk.context.emotion,
        )
        run.cite(recalled)
        talk.native = not (talk.tools and await self._llm.lacks_tool_calls(talk.target))
        was_invalid = False
        for round_number in range(MAX_ROUNDS + 1):
            if round_number == MAX_ROUNDS:
                talk.tools = []  # so that it comes to an answer
            if not (calls := await self._next_calls(run, talk)):
                if not run.turn.answer and not run.turn.steps:
                    raise empty_answer()
                return
            if round_number == MAX_ROUNDS or len(run.turn.steps) + len(calls) > MAX_CALLS:
                break
            steps_before = len(run.turn.steps)
            results = [await self._call(run, talk, call) for call in calls]
            if any(step.invalid for step in run.turn.steps[steps_before:]):
                if was_invalid:
                    raise _gave_up("The model called a tool wrongly twice. Put it another way, or retry.")
                was_invalid = True
            elif talk.target.weak:
                return  # the result is on its card, and a weak model would only garble it
            if talk.native:
                as_messages = partial(tool_formats.native_exchange, run.requests[-1].text, calls)
            else:
                as_messages = partial(tool_formats.plain_exchange, calls)
            talk.rounds.append(ToolRound(results, as_messages))
        raise _gave_up("The model took too many steps, and was stopped. Ask for less at once.")

    async def _next_calls(self, run: RunningTurn, talk: _Talk) -> list[ModelCall]:
        must_choose = talk.tools and not talk.native
        if must_choose and ((calls := await self._request(run, talk, choosing=True)) or talk.is_blocked):
            return calls
        try:
            return await self._request(run, talk)
        except NoToolCalls:
            if not (talk.native and talk.tools):
                raise
            run.change_request(status=RequestStatus.REJECTED)
            talk.native = False
            return await self._next_calls(run, talk)

    async def _request(self, run: RunningTurn, talk: _Talk, *, choosing: bool = False) -> list[ModelCall]:
        prompt, before = self._prompt(talk, choosing=choosing), run.turn
        run.requests += (Request(prompt.summary, now()),)
        run.change(
            categories=before.categories | (prompt.categories - NOT_INHERITED),
            withheld=prompt.withheld,
            turns_left_out=prompt.turns_left_out,
            finish_reason=None,
        )
        read = "\n".join(str(it.get("content") or "") for it in prompt.messages if it["role"] != "system")
        occasion = Occasion(run.session_id, prompt.categories, read)
        judge = replace(talk.target, approved=prompt.categories)  # it only gets its own reply back
        guard = await self.guardrails.guard(occasion, judge) if self.guardrails else None
        reply = Reply(guard, {tool.name for tool in talk.tools}, is_choice=choosing)

        def show(delta: Delta) -> None:
            text = reply.raw if choosing and not reply.guarded.notice else reply.text
            run.change_request(text=text, finish_reason=reply.finish_reason)
            reading = delta.prompt_read is not None and 0.1 < delta.prompt_read < 0.9
            run.change(
                answer="\n\n".join(filter(None, (before.answer, reply.text))),
                reasoning=before.reasoning + reply.reasoning,
                finish_reason=None if choosing else reply.finish_reason,
                waiting_for=f"Reading, {delta.prompt_read:.0%}" if reading else "Thinking",
                warnings=tuple(dict.fromkeys((*before.warnings, *reply.guarded.warnings))),
            )

        await reply.stream(self._llm, talk.target, prompt, show)
        calls, finish_reason = reply.calls, reply.finish_reason
        talk.is_blocked = bool(reply.guarded.notice)
        if calls:
            run.change_request(suggested=_as_call(calls[0]))
        # With no reason given, only closed arguments show that a call is whole.
        whole = finish_reason in ("tool_calls", "function_call", "stop") or (
            finish_reason is None and all(call.arguments for call in calls)
        )
        if calls and not (whole or choosing):
            raise _gave_up("The model was cut off in the middle of a tool call, so nothing ran. Retry.")
        if calls or choosing:  # the last request of a turn gets its status when the turn ends
            run.change_request(status=RequestStatus.SUCCESS)
        return calls

    async def _call(self, run: RunningTurn, talk: _Talk, wanted: ModelCall) -> Part:
        """Returns what the model is told."""
        call, target = _as_call(wanted), talk.target
        fault = "" if wanted.parsed() is not None else "The arguments were not one whole JSON object."
        if not fault and (repeated := self._repetition(run, call)):
            return Part(repeated)
        caller = Caller(
            run.session_id,
            run.turn.private,
            by_model=True,
            after_outside_text=run.chat.holds_outside_text,
            weak_model=target.weak,
            remote_model=not target.is_local,
            withheld=self._llm.clearance(target).withheld,
        )
        step = await run.execute(self._executor, call, caller, fault)
        tool = self._executor.tools.get(call.name)
        shown = tool.traits.gives if tool else None
        if shown and shown in step.categories & caller.withheld:  # it ran, so the user has said yes
            self.allow(run.chat, frozenset({shown}))
            talk.target = replace(target, approved=target.approved | {shown})
        return disclosure.result_of(step, _told_of(step, target))

    def _repetition(self, run: RunningTurn, call: Call) -> str:
        """A model in a loop must not ask the user again, nor make the same change again."""
        tool = self._executor.tools.get(call.name)
        outcomes: Sequence[object] = [step.outcome for step in run.turn.steps if step.call == call]
        if ToolOutcome.BLOCKED in outcomes:
            return "This was denied already. Tell the user."
        just_done = ToolOutcome.SUCCESS in outcomes and run.turn.steps[-1].call == call
        if tool and just_done and tool.traits.changes and not tool.traits.always_asks:
            return "This is done already, and was not done again."
        return ""


def _told_of(step: Step, target: Target) -> str:
    if step.invalid:
        return f"Error: {step.text} Correct the call; you have one more try."
    if step.outcome is ToolOutcome.BLOCKED:
        return f"{step.text} Do not try it again, or in another way. Tell the user."
    if step.names_erased:
        return step.text
    room = target.context_tokens  # as characters, about a quarter of the context
    report = step.report if len(step.report) <= room else f"{step.report[:room]}\n[Cut off.]"
    return report if step.outcome is ToolOutcome.SUCCESS else f"Error: {report}"


def _as_told(recalled: Sequence[Citation]) -> str:
    lines = "\n".join(f"- {each.excerpt}" for each in recalled)
    return f"What I told you earlier:\n{lines}"


def _add_evidence(
    talk: _Talk, clearance: Clearance, found: list[Citation], in_words: Callable[[Sequence[Citation]], str]
) -> list[Citation]:
    """Returns those that this model gets, since the answer lists them."""
    cited = [each for each in found if clearance.allows(*each.categories)]
    if cited:
        categories = frozenset[Category]().union(*(each.categories for each in cited))
        talk.evidence.append(Part(in_words(cited), categories))
    return cited


def _subject(run: RunningTurn) -> str:
    """A short follow-up is about the question before it."""
    asked = [turn.question for turn in run.chat.turns[-2:] if not turn.is_command]
    return " ".join(asked if len(run.turn.question.split()) < SHORT_FOLLOW_UP else asked[-1:])


def _as_call(call: ModelCall) -> Call:
    return Call(call.name, call.parsed() or {})


def _gave_up(message: str) -> ModelError:
    return ModelError(RequestStatus.REJECTED, message)
