import asyncio
import sys
from argparse import Namespace

from assistant.base.errors import AssistantError, InvalidInput
from assistant.base.text import size_text
from assistant.base.values import Result, Trigger
from assistant.cli import output
from assistant.cli.headless import with_core
from assistant.cli.models import download
from assistant.core.chat import Chat, ChatUpdated
from assistant.core.core import Core
from assistant.core.orchestrator import MAX_QUESTION_BYTES, check_question


def ask(arguments: Namespace) -> int | None:
    arguments.text = _standard_input() if arguments.text == ["-"] else " ".join(arguments.text)
    check_question(arguments.text)
    if not arguments.text.strip():
        raise InvalidInput("The question is empty, so nothing was asked.")
    return _ask(arguments)


def _standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_QUESTION_BYTES + 1)
    if len(data) > MAX_QUESTION_BYTES:
        raise InvalidInput("This text is too long: the limit is 1 MB. Send a part of it.")
    return data.decode("utf-8-sig", "replace")


@with_core
async def _ask(core: Core, arguments: Namespace) -> int:
    context = core.context.collect()
    await _fetch_needed_model(core)
    chat = (arguments.follow_up and await core.chats.latest()) or Chat()
    if not arguments.json:
        core.events.subscribe(_Printer(chat))
    turn = await core.orchestrator.ask(arguments.text, chat, Trigger.COMMAND_LINE, context)
    assert turn
    if arguments.json:
        record: dict[str, object] = {
            "reply": turn.answer,
            "route": "model",
            "tools": [],
            "result": turn.result,
            "model": turn.model,
        }
        output.result(arguments, record | {"error": turn.problem or None}, "")
    if turn.result is not Result.SUCCESS:
        output.note(turn.problem or "Stopped, because privacy mode was switched on.")
        return 1
    if turn.finish_reason == "length":
        output.note("The answer was cut off at the model's length limit.")
    if core.models.is_weak(turn.model):
        output.note(
            "(From the starter model, a weak stand-in. `assistant models install` gets a better one.)"
        )
    return 0


async def _fetch_needed_model(core: Core) -> None:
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
        self._chat, self._printed = chat, 0
        self._command = asyncio.current_task()

    def __call__(self, event: object) -> None:
        if event != ChatUpdated(self._chat) or not self._chat.turns or self._printed < 0:
            return
        turn = self._chat.turns[-1]
        if self._chat.busy:
            text, self._printed = turn.answer[self._printed :], len(turn.answer)
        else:
            text = "\n" if self._printed and not turn.answer.endswith("\n") else ""
        try:
            print(output.printable(text), end="", flush=True)
        except BrokenPipeError:
            self._printed = -1
            assert self._command
            self._command.cancel()
