"""The command `encryption`."""

import asyncio
from argparse import Namespace

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.base.paths import Paths
from assistant.cli.running import DataTask
from assistant.core.data import rescue
from assistant.core.extension.terminal import Commands
from assistant.store.keys import KEY_VARIABLE, is_encrypted, new_key, parse_key, written_out
from assistant.store.secrets import Secrets
from assistant.terminal import output


class EncryptionCommands:
    """Encrypts and decrypts the database. None of these opens it first."""

    def __init__(
        self,
        in_holding_process: DataTask,
        paths: Paths,
    ) -> None:
        self._in_holding_process = in_holding_process
        self._paths = paths

    def declare(self, commands: Commands) -> None:
        encryption = commands.add_family("encryption", self.status, "encrypt the database")
        encryption.add("status", self.status, "say whether it is encrypted")
        encryption.add("on", self.switch_on, "encrypt it, and print the recovery key")
        encryption.add("off", self.switch_off, "decrypt it")
        encryption.add(
            "unlock", self.unlock, "read the recovery key from standard input, and put it in the keyring"
        )

    def status(self, arguments: Namespace) -> None:
        encrypted = is_encrypted(self._paths.database)
        text = "The database is encrypted." if encrypted else "The database is not encrypted."
        output.result(arguments, {"encrypted": encrypted}, text)

    def switch_on(self, arguments: Namespace) -> None:
        if is_encrypted(self._paths.database):
            raise InvalidInput("The database is encrypted already. Its recovery key is not shown again.")
        asyncio.run(Secrets(self._paths.profile_id, Events()).keyring_name())  # raises where there is none
        # The key first: a kill must not leave an encrypted database whose key nobody has seen.
        output.note(
            "Keep this recovery key somewhere safe. Without it or this keyring, your data cannot be read."
        )
        key = written_out(new_key())
        output.result(arguments, {"recovery_key": key}, key)
        self._in_holding_process("encryption", key=parse_key(key))
        output.note("The database and its backups are encrypted.")

    def switch_off(self, arguments: Namespace) -> None:
        self._in_holding_process("encryption", key=None)
        self.status(arguments)

    def unlock(self, arguments: Namespace) -> None:
        typed = output.read_secret("Recovery key")
        if not asyncio.run(rescue.unlock(self._paths, typed)):
            raise Unavailable(
                f"The key is right, but no keyring took it. Give it in {KEY_VARIABLE} at each start."
            )
        output.result(arguments, {"encrypted": True}, "The keyring has the key.")
