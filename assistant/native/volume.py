"""The volume of the default output."""

import asyncio
import re
import sys
from typing import Any

from msgspec import Struct

from assistant.base.errors import Unavailable
from assistant.native.programs import first_installed, output_of


class Volume(Struct, frozen=True):
    """How loud the output is set. A muted one keeps its level."""

    percent: int
    muted: bool


def _mixer() -> str:
    if command := first_installed(["pactl"], ["wpctl"], ["amixer"]):
        return command[0]
    raise Unavailable("The volume needs pactl, wpctl or amixer. Install pulseaudio-utils.")


def _level(pattern: str, output: str) -> float:
    """Picks the volume out of what a mixer has printed."""
    if level := re.search(pattern, output):
        return float(level[1])
    raise Unavailable("This output has no volume that can be set.")


def _on_windows(wanted: Volume | None) -> Volume:
    """Sets the volume if one is wanted, and returns what it then is. It blocks."""
    import comtypes
    from pycaw.pycaw import AudioUtilities

    try:
        comtypes.CoInitialize()  # once for each thread
        endpoint: Any = AudioUtilities.GetSpeakers().EndpointVolume
        if wanted:
            endpoint.SetMasterVolumeLevelScalar(wanted.percent / 100, None)
            endpoint.SetMute(wanted.muted, None)
        return Volume(round(endpoint.GetMasterVolumeLevelScalar() * 100), bool(endpoint.GetMute()))
    except (comtypes.COMError, OSError) as cause:
        raise Unavailable("There is no output whose volume can be set.") from cause


async def get_volume() -> Volume:
    if sys.platform == "win32":
        return await asyncio.to_thread(_on_windows, None)
    if sys.platform == "darwin":
        said = await output_of("osascript", "-e", "get volume settings")
        return Volume(round(_level(r"output volume:(\d+)", said)), "muted:true" in said)
    return await _get_on_linux()


async def _get_on_linux() -> Volume:
    mixer = _mixer()
    if mixer == "pactl":
        level, muted = await asyncio.gather(
            output_of("pactl", "get-sink-volume", "@DEFAULT_SINK@"),
            output_of("pactl", "get-sink-mute", "@DEFAULT_SINK@"),
        )
        return Volume(round(_level(r"(\d+) ?%", level)), "yes" in muted)
    if mixer == "wpctl":
        said = await output_of("wpctl", "get-volume", "@DEFAULT_AUDIO_SINK@")
        return Volume(round(_level(r"(\d+\.\d+)", said) * 100), "MUTED" in said)
    said = await output_of("amixer", "get", "Master")
    return Volume(round(_level(r"(\d+)%", said)), "[off]" in said)


async def set_volume(volume: Volume) -> None:
    if sys.platform == "win32":
        await asyncio.to_thread(_on_windows, volume)
    elif sys.platform == "darwin":
        script = f"set volume output volume {volume.percent} output muted {volume.muted}"
        await output_of("osascript", "-e", script)
    else:
        await _set_on_linux(volume)


async def _set_on_linux(volume: Volume) -> None:
    mixer = _mixer()
    level = f"{volume.percent}%"
    mute_switch = "1" if volume.muted else "0"
    if mixer == "pactl":
        await output_of("pactl", "set-sink-volume", "@DEFAULT_SINK@", level)
        await output_of("pactl", "set-sink-mute", "@DEFAULT_SINK@", mute_switch)
    elif mixer == "wpctl":
        await output_of("wpctl", "set-volume", "@DEFAULT_AUDIO_SINK@", level)
        await output_of("wpctl", "set-mute", "@DEFAULT_AUDIO_SINK@", mute_switch)
    else:
        await output_of("amixer", "set", "Master", level, "mute" if volume.muted else "unmute")
