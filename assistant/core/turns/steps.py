"""The way through a turn: understand, gather, disclose, answer."""

from collections.abc import Awaitable

from assistant.base.values import RequestStatus
from assistant.core.chats.chat import in_force
from assistant.core.commands.router import Route
from assistant.core.language.crisis import help_line_for
from assistant.core.llm.client import LLMClient
from assistant.core.llm.failures import WAS_CUT, PromptWasCut
from assistant.core.senses.context import Context, ContextCollector
from assistant.core.turns.answer import Answerer
from assistant.core.turns.disclose import Discloser
from assistant.core.turns.gather import Gathered, Gatherer
from assistant.core.turns.running_turn import RunningTurn
from assistant.core.turns.understand import Handling, Understanding, understand
from assistant.core.turns.window_text import without_unrelated_window

CANNOT_SEE = "This model does not see pictures, and got only the text in them"


class TurnSteps:
    """Takes a saved question through the steps. Three give plain values, and the last fills the turn in."""

    def __init__(
        self,
        llm: LLMClient,
        collector: ContextCollector,
        gatherer: Gatherer,
        discloser: Discloser,
        answerer: Answerer,
    ) -> None:
        self._llm = llm
        self._collector = collector
        self._gatherer = gatherer
        self._discloser = discloser
        self._answerer = answerer

    async def take(self, run: RunningTurn, routing: Awaitable[Route], *, to_model: bool) -> None:
        """Returns once the answer is whole. A command needs no evidence or model, and skips two steps."""
        _show_help_line(run)
        route = await routing
        understanding = understand(
            run.turn.question,
            route,
            has_model=self._llm.is_available,
            has_capable_model=self._llm.is_capable,
            to_model=to_model,
        )
        match understanding.handling:
            case Handling.COMMAND:
                await self._answerer.carry_out(run, route)
                if run.turn.steps and run.turn.steps[-1].found_nothing:  # the journal may know of that hike
                    await self._answerer.add_what_was_found(run, await self._gather(run))
            case Handling.HELP_LINE:
                self._answerer.give_help_line(run)
            case Handling.QUESTION:
                await self._answer_question(run, understanding)

    async def _gather(self, run: RunningTurn) -> Gathered:
        return await self._gatherer.gather(run.turn.question, in_force(run.chat.turns)[:-1], run.chat.id)

    async def _answer_question(self, run: RunningTurn, understanding: Understanding) -> None:
        context = await self._finished_context(run)
        await self._llm.locate()
        gathered = await self._gather(run)
        context = without_unrelated_window(context, gathered)
        try:
            await self._disclose_and_answer(run, understanding, context, gathered)
        except PromptWasCut:
            if run.turn.steps:
                run.change(answer="")
                raise
            # The client now knows how much the server reads, and fits the prompt to that.
            run.close_requests(RequestStatus.REJECTED)
            run.change(answer="", reasoning="", warnings=(WAS_CUT,))
            await self._disclose_and_answer(run, understanding, context, gathered)

    async def _disclose_and_answer(
        self, run: RunningTurn, understanding: Understanding, context: Context, gathered: Gathered
    ) -> None:
        earlier = run.chat.answered_turns(include_private=run.turn.private)
        disclosure = self._discloser.disclose(earlier, run.chat.approved, context, gathered)
        await self._answerer.answer(run, understanding, gathered, disclosure)
        self._tell_of_unseen_pictures(run)

    def _tell_of_unseen_pictures(self, run: RunningTurn) -> None:
        pictures = [each for each in run.turn.attachments if each.picture and each.is_usable]
        host = run.turn.typed_to
        if pictures and not self._llm.may_see:
            run.warn(CANNOT_SEE)
        elif host and any(picture.picture_allowed_for != host for picture in pictures):
            run.warn(f"Without your yes, {host} got only the picture's text")

    async def _finished_context(self, run: RunningTurn) -> Context:
        """What goes with the question, once its pictures have been read."""
        context = self._collector.up_to_date(run.context)
        if run.turn.private:
            context = context.unsensed()
        if self._llm.is_available and any(attachment.is_pending for attachment in context.attachments):
            run.change(waiting_for="Reading the screen", attachments=context.attachments)
            return await self._collector.finish_reading(context)
        return context


def _show_help_line(run: RunningTurn) -> None:
    """At once, whatever becomes of the turn. Once in a chat is enough."""
    help_line = help_line_for(run.turn.question)
    if help_line and not any(turn.help_line for turn in run.chat.turns):
        run.change(help_line=help_line)
