"""This machine's load, in words."""

import contextlib
import time
from collections import Counter
from pathlib import Path

import psutil

from assistant.base.clock import duration_text
from assistant.base.text import one_line, size_text
from assistant.privacy.manager import PrivacyManager

SAMPLE_SECONDS = 0.3
PROGRAMS_SHOWN = 5
MAX_PROGRAM_NAME = 40


def status_report(topic: str, privacy: PrivacyManager) -> str:
    """The report on one topic, or on "all". It blocks while it samples the processor."""
    lines = []
    if topic in ("all", "memory"):
        lines += _memory(privacy)
    if topic in ("all", "cpu"):
        lines += _processor(privacy)
    if topic in ("all", "disk"):
        lines.append(_disk())
    if topic in ("all", "battery"):
        lines.append(_battery())
    return "\n".join(lines)


def _memory(privacy: PrivacyManager) -> list[str]:
    memory = psutil.virtual_memory()
    usage = Counter[str]()
    for process in psutil.process_iter(["name", "memory_info"]):
        if held := process.info["memory_info"]:
            usage[_name_of(process)] += held.rss - getattr(held, "shared", 0)
    total = f"Memory: {size_text(memory.total - memory.available)} of {size_text(memory.total)} in use."
    programs = [f"• {name}: {size_text(used)}" for name, used in _busiest(usage, privacy)]
    return [total, *programs]


def _processor(privacy: PrivacyManager) -> list[str]:
    # Each first reading only starts the measurement.
    processes = list(psutil.process_iter(["name", "cpu_percent"]))
    psutil.cpu_percent()
    time.sleep(SAMPLE_SECONDS)
    total = f"Processor: {psutil.cpu_percent():.0f}% busy."
    usage = Counter[str]()
    for process in processes:
        with contextlib.suppress(psutil.Error, OSError):
            if process.pid:  # Windows counts idleness as process 0
                usage[_name_of(process)] += round(process.cpu_percent())
    programs = [f"• {name}: {used}% of a core" for name, used in _busiest(usage, privacy)]
    return [total, *programs]


def _disk() -> str:
    space = psutil.disk_usage(str(Path.home()))
    return f"Disk: {size_text(space.free)} of {size_text(space.total)} free."


def _battery() -> str:
    battery = psutil.sensors_battery()
    if battery is None:
        return "Battery: none."
    charge = f"Battery: {battery.percent:.0f}%"
    if battery.power_plugged:
        return f"{charge}, plugged in."
    if battery.secsleft > 0:
        minutes_left = int(battery.secsleft) // 60
        return f"{charge}, about {duration_text(minutes_left * 60)} left."
    return f"{charge}."


def _name_of(process: psutil.Process) -> str:
    return process.info["name"] or "?"


def _busiest(usage: Counter[str], privacy: PrivacyManager) -> list[tuple[str, int]]:
    """The programs that use the most. Which programs run is as private as the active application."""
    if privacy.is_on:
        return []
    programs = []
    for name, used in usage.most_common():
        if used > 0 and not privacy.excludes(name):
            programs.append((one_line(name, MAX_PROGRAM_NAME), used))
    return programs[:PROGRAMS_SHOWN]
