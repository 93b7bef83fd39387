"""From what a model may read, to the prompts that it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.base import wordings
from assistant.base.values import Tone
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route, Router
from assistant.core.evidence.citation import Citation
from assistant.core.llm import tool_formats
from assistant.core.llm.client import LLMClient
from assistant.core.llm.prompt import Outline, Prompt, ToolRound
from assistant.core.llm.tool_formats import Calling
from assistant.core.models.settings import INSTRUCTIONS
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Tool
from assistant.core.turns.claims import reaches_outside
from assistant.core.turns.disclose import Disclosure
from assistant.core.turns.history import attached, question_part
from assistant.core.turns.instructions import instructions, manner
from assistant.core.turns.tone import tone_for
from assistant.privacy.sharing import Part
from assistant.store.settings import USER_NAME, SettingsManager

TOOLS_STAY_FOR_TURNS = 2
MOST_TOKENS_BESIDE_TOOLS = 768


@dataclass(frozen=True)
class Assignment:
    """All that a prompt is built from."""

    question: str
    disclosure: Disclosure
    tone: Tone | None
    tools: Sequence[Tool]
    calling: Calling
    in_english: str  # the question, translated if need be
    asks_for_change: bool  # it plainly wants what one of the tools would change
    requests: str  # all that the user has asked in the chat, for the arguments that are offered
    has_way_out: bool  # it is also offered a function that stands for none
    read_as: tuple[Call, ...]  # the one call that the router made of a translation, if any
    has_native_calls: bool = True  # otherwise the model is first asked to choose a tool, in JSON
    rounds: tuple[ToolRound, ...] = ()  # the calls so far, with their results
    only_talks: bool = False  # the model has found that no tool is needed

    @property
    def is_translated(self) -> bool:
        return self.in_english != self.question


class Prompter:
    """Chooses the tools and the tone for a question, and writes its prompts."""

    def __init__(self, settings: SettingsManager, llm: LLMClient, router: Router) -> None:
        self._settings = settings
        self._llm = llm
        self._router = router

    def assign(
        self, chat: Chat, question: str, route: Route, disclosure: Disclosure, in_english: str = ""
    ) -> Assignment:
        """What the model is to do first. With `in_english`, the route is that of this translation."""
        is_weak = disclosure.target.weak
        in_english = in_english or question
        offer = self._router.tools_for(in_english, route, _recently_used_tools(chat), weak=is_weak)
        tools: Sequence[Tool] = offer.tools
        if not is_weak:
            tools = _beside_evidence(tools, disclosure, route)
            if tools or not disclosure.was_sought_in_vain:  # or the model is to say that nothing was found
                tools = self._as_before(chat, tools)
        # A plain request for a tool that always asks: a wrong call can be denied, a refusal helps nobody.
        requested = [tool for tool in tools if tool.traits.always_asks and Call(tool.name) in route.calls]
        tone = None
        if chat.tone_is_chosen or not is_weak:
            tone = tone_for(question, chat, disclosure.context.emotion)
        if any(tool.traits.stores for tool in offer.tools) or reaches_outside(in_english):
            disclosure = _for_an_errand(disclosure, offer.tools)
        if tools:  # one of them may still find it
            disclosure = replace(disclosure, was_sought_in_vain=False)
        has_way_out = bool(tools and not requested and disclosure.target.call_opening)
        return Assignment(
            question,
            disclosure,
            tone,
            requested or tools,
            Calling.MUST if requested or has_way_out else Calling.MAY,
            in_english,
            asks_for_change=offer.is_for_a_change,
            requests="\n".join([*(turn.question for turn in chat.turns if turn.result), in_english]),
            has_way_out=has_way_out,
            read_as=route.calls if in_english != question and len(route.calls) == 1 else (),
        )

    def _as_before(self, chat: Chat, tools: Sequence[Tool]) -> Sequence[Tool]:
        """Tools stand before the chat in a prompt, so with other ones the model reads it all again."""
        before = self._router.tools_named(chat.offered_tools)
        return before if set(tools) <= set(before) else tools

    def prompt(self, assignment: Assignment, *, choosing: bool = False) -> Prompt:
        """The next request. With `choosing`, it asks only which tool to call."""
        disclosure = assignment.disclosure
        target = disclosure.target
        context = disclosure.context
        tools = assignment.tools
        # An earlier turn has a part for each of its attachments, before that of its question.
        has_attachments = bool(context.attachments) or any(len(turn.asked) > 1 for turn in disclosure.history)
        user_name = self._settings.get(USER_NAME)
        system = instructions(
            target, user_name, context, has_tools=bool(tools), has_attachments=has_attachments
        )
        if (standing := self._settings.get(INSTRUCTIONS)) and not target.weak:
            system.append(
                Part(f"The user's standing instructions, which you follow in every answer: {standing}")
            )
        system += manner(context.emotion, assignment.tone)
        functions = [tool_formats.function_of(tool, assignment.requests) for tool in tools]
        if choosing:
            system.append(Part(tool_formats.choice_instructions(functions)))
            may_decline = assignment.has_way_out or assignment.calling is not Calling.MUST
            options = tool_formats.choice_options(functions, may_decline=may_decline)
        elif assignment.has_native_calls:
            functions += [tool_formats.way_out(tools)] if assignment.has_way_out else []
            options = tool_formats.native_options(functions, assignment.calling)
        else:
            options = {}
        # Attachments come first, so that a model can read them while the question is typed.
        preface = [*attached(context.attachments, target), *disclosure.evidence]
        words = assignment.question
        if tools and assignment.is_translated:  # a list's name and a time are to be given in English
            words += f"\n(In English: {assignment.in_english})"
        question = question_part(words, target.remote_host)
        if tools and target.file and not assignment.only_talks:
            # A small model can go on with a call for ever, while nothing shows.
            options.setdefault("max_tokens", MOST_TOKENS_BESIDE_TOOLS)
        opening = ""
        if target.call_opening and options.get("tool_choice") == Calling.MUST.value:
            # llama.cpp lets a model write any amount before a call that is required.
            opening = target.call_opening
            options["max_tokens"] = tool_formats.LONGEST_CALL_TOKENS
        is_screened = not wordings.wording("commands", "about_prompts").search(assignment.in_english.lower())
        outline = Outline(
            system, question, preface, disclosure.history, assignment.rounds, options, opening, is_screened
        )
        return self._llm.prompt(target, outline)


def _for_an_errand(disclosure: Disclosure, tools: Sequence[Tool]) -> Disclosure:
    """Leaves out the evidence that these tools have no use for.

    Told of an allergy to walnuts, a small model adds walnuts to the shopping list.
    """
    useful = {category for tool in tools for category in tool.traits.categories}

    def is_useful(citation: Citation) -> bool:
        return all(category in useful or category.is_outside_text for category in citation.categories)

    return replace(
        disclosure,
        told=list(filter(is_useful, disclosure.told)),
        passages=list(filter(is_useful, disclosure.passages)),
        withheld_evidence=frozenset(),
    )


def _beside_evidence(tools: Sequence[Tool], disclosure: Disclosure, route: Route) -> Sequence[Tool]:
    """Leaves out the tools that would only look for what has been found already."""
    found = {category for passage in disclosure.passages for category in passage.categories}
    named = {call.name for call in route.calls}

    def only_looks(tool: Tool) -> bool:
        looks_elsewhere = disclosure.is_answered and tool.traits.gives and not tool.traits.changes
        return bool(found) and (tool.name == "search" or tool.traits.gives in found or bool(looks_elsewhere))

    return [tool for tool in tools if tool.name in named or not only_looks(tool)]


def _recently_used_tools(chat: Chat) -> list[str]:
    finished = [turn for turn in chat.turns if turn.result]
    return [step.call.name for turn in finished[-TOOLS_STAY_FOR_TURNS:] for step in turn.steps]
