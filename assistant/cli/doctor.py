"""The command `doctor`."""

from argparse import Namespace
from dataclasses import asdict
from functools import partial
from pathlib import Path

from assistant.base.errors import StorageError, Unavailable
from assistant.cli.running import WhileOpen
from assistant.core.doctor import Doctor
from assistant.core.extension.findings import Finding, Standing
from assistant.core.extension.terminal import Commands
from assistant.native import local_socket
from assistant.terminal import output


class DoctorCommand:
    """Prints each finding as soon as it is made."""

    def __init__(
        self,
        while_open: WhileOpen,
        home: Path,
        doctor: Doctor,
    ) -> None:
        self._while_open = while_open
        self._home = home
        self._doctor = doctor

    def declare(self, commands: Commands) -> None:
        commands.add("doctor", self.doctor, "say what works here, and how to fix what does not")

    def doctor(self, arguments: Namespace) -> int:
        """A profile that cannot be opened is a finding too."""
        try:
            is_broken = self._while_open(partial(self._examine, arguments))
        except StorageError as error:
            _show(arguments, Finding("Database", Standing.BROKEN, str(error)))
            return 1
        return 1 if is_broken else 0

    async def _examine(self, arguments: Namespace) -> bool:
        """Returns whether anything is broken."""
        status = None
        try:
            status = local_socket.request(self._home, "status")
            tray_app = Finding(
                "Tray app", Standing.OK, "running" if status else "not running; `assistant` starts it"
            )
        except Unavailable as error:
            tray_app = Finding("Tray app", Standing.BROKEN, str(error))
        _show(arguments, tray_app)
        findings = [tray_app]
        async for finding in self._doctor.examine(status["hotkey_problems"] if status else None):
            _show(arguments, finding)
            findings.append(finding)
        return any(finding.verdict is Standing.BROKEN for finding in findings)


def _show(arguments: Namespace, finding: Finding) -> None:
    text = f"{finding.verdict:9}{finding.check:13}{finding.detail}"
    if finding.fix:
        text += f"\n{'':22}{finding.fix}"
    output.result(arguments, asdict(finding), text)
