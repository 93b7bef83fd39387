"""For child processes only: the import starts PortAudio."""

from typing import Any

from assistant.base.errors import Unavailable


def load_portaudio() -> Any:
    try:
        import sounddevice
    except OSError as cause:
        raise Unavailable("Sound needs PortAudio. Install it; Debian calls it libportaudio2.") from cause
    return sounddevice
