"""From what a model may read, to the prompts that it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.base.values import Tone
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route, Router
from assistant.core.llm import tool_formats
from assistant.core.llm.client import LLMClient
from assistant.core.llm.prompt import Outline, Prompt, ToolRound
from assistant.core.senses.attachments import parts_of
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Tool
from assistant.core.turns.disclose import Disclosure
from assistant.core.turns.history import question_part
from assistant.core.turns.instructions import instructions, manner
from assistant.core.turns.tone import tone_for
from assistant.privacy.sharing import Part
from assistant.store.settings import USER_NAME, SettingsManager

TOOLS_STAY_FOR_TURNS = 2


@dataclass(frozen=True)
class Assignment:
    """All that a prompt is built from."""

    question: str
    disclosure: Disclosure
    tone: Tone | None
    tools: Sequence[Tool]
    must_call: bool  # the model may not answer without calling one of the tools
    has_native_calls: bool = True  # otherwise the model is first asked to choose a tool, in JSON
    rounds: tuple[ToolRound, ...] = ()  # the calls so far, with their results


class Prompter:
    """Chooses the tools and the tone for a question, and writes its prompts."""

    def __init__(self, settings: SettingsManager, llm: LLMClient, router: Router) -> None:
        self._settings = settings
        self._llm = llm
        self._router = router

    def assign(self, chat: Chat, question: str, route: Route, disclosure: Disclosure) -> Assignment:
        """What the model is to do first."""
        is_weak = disclosure.target.weak
        tools = self._router.tools_for(question, route, _recently_used_tools(chat), weak=is_weak)
        # A plain request for a tool that always asks: a wrong call can be denied, a refusal helps nobody.
        requested = [tool for tool in tools if tool.traits.always_asks and Call(tool.name) in route.calls]
        tone = None
        if chat.tone_is_chosen or not is_weak:
            tone = tone_for(question, chat, disclosure.context.emotion)
        return Assignment(question, disclosure, tone, requested or tools, must_call=bool(requested))

    def prompt(self, assignment: Assignment, *, choosing: bool = False) -> Prompt:
        """The next request. With `choosing`, it asks only which tool to call."""
        disclosure = assignment.disclosure
        target = disclosure.target
        context = disclosure.context
        tools = assignment.tools
        system = instructions(target, self._settings.get(USER_NAME), context, tools)
        system += manner(context.emotion, assignment.tone)
        if choosing:
            system.append(Part(tool_formats.choice_instructions(tools)))
            may_decline = bool(assignment.rounds) or not assignment.must_call
            options = tool_formats.choice_options(tools, may_decline=may_decline)
        elif assignment.has_native_calls:
            options = tool_formats.native_options(tools)
        else:
            options = {}
        # Attachments come first, so that a model can read them while the question is typed.
        preface = [*parts_of(context.attachments), *disclosure.evidence]
        question = question_part(assignment.question, target.remote_host)
        outline = Outline(system, question, preface, disclosure.history, assignment.rounds, options)
        return self._llm.prompt(target, outline)


def _recently_used_tools(chat: Chat) -> list[str]:
    finished = [turn for turn in chat.turns if turn.result]
    return [step.call.name for turn in finished[-TOOLS_STAY_FOR_TURNS:] for step in turn.steps]
