"""The sound that comes with a reminder or a timer."""

import contextlib
import sys

from assistant.base.errors import Unavailable
from assistant.base.paths import RESOURCES
from assistant.native.programs import first_installed, launch


async def chime() -> None:
    """Plays the sound. It stays silent where nothing can play, since the popup is there either way."""
    sound = str(RESOURCES / "chime.wav")
    with contextlib.suppress(Unavailable, RuntimeError):
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(sound, winsound.SND_FILENAME | winsound.SND_ASYNC)
        elif player := first_installed(["afplay"], ["paplay"], ["pw-play"], ["aplay"]):
            await launch([*player, sound])
