"""The commands `transcribe` and `tidy`."""

import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from assistant.base.errors import AssistantError, InvalidInput
from assistant.core.extension.terminal import Commands
from assistant.features.voice.ears import Ears
from assistant.features.voice.settings import spoken_language
from assistant.features.voice.styles import ENGLISH, TIDIED, Destination, Styles
from assistant.native.decoders import decoder_for
from assistant.native.programs import environment
from assistant.store.settings import SettingsManager
from assistant.terminal import output
from assistant.terminal.downloads import Downloads, bar_interval

# Exit statuses.
DONE = 0
FAILED = 1
BAD_INPUT = 2


class TranscribeCommand:
    """Writes down the speech in audio files."""

    def __init__(self, ears: Ears, downloads: Downloads) -> None:
        self._ears = ears
        self._downloads = downloads

    def declare(self, commands: Commands) -> None:
        parser = commands.add("transcribe", self.transcribe, "write down the speech in audio files")
        parser.add_argument("files", metavar="FILE", nargs="+", help="WAV, FLAC, MP3, OGG or M4A")

    async def transcribe(self, arguments: Namespace) -> int:
        """Does every file, even after one that cannot be read, and returns the worst exit status."""
        statuses = [await self._transcribe_one(name, arguments) for name in arguments.files]
        return max(statuses)

    async def _transcribe_one(self, name: str, arguments: Namespace) -> int:
        try:
            decoder = decoder_for(Path(name))
        except AssistantError as error:
            return _report(error)
        for model in self._ears.missing:
            await self._downloads.install(model)
        try:
            text, seconds = await self._read(Path(name), decoder)
        except InvalidInput as error:
            return _report(error)
        shown = f"{name}: {text}".rstrip() if len(arguments.files) > 1 else text
        output.result(arguments, {"file": name, "text": text, "seconds": round(seconds, 3)}, shown)
        return DONE

    async def _read(self, file: Path, decoder: list[str] | None) -> tuple[str, float]:
        """Returns the file's words, and the seconds that they took once the model was loaded."""
        transcriber = self._ears.transcriber
        hearing = await self._ears.fetch()
        await transcriber.load(hearing)
        began = time.perf_counter()
        with closing(_FileProgress(file)) as progress:
            text = await transcriber.read_file(file, hearing, decoder, environment(), progress.show)
        return text, time.perf_counter() - began


class TidyCommand:
    """Shows what dictation would paste."""

    def __init__(self, styles: Styles, settings: SettingsManager) -> None:
        self._styles = styles
        self._settings = settings

    def declare(self, commands: Commands) -> None:
        parser = commands.add("tidy", self.tidy, "tidy each line of standard input, as dictation does")
        parser.add_argument("--terminal", action="store_true", help="as for a terminal")

    async def tidy(self, arguments: Namespace) -> None:
        language = spoken_language(self._settings) or ENGLISH
        destination = Destination(TIDIED, is_terminal=arguments.terminal, may_run_lines=arguments.terminal)
        for line in output.input_lines():
            written = await self._styles.written(line, language, destination)
            output.result(arguments, {"text": written.text}, written.text)


class _FileProgress:
    """A bar for the seconds of a file that are done. It appears with the first report of progress."""

    def __init__(self, file: Path) -> None:
        self._name = output.printable(file.name)
        self._bar: Any = None

    def show(self, done: float, total: float) -> None:
        from tqdm import tqdm

        if self._bar is None:
            self._bar = tqdm(
                desc=self._name, total=round(total) or None, unit="s", leave=False, mininterval=bar_interval()
            )
        self._bar.update(round(done) - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _report(error: AssistantError) -> int:
    """Tells why a file was not done, and returns the exit status for that."""
    output.note(str(error))
    return BAD_INPUT if isinstance(error, InvalidInput) else FAILED
