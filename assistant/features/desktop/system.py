"""The tools that look at the machine, and the shell."""

import asyncio
from typing import Annotated, Literal

from assistant.base.categories import Category
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.native.programs import run_in_shell
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask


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
        from assistant.features.desktop.machine import Machine, battery, disk

        machine = Machine(self._privacy)
        parts = {"memory": machine.memory, "cpu": machine.processor, "disk": disk, "battery": battery}
        wanted = [part for name, part in parts.items() if topic in ("all", name)]
        return Done("\n".join([await asyncio.to_thread(part) for part in wanted]))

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
