from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from assistant.base.setting import Section
from assistant.base.values import Trigger
from assistant.core.control.actions import DICTATE, PUSH_TO_TALK, Action
from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.findings import Finding
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.features.voice import settings
from assistant.features.voice.ears import Ears
from assistant.features.voice.speaker import Speaker
from assistant.features.voice.talk import Talk


class Voice:
    def __init__(self, core: Core) -> None:
        self.ears, self.speaker = Ears(core), Speaker(core)
        self.talk = Talk(core, self.ears, self.speaker)

    async def close(self) -> None:
        await self.talk.close()
        await self.speaker.close()
        await self.ears.transcriber.close()


def feature(core: Core) -> Feature:
    voice = Voice(core)

    def action(name: str, label: str, key: str) -> Action:
        async def press(_: Trigger) -> None:
            held = core.hotkeys.held
            voice.talk.press(name, is_held=held is not None and held[1].name == name)

        return Action(name, label, key, press, release=partial(voice.talk.release, name))

    def attach(shell: Any) -> None:
        from assistant.features.voice.windows import VoiceWindows

        VoiceWindows(shell, voice.talk)

    def examine() -> AsyncIterator[Finding]:
        from assistant.features.voice import checks

        return checks.examine(core, voice.ears)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.voice.cli import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("transcribe",), declare_commands),
        settings=settings.ALL,
        pages=(
            Page(
                "voice",
                Section.VOICE,
                "microphone",
                view(f"{__package__}.page:VoicePage", voice.ears, voice.speaker),
                place=Place.SETTINGS,
            ),
        ),
        actions=(action(PUSH_TO_TALK, "Talk", "V"), action(DICTATE, "Dictate", "C")),
        service=voice,
        attach=attach,
        examine=examine,
        watch=voice.speaker.follow_turns,
        close=voice.close,
    )
