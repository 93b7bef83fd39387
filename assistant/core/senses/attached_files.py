"""The text of a file that the user attaches to a question."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from assistant.base.errors import InvalidInput, WorkerError
from assistant.base.text import storable
from assistant.privacy.masking import mask

MAX_TEXT_BYTES = 2**20
MAX_IMAGE_BYTES = 50 * 2**20
IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
# Gives a document's text, with secrets masked; or None for a file that is best read as it stands.
ReadDocument = Callable[[Path], Awaitable[str | None]]


async def text_of_file(path: Path, read_document: ReadDocument) -> str | None:
    """Returns the file's text with secrets masked, or None for a picture, whose text a worker must read."""
    from assistant.core.files.bundles import member_of
    from assistant.core.files.text import require_size

    try:
        member = member_of(path)
        if not path.is_file():
            raise InvalidInput("It is not a file. Attach the files in it.")
        if member.suffix in IMAGES:
            require_size("It", member.size, MAX_IMAGE_BYTES)
            return None
        text = await read_document(path)
        if not text:
            text = await asyncio.to_thread(lambda: mask(member.text(MAX_TEXT_BYTES)))
    except OSError as cause:
        raise InvalidInput(f"{storable(path.name)} cannot be read: {cause.strerror}.") from cause
    except (InvalidInput, WorkerError) as cause:
        raise InvalidInput(f"{storable(path.name)} cannot be attached. {cause}") from cause
    if not text.strip():
        raise InvalidInput(f"{member.name} is empty.")
    return text
