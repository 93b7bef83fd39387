"""The commands `export`, `backup`, `restore` and `erase`."""

import asyncio
import getpass
from argparse import Namespace
from functools import partial
from pathlib import Path

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.paths import Paths
from assistant.base.text import count_text
from assistant.cli.running import DataTask, WhileOpen
from assistant.core.data import rescue
from assistant.core.data.export import export as export_all
from assistant.core.data.keeper import DataKeeper
from assistant.core.extension.terminal import Commands
from assistant.privacy.retention import SPANS, THE_BEGINNING, Retention
from assistant.store.connection import DamagedDatabase
from assistant.store.database import Database
from assistant.store.database_file import KeyNeeded
from assistant.store.keys import KEY_VARIABLE, LockedDatabase
from assistant.terminal import output


class DataCommands:
    """Copies, replaces and erases the data as a whole."""

    def __init__(
        self,
        while_open: WhileOpen,
        in_holding_process: DataTask,
        paths: Paths,
        database: Database,
        data: DataKeeper,
        retention: Retention,
    ) -> None:
        self._while_open = while_open
        self._in_holding_process = in_holding_process
        self._paths = paths
        self._database = database
        self._data = data
        self._retention = retention

    def declare(self, commands: Commands) -> None:
        export = commands.add("export", self.export, "write all data as JSON and Markdown")
        export.add_argument("folder", metavar="DIR")
        backup = commands.add("backup", self.back_up, "copy the database")
        backup.add_argument("file", metavar="FILE")
        backup.add_argument("--force", action="store_true", help="replace FILE if it exists")
        restore = commands.add("restore", self.restore, "put a backup in the database's place")
        restore.add_argument("file", metavar="FILE", nargs="?", help="default: the newest that the app keeps")
        restore.add_argument("--yes", action="store_true", help="do not ask first")
        erase = commands.add("erase", self.erase, "erase everything, or forget the last while")
        erase.add_argument("--last", choices=tuple(SPANS), type=str.lower, help="only this much")
        erase.add_argument(
            "--saves-too", action="store_true", help="with --last: also what was saved or imported on purpose"
        )
        erase.add_argument("--yes", action="store_true", help="do not ask first")

    async def export(self, arguments: Namespace) -> None:
        folder = Path(arguments.folder).absolute()
        count = await export_all(self._database, folder)
        text = f"Wrote {count_text(count, 'file')} to {folder}. They are not encrypted."
        output.result(arguments, {"folder": str(folder), "files": count}, text)

    async def back_up(self, arguments: Namespace) -> None:
        file = Path(arguments.file).absolute()
        is_encrypted = bool(self._database.key)
        await self._data.back_up(file, overwrite=arguments.force)
        state = "opens with your recovery key" if is_encrypted else "is not encrypted"
        output.result(arguments, {"file": str(file), "encrypted": is_encrypted}, f"Wrote {file}. It {state}.")

    def restore(self, arguments: Namespace) -> None:
        file = Path(arguments.file).absolute() if arguments.file else self._newest_backup()
        key = self._key_of(file)
        output.require_consent(
            arguments, f"Put {file} in the place of your present data, which is set aside?"
        )
        try:
            aside = self._in_holding_process("restore", file=str(file), key=key)["set_aside"]
        except (DamagedDatabase, LockedDatabase):
            aside = asyncio.run(rescue.restore_in_place(self._paths, file, key))
        record = {"file": str(file), "set_aside": str(aside) if aside else None}
        output.result(arguments, record, f"Restored {file}. What was there before is in {aside}.")

    def _newest_backup(self) -> Path:
        file = asyncio.run(rescue.newest_backup(self._paths))
        if file is None:
            raise InvalidInput(f"There is no usable backup in {self._paths.backups}. Name a file.")
        return file

    def _key_of(self, backup: Path) -> str | None:
        try:
            return asyncio.run(rescue.key_of(self._paths, backup))
        except KeyNeeded as refusal:
            if not output.has_terminal():
                raise KeyNeeded(f"{refusal} Give it in {KEY_VARIABLE}.") from None
        return asyncio.run(rescue.key_of(self._paths, backup, getpass.getpass("Its recovery key: ")))

    def erase(self, arguments: Namespace) -> None:
        since = now() - SPANS[arguments.last] if arguments.last else None
        saves_too = arguments.saves_too or since is None
        lines = self._while_open(
            partial(self._retention.preview, since or THE_BEGINNING, saves_too=saves_too)
        )
        shown = lines or ["nothing that is stored now"]
        output.note("\n  ".join(["This goes, from the backups too:", *shown]))
        output.require_consent(arguments, "Erase it? This cannot be undone.")
        self._in_holding_process("forget", since=since.isoformat() if since else None, saves_too=saves_too)
        output.result(arguments, {"erased": lines}, "Erased. Your settings are kept.")
