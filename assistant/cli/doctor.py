from argparse import Namespace
from dataclasses import asdict

from assistant.base.errors import StorageError, Unavailable
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.doctor import Finding, Standing, examine
from assistant.native import local_socket
from assistant.terminal import output


def doctor(arguments: Namespace) -> int | None:
    try:
        return _examine(arguments)
    except StorageError as error:
        _show(arguments, Finding("Database", Standing.BROKEN, str(error)))
        return 1


@with_core
async def _examine(core: Core, arguments: Namespace) -> int:
    try:
        status = local_socket.request(core.paths.home, "status")
        findings = [
            Finding("Tray app", Standing.OK, "running" if status else "not running; `assistant` starts it")
        ]
    except Unavailable as error:
        status, findings = None, [Finding("Tray app", Standing.BROKEN, str(error))]
    _show(arguments, findings[0])
    async for finding in examine(core, status and status["hotkey_problems"]):
        findings.append(finding)
        _show(arguments, finding)
    return int(any(finding.verdict is Standing.BROKEN for finding in findings))


def _show(arguments: Namespace, finding: Finding) -> None:
    fix = f"\n{'':22}{finding.fix}" if finding.fix else ""
    output.result(arguments, asdict(finding), f"{finding.verdict:9}{finding.check:13}{finding.detail}{fix}")
