"""Wires the talk keys, the spoken replies and their windows into the app."""

from collections.abc import AsyncIterator
from functools import partial
from typing import TYPE_CHECKING

from assistant.base.setting import Section
from assistant.base.values import Ability, Trigger
from assistant.core.control.actions import DICTATE, PUSH_TO_TALK, Action
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.findings import Finding
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.features.voice import settings
from assistant.features.voice.continuation import Continuation
from assistant.features.voice.desktop_keyboard import DesktopKeyboard
from assistant.features.voice.dictation import Dictation
from assistant.features.voice.ears import Ears
from assistant.features.voice.history import History
from assistant.features.voice.questions import SpokenQuestions
from assistant.features.voice.service import Voice
from assistant.features.voice.speaker import Speaker
from assistant.features.voice.styles import Styles
from assistant.features.voice.talk import Talk
from assistant.features.writing.service import Writing

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.features.voice.views.indicator import Indicator
    from assistant.ui.shell import Shell

SWAP_DICTATION = "SWAP_DICTATION"


def feature(core: Core) -> Feature:
    voice = _voice(core)
    page = Page("voice", Section.VOICE, "microphone", partial(_page, core, voice), place=Place.SETTINGS)
    build_history = partial(_history_page, voice)
    history = Page("dictations", "Dictations", "microphone", build_history, ("dictations",), comes_last=True)
    return Feature(
        terminal=TerminalCommands(("transcribe", "tidy"), partial(_declare_commands, core, voice)),
        settings=settings.ALL,
        pages=(page, history),
        actions=(
            _talk_key(voice.talk, PUSH_TO_TALK, "Talk", "V"),
            _talk_key(voice.talk, DICTATE, "Dictate", "C"),
            Action(
                SWAP_DICTATION,
                "Swap a dictation for what was heard",
                "Q",
                lambda _: voice.dictation.swap(),
                needs=Ability.SELECTION,
            ),
        ),
        service=voice,
        attach=partial(_attach, core, voice),
        examine=partial(_examine, core, voice),
        watch=voice.speaker.follow_turns,
        close=voice.close,
    )


def _voice(core: Core) -> Voice:
    ears = Ears(core.settings, core.models.folder, core.helper_models, core.new_worker())
    speaker = Speaker(core.settings, core.helper_models, core.events, core.errors)
    keyboard = DesktopKeyboard(core.settings, core.secrets, core.events)
    styles = Styles(core.settings, core.sensors, partial(core.service, Writing))
    history = History(core.database, core.settings, core.events)
    dictation = Dictation(styles, history, Continuation(core.hotkeys), core.sensors, core.events)
    questions = SpokenQuestions(
        core.orchestrator, core.router, core.executor, core.context, core.sensors, core.events
    )
    talk = Talk(
        ears,
        speaker,
        dictation,
        questions,
        styles,
        core.microphone,
        core.sensors,
        core.hotkeys,
        core.privacy,
        core.settings,
        core.events,
        core.errors,
    )
    return Voice(ears, speaker, keyboard, dictation, questions, styles, history, talk)


def _talk_key(talk: Talk, name: str, label: str, key: str) -> Action:
    async def press(_: Trigger) -> None:
        talk.press(name)

    return Action(name, label, key, press, release=partial(talk.release, name), has_a_row=True)


def _attach(core: Core, voice: Voice, shell: "Shell") -> None:
    from assistant.features.voice.views.windows import VoiceWindows

    def build_indicator() -> "Indicator":
        from assistant.features.voice.views.indicator import Indicator

        return Indicator(shell, voice.talk, core.helper_models, core.orchestrator)

    VoiceWindows(shell, voice.dictation, voice.history, voice.questions, voice.keyboard, build_indicator)


def _page(core: Core, voice: Voice, shell: "Shell") -> "QWidget":
    from assistant.features.voice.views.microphone_rows import MicrophoneRows
    from assistant.features.voice.views.page import VoicePage

    microphone_rows = MicrophoneRows(shell, core.microphone, core.permissions)
    return VoicePage(
        shell,
        microphone_rows,
        voice.ears,
        voice.speaker,
        voice.keyboard,
        core.helper_models,
        core.models.folder,
    )


def _history_page(voice: Voice, shell: "Shell") -> "QWidget":
    from assistant.features.voice.views.history_page import history_page

    return history_page(shell, voice.history, voice.dictation)


def _examine(core: Core, voice: Voice) -> AsyncIterator[Finding]:
    from assistant.features.voice.checks import VoiceChecks

    return VoiceChecks(voice.ears, core.microphone, core.permissions, core.settings).examine()


def _declare_commands(core: Core, voice: Voice, commands: Commands) -> None:
    from assistant.features.voice.cli import TidyCommand, TranscribeCommand
    from assistant.terminal.downloads import Downloads

    TranscribeCommand(voice.ears, Downloads(core.models, core.events)).declare(commands)
    TidyCommand(voice.styles, core.settings).declare(commands)
