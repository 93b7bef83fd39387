"""The tools that look at the machine, and the shell."""

import asyncio
import contextlib
import time
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import psutil

from assistant.base.clock import duration_text
from assistant.base.text import one_line, size_text
from assistant.base.values import Category
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.native.programs import run_in_shell
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask

SAMPLE_SECONDS = 0.3
SHOWN = 5


class System:
    def __init__(self, privacy: PrivacyManager) -> None:
        self._privacy = privacy

    @tool(
        Traits(
            "Check this machine",
            "gauge",
            outside_text=True,
            gives=Category.FILES,
            cues="ram cpu battery disk",
        ),
        lambda _, given: (
            "Check this machine"
            + ("" if given.topic == "all" else f" · {given.topic.replace('cpu', 'processor')}")
        ),
    )
    async def system_status(self, topic: Literal["all", "memory", "cpu", "disk", "battery"] = "all") -> Done:
        """Report this computer's memory, CPU load, disk space and battery, and the busiest programs."""
        parts = {"memory": self._memory, "cpu": self._processor, "disk": _disk, "battery": _battery}
        wanted = [part for name, part in parts.items() if topic in ("all", name)]
        return Done("\n".join([await asyncio.to_thread(part) for part in wanted]))

    def _top(self, usage: Counter[str]) -> list[tuple[str, int]]:
        """Which programs run is sensed like the active application."""
        shown = (
            (name, used)
            for name, used in usage.most_common()
            if used > 0 and not self._privacy.excludes(name)
        )
        return [] if self._privacy.is_on else [(one_line(name, 40), used) for name, used in shown][:SHOWN]

    def _memory(self) -> str:
        memory, usage = psutil.virtual_memory(), Counter[str]()
        for process in psutil.process_iter(["name", "memory_info"]):
            if held := process.info["memory_info"]:
                usage[process.info["name"] or "?"] += held.rss - getattr(held, "shared", 0)
        lines = [f"• {name}: {size_text(used)}" for name, used in self._top(usage)]
        return "\n".join(
            [
                f"Memory: {size_text(memory.total - memory.available)} of {size_text(memory.total)} in use.",
                *lines,
            ]
        )

    def _processor(self) -> str:
        processes, usage = list(psutil.process_iter(["name", "cpu_percent"])), Counter[str]()
        psutil.cpu_percent()
        time.sleep(SAMPLE_SECONDS)
        load = psutil.cpu_percent()
        for process in processes:
            with contextlib.suppress(psutil.Error):
                if process.pid:  # Windows counts idleness as process 0
                    usage[process.info["name"] or "?"] += round(process.cpu_percent())
        lines = [f"• {name}: {used}% of a core" for name, used in self._top(usage)]
        return "\n".join([f"Processor: {load:.0f}% busy.", *lines])

    @tool(
        Traits(
            "Run a command",
            "terminal",
            default=Policy.ASK,
            changes=True,
            outside_text=True,
            gives=Category.FILES,
            always_asks=True,
            cues="shell terminal execute",
            seconds=60,
        ),
        lambda _, given: "Run this command in your home folder",
        lambda _, given: given.command,
    )
    async def run_command(self, command: Annotated[str, about(min_length=1, max_length=10_000)]) -> Done:
        """Run a shell command on the user's computer, and get its output."""
        status, output = await run_in_shell(command)
        output = mask(output)
        if status is None:
            return Done("It printed too much, and was stopped.", output, failed=True)
        said = (
            f"It failed with status {status}."
            if status
            else "It ran."
            if output.strip()
            else "It ran, and printed nothing."
        )
        return Done(said, output.rstrip(), failed=bool(status))


def _disk() -> str:
    disk = psutil.disk_usage(str(Path.home()))
    return f"Disk: {size_text(disk.free)} of {size_text(disk.total)} free."


def _battery() -> str:
    if (battery := psutil.sensors_battery()) is None:
        return "Battery: none."
    left = f", about {duration_text(int(battery.secsleft) // 60 * 60)} left" if battery.secsleft > 0 else ""
    return f"Battery: {battery.percent:.0f}%{', plugged in' if battery.power_plugged else left}."
