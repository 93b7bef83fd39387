"""Loading PortAudio. It is for child processes only, since the import starts the library."""

from typing import Any

from assistant.base.errors import Unavailable


def load_portaudio() -> Any:
    """Returns the `sounddevice` module, or raises Unavailable if the system lacks PortAudio."""
    try:
        import sounddevice
    except OSError as cause:
        raise Unavailable("Sound needs PortAudio. Install it; Debian calls it libportaudio2.") from cause
    return sounddevice
