"""The last step of a turn: carry the command out, show the evidence, or have the model answer."""

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import listed
from assistant.base.values import ToolOutcome
from assistant.core.commands.pending import offering
from assistant.core.commands.router import Route, Router
from assistant.core.language.crisis import help_line_for
from assistant.core.llm.client import LLMClient
from assistant.core.search.finding import Finder
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.policy import Caller
from assistant.core.turns.answer_notes import note_on_figures, note_on_masking
from assistant.core.turns.citing import with_citations_mended
from assistant.core.turns.direct_answers import direct_answer, is_answered_directly
from assistant.core.turns.disclose import Discloser, Disclosure, NoModel
from assistant.core.turns.gather import Gathered
from assistant.core.turns.history import question_part
from assistant.core.turns.model_request import Requester
from assistant.core.turns.model_rounds import ModelRounds
from assistant.core.turns.prompting import Assignment, Prompter
from assistant.core.turns.restating import is_worth_restating, restated_calls
from assistant.core.turns.running_turn import RunningTurn
from assistant.core.turns.tone import tone_for
from assistant.core.turns.translating import in_english
from assistant.core.turns.understand import Understanding


class Answerer:
    """Writes the answer into a running turn, which shows it as it grows."""

    def __init__(
        self,
        llm: LLMClient,
        router: Router,
        executor: ToolExecutor,
        discloser: Discloser,
        prompter: Prompter,
        requester: Requester,
        finder: Finder,
    ) -> None:
        self._finder = finder
        self._llm = llm
        self._router = router
        self._executor = executor
        self._discloser = discloser
        self._prompter = prompter
        self._requester = requester

    async def carry_out(self, run: RunningTurn, route: Route) -> None:
        """Answers a command: runs its calls in order, up to the first that fails."""
        # A command that fails, or must first ask something, holds the same kind of words as one that runs.
        categories = self._executor.categories_of(route.calls)
        run.change(
            is_command=True,
            typed_to=self._llm.remote_host,
            answer=route.question or route.reply,
            pending=route.pending,
            categories=categories,
        )
        if route.problem:
            raise InvalidInput(route.problem)
        if route.question:
            return
        caller = Caller(run.session_id, run.turn.private, after_outside_text=run.turn.pasted)
        for done, call in enumerate(route.calls, 1):
            step = await run.execute(self._executor, call, caller)
            categories |= step.categories
            run.change(answer="\n".join(each.report for each in run.turn.steps), categories=categories)
            if step.alternatives:
                alternatives = self._executor.followed_by(step.alternatives, route.calls[done:])
                run.change(pending=offering(alternatives))
            if step.outcome is not ToolOutcome.SUCCESS:
                return

    async def add_what_was_found(self, run: RunningTurn, gathered: Gathered) -> None:
        if gathered.found.passages:
            direct = await direct_answer(gathered, self._finder)
            run.cite(direct.cited)
            run.change(answer=direct.text)  # the step still says where nothing was found

    def give_help_line(self, run: RunningTurn) -> None:
        """Answers words about self-harm with the help line alone."""
        run.change(answer=help_line_for(run.turn.question), help_line="", is_command=True)

    async def answer(
        self,
        run: RunningTurn,
        understanding: Understanding,
        gathered: Gathered,
        disclosure: Disclosure | NoModel,
    ) -> None:
        """Answers a question. Raises where that takes a model, and there is none or it fails."""
        wants_model = bool(run.turn.is_retry or understanding.route.calls or run.context.attachments)
        if is_answered_directly(gathered, disclosure, wants_model=wants_model):
            direct = await direct_answer(gathered, self._finder)
            run.cite(direct.cited)
            run.change(answer=direct.text, is_command=True, typed_to=self._llm.remote_host)
            _say_what_was_withheld(run, disclosure)
        elif isinstance(disclosure, NoModel):
            raise Unavailable(disclosure.problem, disclosure.remedy)
        else:
            await self._ask_model(run, understanding, disclosure)
        if note := note_on_masking(run.turn):
            run.warn(note)

    async def _ask_model(
        self, run: RunningTurn, understanding: Understanding, disclosure: Disclosure
    ) -> None:
        question = understanding.question
        target = disclosure.target
        emotion = disclosure.context.emotion
        tone = tone_for(question, run.chat, emotion)
        if not run.turn.private:  # neither a private question nor an emotion leaves a trace in the chat
            run.chat.tone = tone_for(question, run.chat, None)
        run.change(
            tone=tone,
            model=target.name,
            waiting_for="Loading the model" if target.file else "Connecting",
            typed_to=target.remote_host,
            attachments=disclosure.attachments,
            emotion=emotion,
        )
        assignment = await self._assign(run, understanding, disclosure)
        run.chat.offered_tools = tuple(tool.name for tool in assignment.tools)
        rounds = ModelRounds(run, assignment, self._llm, self._requester, self._executor, self._discloser)
        calls = []
        if is_worth_restating(assignment, run.chat.turns[:-1]):
            calls = await restated_calls(self._llm, self._router, assignment, run.chat.turns[:-1])
        if calls:
            await rounds.carry_out(calls)
        else:
            run.cite(assignment.disclosure.cited)
            _say_what_was_withheld(run, assignment.disclosure)
            await rounds.work()
            run.change(answer=with_citations_mended(run.turn.answer, assignment.disclosure.passages))
            if note := note_on_figures(run.turn, run.chat.turns[:-1], assignment.disclosure):
                run.warn(note)

    async def _assign(
        self, run: RunningTurn, understanding: Understanding, disclosure: Disclosure
    ) -> Assignment:
        """The router knows only English, so the tools for another language are picked for a translation."""
        question = understanding.question
        target = disclosure.target
        if target.weak or not understanding.route.is_foreign:
            return self._prompter.assign(run.chat, question, understanding.route, disclosure)
        english = await in_english(self._llm, target, question_part(question, target.remote_host))
        route = await self._router.route(english, run.chat.turns[:-1])
        return self._prompter.assign(run.chat, question, route, disclosure, english)


def _say_what_was_withheld(run: RunningTurn, disclosure: Disclosure | NoModel) -> None:
    if isinstance(disclosure, Disclosure) and disclosure.withheld_evidence:
        labels = listed(sorted(f"“{category.label}”" for category in disclosure.withheld_evidence))
        run.warn(f"{disclosure.target.remote_host} may not get {labels}: see Settings, under Privacy")
