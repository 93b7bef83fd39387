import asyncio
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from assistant.base.errors import AssistantError, InvalidInput
from assistant.base.text import listed, one_line, size_text, storable
from assistant.base.values import Result, Tone, ToolOutcome, Trigger
from assistant.cli.headless import with_core
from assistant.cli.models import download, fetch_command_model
from assistant.core.chats.chat import Chat, ChatUpdated, Turn
from assistant.core.core import Core
from assistant.core.language.crisis import speaks_of_self_harm
from assistant.core.senses.context import MAX_ATTACHMENTS, Context
from assistant.core.turns.orchestrator import MAX_QUESTION_BYTES, check_question
from assistant.native import local_socket
from assistant.terminal import output
from assistant.terminal.approvals import approve_in_terminal


def ask(arguments: Namespace) -> int | None:
    arguments.piped = arguments.text == ["-"]
    arguments.text = output.read_input(MAX_QUESTION_BYTES) if arguments.piped else " ".join(arguments.text)
    check_question(arguments.text)
    if not arguments.text.strip():
        raise InvalidInput("The question is empty, so nothing was asked.")
    return _ask(arguments)


@with_core
async def _ask(core: Core, arguments: Namespace) -> int:
    context = await _context(core, arguments)
    chat = (arguments.follow_up and await core.chats.latest()) or Chat()
    if arguments.tone:
        await core.chats.choose_tone(chat, None if arguments.tone == "auto" else Tone(arguments.tone.upper()))
    await fetch_command_model(core)
    question = storable(arguments.text).strip()
    # Such words get their answer at once, and do not wait for a download.
    needs_no_model = (
        speaks_of_self_harm(question) or (await core.router.route(question, chat.pending)).is_command
    )
    if arguments.to_model or not needs_no_model:
        await fetch_needed_model(core)
    if not arguments.json:
        core.events.subscribe(_Printer(chat))
    approve_in_terminal(core, chat)
    turn = await core.orchestrator.ask(
        arguments.text, chat, Trigger.COMMAND_LINE, context, to_model=arguments.to_model
    )
    assert turn
    problem = turn.problem or (turn.answer if turn.result is Result.FAILED else "")
    if arguments.json:
        output.result(arguments, _record(turn) | {"error": problem or None}, "")
    elif turn.result is Result.SUCCESS and not turn.answer:
        output.result(arguments, {}, turn.steps[-1].report)
    if turn.help_line:
        output.note(turn.help_line)
    _warn_if_nothing_would_ring(core, turn)
    for each in turn.attachments:
        output.note(f"{each.name}: {each.problem}" if each.problem else f"(With: {each.name})")
    for cited in () if turn.is_command else filter(lambda it: it.excerpt, turn.cited):
        output.note(f"(With: {one_line(cited.line, 100)})")
    if turn.result is not Result.SUCCESS:
        output.note(problem or "Stopped, because privacy mode was switched on.")
        return 1
    for warning in turn.warnings:
        output.note(f"{warning}.")
    if turn.finish_reason == "length":
        output.note("The answer was cut off at the model's length limit.")
    if turn.withheld:
        keys = listed(sorted(f"share.{category.lower()}" for category in turn.withheld))
        output.note(
            f"Earlier turns were not sent to {turn.typed_to}. Each needs the switch of what it holds: {keys}."
        )
    if core.models.is_weak(turn.model):
        output.note(
            "(From the starter model, a weak stand-in. `assistant models install` gets a better one.)"
        )
    return 0


async def _context(core: Core, arguments: Namespace) -> Context:
    if len(arguments.files) > MAX_ATTACHMENTS:
        raise InvalidInput(f"A question takes at most {MAX_ATTACHMENTS} files.")
    await core.emotions.recall()
    context = Context() if arguments.no_context else core.context.collect()
    if context.needs_consent:
        output.note(
            "The screen is not allowed. `assistant config set context.screen_capture true` allows it."
        )
    files = [await core.context.attach_file(Path(each)) for each in arguments.files]
    return replace(context, pasted=arguments.piped, attachments=(*context.attachments, *files))


def _record(turn: Turn) -> dict[str, object]:
    tools = [
        {"name": step.call.name, "args": step.call.args, "outcome": step.outcome, "result": step.report}
        for step in turn.steps
    ]
    route = "command" if turn.is_command else "model"
    return {
        "reply": turn.answer or "\n".join(step.report for step in turn.steps),
        "route": route,
        "tools": tools,
        "result": turn.result,
        "model": turn.model,
        "tone": turn.tone and turn.tone.lower(),
        "warnings": turn.warnings,
        "attachments": [{"name": it.name, "text": it.text} for it in turn.attachments if it.is_usable],
        "cited": [
            {"kind": it.kind, "label": it.label, "text": it.excerpt} for it in turn.cited if it.excerpt
        ],
    }


def _warn_if_nothing_would_ring(core: Core, turn: Turn) -> None:
    done = [core.executor.tools[step.call.name] for step in turn.steps if step.outcome is ToolOutcome.SUCCESS]
    if any(tool.traits.needs_tray_app for tool in done) and not local_socket.request(
        core.paths.home, "status"
    ):
        output.note("The tray app is not running, so this will not pop up. Start it with `assistant`.")


async def fetch_needed_model(core: Core) -> None:
    """Where this fails, the turn still runs: the question is saved, and the turn says what is missing."""
    if not core.models.needs_download():
        return
    model = core.models.named() or core.models.recommended()
    if output.has_terminal() and not output.confirm(
        f"Download {model.title} ({size_text(model.download_size)})?"
    ):
        return
    try:
        await download(core, core.models.named())
    except AssistantError as error:
        output.note(str(error))


class _Printer:
    """Prints the answer as it grows. When the reader goes away, the turn stops."""

    def __init__(self, chat: Chat) -> None:
        self._chat, self._printed, self._steps_told = chat, 0, 0
        self._command = asyncio.current_task()

    def __call__(self, event: object) -> None:
        if event != ChatUpdated(self._chat) or not self._chat.turns or self._printed < 0:
            return
        turn = self._chat.turns[-1]
        if turn.is_command:  # whole, and only if it worked: a failure goes to standard error
            text = f"{turn.answer}\n" if not self._chat.busy and turn.result is Result.SUCCESS else ""
        elif self._chat.busy:
            for step in [each for each in turn.steps if each.outcome][self._steps_told :]:
                self._steps_told += 1
                output.note(f"[{step.action}: {one_line(step.text, 200)}]")
            text, self._printed = turn.answer[self._printed :], len(turn.answer)
        else:
            text = "\n" if self._printed and not turn.answer.endswith("\n") else ""
        try:
            print(output.printable(text), end="", flush=True)
        except BrokenPipeError:
            self._printed = -1
            assert self._command
            self._command.cancel()
