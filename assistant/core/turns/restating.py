"""Has a small model put a roundabout request into plain commands, which the router then reads.

Left to call the tools itself, such a model drops one of two steps in half of all cases.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.core.chats.snapshot import Turn
from assistant.core.commands.router import Router
from assistant.core.commands.wording import has_several_clauses, has_several_parts, is_a_question
from assistant.core.llm.client import LLMClient, Target
from assistant.core.llm.prompt import EarlierTurn, Outline
from assistant.core.llm.wire import Delta
from assistant.core.search.inquiry import says
from assistant.core.tools.step import Call
from assistant.core.turns.history import question_part
from assistant.core.turns.prompting import Assignment
from assistant.privacy.sharing import Part

INSTRUCTION = (
    "You rewrite a request to a desktop assistant as short, plain commands, one on each line. "
    "Each is complete in itself. You do not carry them out."
)
EXAMPLES = {
    "the plants look dry, so a reminder at 6 to water them, and compost needs buying too": (
        "Remind me at 6 to water the plants\nAdd compost to my shopping list"
    ),
    "I've paid the gas bill, cross it out": "Tick off gas bill",
    "what's 12 times 14, and then give me ten minutes on the clock": (
        "What is 12 times 14\nSet a timer for ten minutes"
    ),
}
LONGEST_REQUEST = 400  # characters
MOST_TOKENS = 100


def is_worth_restating(assignment: Assignment, earlier: Sequence[Turn]) -> bool:
    """Whether the user's own words alone ask a small model for changes, in more than one clause."""
    request = assignment.question
    disclosure = assignment.disclosure
    if not disclosure.target.is_small or assignment.is_translated or disclosure.context.attachments:
        return False
    if len(request) > LONGEST_REQUEST or is_a_question(request):
        return False
    if earlier and says("referring_back", request):  # the restating does not read the chat
        return False
    is_roundabout = has_several_parts(request) or has_several_clauses(request)
    return is_roundabout and any(tool.traits.stores for tool in assignment.tools)


async def restated_calls(
    llm: LLMClient, router: Router, assignment: Assignment, earlier: Sequence[Turn]
) -> list[Call]:
    """Empty unless each line is a whole command, of a tool that the model may call."""
    calls: list[Call] = []
    for line in await _plain_commands(llm, assignment.disclosure.target, assignment.question):
        route = await router.route(line, earlier)
        names = [call.name for call in route.calls]
        if not (names and route.is_command) or route.question or len(router.tools_named(names)) < len(names):
            return []
        calls += route.calls
    return calls


async def _plain_commands(llm: LLMClient, target: Target, request: str) -> list[str]:
    shown = [EarlierTurn([Part(_asking(said))], [], Part(plain)) for said, plain in EXAMPLES.items()]
    task = replace(question_part(request, target.remote_host), text=_asking(request))
    options = {"temperature": 0, "max_tokens": MOST_TOKENS}
    prompt = llm.prompt(target, Outline([Part(INSTRUCTION)], task, history=shown, options=options))
    deltas: list[Delta] = []
    await llm.complete(target, prompt, deltas.append)
    if any(delta.finish_reason == "length" for delta in deltas):
        return []
    lines = "".join(delta.answer for delta in deltas).splitlines()
    return [line.strip() for line in lines if line.strip()]


def _asking(request: str) -> str:
    return f"Request: {request}"
