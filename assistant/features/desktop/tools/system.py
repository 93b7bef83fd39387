"""The tools that look at the machine, and the shell."""

import asyncio
from typing import Annotated, Any, Literal

from assistant.base.categories import Category
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.native.programs import run_in_shell
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask


def _says_status(_: object, given: Any) -> str:
    if given.topic == "all":
        return "Check this machine"
    topic = "processor" if given.topic == "cpu" else given.topic
    return f"Check this machine · {topic}"


class SystemTools:
    """Reports on this machine's load, and runs shell commands."""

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
        _says_status,
    )
    async def system_status(self, topic: Literal["all", "memory", "cpu", "disk", "battery"] = "all") -> Done:
        """Report this computer's memory, CPU load, disk space and battery, and the busiest programs."""
        from assistant.features.desktop.machine import status_report

        return Done(await asyncio.to_thread(status_report, topic, self._privacy))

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
        says=lambda _, given: "Run this command in your home folder",
        exact=lambda _, given: given.command,
    )
    async def run_command(self, command: Annotated[str, about(min_length=1, max_length=10_000)]) -> Done:
        """Run a shell command on the user's computer, and get its output."""
        status, output = await run_in_shell(command)
        output = mask(output)
        if status is None:
            return Done("It printed too much, and was stopped.", output, failed=True)
        output = output.rstrip()
        if status != 0:
            return Done(f"It failed with status {status}.", output, failed=True)
        return Done("It ran." if output else "It ran, and printed nothing.", output)
