import sys
import time
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

from assistant.base.errors import AssistantError, InvalidInput
from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.features.voice.ears import Ears
from assistant.features.voice.feature import Voice
from assistant.native.decoders import decoder_for
from assistant.native.programs import environment
from assistant.terminal import output
from assistant.terminal.downloads import Downloads


async def transcribe(core: Core, arguments: Namespace) -> int:
    """A file that cannot be read is named, and the others are still done."""
    ears = core.service(Voice).ears
    status = 0
    for name in arguments.files:
        try:
            decoder = decoder_for(Path(name))
        except AssistantError as error:
            status = max(status, _report(error))
            continue
        for model in ears.missing:
            await Downloads(core.models, core.events).install(model)
        try:
            text, seconds = await _read(ears, Path(name), decoder)
        except InvalidInput as error:
            status = _report(error)
            continue
        shown = f"{name}: {text}".rstrip() if len(arguments.files) > 1 else text
        output.result(arguments, {"file": name, "text": text, "seconds": round(seconds, 3)}, shown)
    return status


def _report(error: AssistantError) -> int:
    output.note(str(error))
    return 2 if isinstance(error, InvalidInput) else 1


async def _read(ears: Ears, file: Path, decoder: list[str] | None) -> tuple[str, float]:
    bar: Any = None

    def show(done: float, total: float) -> None:
        from tqdm import tqdm

        nonlocal bar
        if bar is None:
            interval = 0.1 if sys.stderr.isatty() else 5
            name = output.printable(file.name)
            bar = tqdm(desc=name, total=round(total) or None, unit="s", leave=False, mininterval=interval)
        bar.update(round(done) - bar.n)

    hearing = await ears.fetch()
    await ears.transcriber.load(hearing)
    began = time.perf_counter()
    try:
        text = await ears.transcriber.read_file(file, hearing, decoder, environment(), show)
    finally:
        if bar is not None:
            bar.close()
    return text, time.perf_counter() - began


def declare(core: Core, commands: Commands) -> None:
    parser = commands.add("transcribe", partial(transcribe, core), "write down the speech in audio files")
    parser.add_argument("files", metavar="FILE", nargs="+", help="WAV, FLAC, MP3, OGG or M4A")
