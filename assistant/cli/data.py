"""Backups, export and erasure."""

import asyncio
import getpass
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.paths import Paths
from assistant.base.text import count_text
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.data import rescue
from assistant.core.data.export import export as export_all
from assistant.core.data.tasks import do_data_task
from assistant.native import local_socket
from assistant.privacy.retention import SPANS, THE_BEGINNING
from assistant.store.connection import DamagedDatabase
from assistant.store.database_file import KeyNeeded
from assistant.store.keys import KEY_VARIABLE, LockedDatabase
from assistant.terminal import output


def in_holding_process(task: str, **arguments: Any) -> dict[str, Any]:
    """The file cannot be replaced while a second process has it open, so none is opened here first."""
    if channel := local_socket.connect(Paths.from_environment().home):
        with closing(channel):
            channel.send({"command": "data", "task": task, "arguments": arguments})
            while not channel.has_reply(0.2):
                pass
            return channel.reply()
    results: list[dict[str, Any]] = []

    async def work(core: Core, _: Namespace) -> None:
        results.append(await do_data_task(core, task, arguments))

    with_core(work)(Namespace())
    return results[0]


@with_core
async def export(core: Core, arguments: Namespace) -> None:
    folder = Path(arguments.folder).absolute()
    count = await export_all(core.database, folder)
    text = f"Wrote {count_text(count, 'file')} to {folder}. They are not encrypted."
    output.result(arguments, {"folder": str(folder), "files": count}, text)


@with_core
async def back_up(core: Core, arguments: Namespace) -> None:
    file, encrypted = Path(arguments.file).absolute(), bool(core.database.key)
    await core.data.back_up(file, overwrite=arguments.force)
    text = f"Wrote {file}. It {'opens with your recovery key' if encrypted else 'is not encrypted'}."
    output.result(arguments, {"file": str(file), "encrypted": encrypted}, text)


def restore(arguments: Namespace) -> None:
    paths = Paths.from_environment()
    file = Path(arguments.file).absolute() if arguments.file else asyncio.run(rescue.newest_backup(paths))
    if file is None:
        raise InvalidInput(f"There is no usable backup in {paths.backups}. Name a file.")
    try:
        key = asyncio.run(rescue.key_of(paths, file))
    except KeyNeeded as refusal:
        if not output.has_terminal():
            raise KeyNeeded(f"{refusal} Give it in {KEY_VARIABLE}.") from None
        key = asyncio.run(rescue.key_of(paths, file, getpass.getpass("Its recovery key: ")))
    output.require_consent(arguments, f"Put {file} in the place of your present data, which is set aside?")
    try:
        aside = in_holding_process("restore", file=str(file), key=key)["set_aside"]
    except (DamagedDatabase, LockedDatabase):
        aside = asyncio.run(rescue.restore_in_place(paths, file, key))
    record = {"file": str(file), "set_aside": aside and str(aside)}
    output.result(arguments, record, f"Restored {file}. What was there before is in {aside}.")


def erase(arguments: Namespace) -> None:
    since, lines = now() - SPANS[arguments.last] if arguments.last else None, []
    saves_too = arguments.saves_too or since is None

    async def preview(core: Core, _: Namespace) -> None:
        lines.extend(await core.data.retention.preview(since or THE_BEGINNING, saves_too=saves_too))

    with_core(preview)(arguments)
    output.note("\n  ".join(["This goes, from the backups too:", *(lines or ["nothing that is stored now"])]))
    output.require_consent(arguments, "Erase it? This cannot be undone.")
    in_holding_process("forget", since=since and since.isoformat(), saves_too=saves_too)
    output.result(arguments, {"erased": lines}, "Erased. Your settings are kept.")
