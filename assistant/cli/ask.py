"""The command `ask`."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import storable
from assistant.base.values import Tone, Trigger
from assistant.cli.running import WhileOpen
from assistant.cli.turn_report import TurnReport
from assistant.core.chats.chat import Chat
from assistant.core.chats.service import Chats
from assistant.core.commands.router import Router
from assistant.core.extension.terminal import Commands
from assistant.core.language.crisis import speaks_of_self_harm
from assistant.core.llm.client import LLMClient
from assistant.core.senses.context import MAX_ATTACHMENTS, Context, ContextCollector
from assistant.core.senses.emotion.store import EmotionSignalStore
from assistant.core.turns.orchestrator import MAX_QUESTION_BYTES, Orchestrator, check_question
from assistant.terminal import output
from assistant.terminal.downloads import CommandModel, Downloads


class AskCommand:
    """Asks one question, as the overlay would."""

    def __init__(
        self,
        while_open: WhileOpen,
        orchestrator: Orchestrator,
        chats: Chats,
        router: Router,
        llm: LLMClient,
        collector: ContextCollector,
        emotions: EmotionSignalStore,
        command_model: CommandModel,
        downloads: Downloads,
        report: TurnReport,
    ) -> None:
        self._while_open = while_open
        self._orchestrator = orchestrator
        self._chats = chats
        self._router = router
        self._llm = llm
        self._collector = collector
        self._emotions = emotions
        self._command_model = command_model
        self._downloads = downloads
        self._report = report

    def declare(self, commands: Commands) -> None:
        ask = commands.add("ask", self.ask, "ask a question")
        ask.add_argument(
            "text", metavar="TEXT", nargs="+", help="the question, or - to read it from standard input"
        )
        ask.add_argument(
            "--continue", dest="follow_up", action="store_true", help="go on with the latest chat"
        )
        ask.add_argument(
            "--model", dest="to_model", action="store_true", help="ask the model, even if it is a command"
        )
        ask.add_argument(
            "--file",
            dest="files",
            metavar="FILE",
            action="append",
            default=[],
            help="attach a text or a picture",
        )
        ask.add_argument(
            "--send-pictures",
            action="store_true",
            help="let the attached pictures go to a server on another machine",
        )
        ask.add_argument("--no-context", action="store_true", help="sense nothing for this question")
        tones = ("auto", *(tone.lower() for tone in Tone))
        ask.add_argument("--tone", choices=tones, type=str.lower, help="set the chat's tone")

    def ask(self, arguments: Namespace) -> int:
        """The question is read and checked before the profile is opened."""
        is_piped = arguments.text == ["-"]
        text = output.read_input(MAX_QUESTION_BYTES) if is_piped else " ".join(arguments.text)
        check_question(text)
        if not text.strip():
            raise InvalidInput("The question is empty, so nothing was asked.")
        status: int = self._while_open(partial(self._ask, arguments, text, is_piped=is_piped))
        return status

    async def _ask(self, arguments: Namespace, text: str, *, is_piped: bool) -> int:
        context = replace(await self._context(arguments), pasted=is_piped)
        chat = await self._chat(arguments)
        await self._command_model.fetch()
        needs_model = await self._needs_model(storable(text).strip(), chat)
        if needs_model or arguments.to_model:
            await self._downloads.fetch_chat_model()
        self._report.follow(arguments, chat)
        turn = await self._orchestrator.ask(
            text, chat, Trigger.COMMAND_LINE, context, to_model=arguments.to_model
        )
        assert turn
        return self._report.conclude(arguments, turn)

    async def _context(self, arguments: Namespace) -> Context:
        if len(arguments.files) > MAX_ATTACHMENTS:
            raise InvalidInput(f"A question takes at most {MAX_ATTACHMENTS} files.")
        await self._emotions.recall()
        context = Context() if arguments.no_context else self._collector.collect()
        if context.needs_consent:
            output.note(
                "The screen is not allowed. `assistant config set context.screen_capture true` allows it."
            )
        files = [await self._collector.attach_file(Path(name)) for name in arguments.files]
        if arguments.send_pictures:
            await self._llm.locate()
            read = await self._collector.finish_reading(Context(attachments=tuple(files)))
            host = self._llm.remote_host
            files = [
                replace(file, picture_allowed_for=host if file.picture else "") for file in read.attachments
            ]
        return replace(context, attachments=(*context.attachments, *files))

    async def _chat(self, arguments: Namespace) -> Chat:
        latest = await self._chats.latest() if arguments.follow_up else None
        chat = latest or Chat()
        if arguments.tone:
            tone = None if arguments.tone == "auto" else Tone(arguments.tone.upper())
            await self._chats.choose_tone(chat, tone)
        return chat

    async def _needs_model(self, question: str, chat: Chat) -> bool:
        if speaks_of_self_harm(question):  # such words get their answer at once, and wait for no download
            return False
        route = await self._router.route(question, chat.turns)
        return not route.is_command
