import sys
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from assistant.base.errors import AssistantError, InvalidInput
from assistant.cli.headless import with_core
from assistant.cli.models import download
from assistant.core.core import Core
from assistant.features.voice.ears import Ears
from assistant.features.voice.feature import Voice
from assistant.native.decoders import decoder_for
from assistant.native.programs import environment
from assistant.terminal import output


@with_core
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
            await download(core, model)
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
