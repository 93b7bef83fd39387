import asyncio
from argparse import Namespace

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.base.paths import Paths
from assistant.cli.data import in_holding_process
from assistant.core.data import rescue
from assistant.store.keys import KEY_VARIABLE, is_encrypted, new_key, parse_key, written_out
from assistant.store.secrets import Secrets
from assistant.terminal import output


def status(arguments: Namespace) -> None:
    encrypted = is_encrypted(Paths.from_environment().database)
    output.result(
        arguments, {"encrypted": encrypted}, f"The database is {'' if encrypted else 'not '}encrypted."
    )


def on(arguments: Namespace) -> None:
    if is_encrypted(Paths.from_environment().database):
        raise InvalidInput("The database is encrypted already. Its recovery key is not shown again.")
    paths = Paths.from_environment()
    asyncio.run(Secrets(paths.profile_id, Events()).keyring_name())  # raises where there is none
    # The key first: a kill must not leave an encrypted database whose key nobody has seen.
    output.note(
        "Keep this recovery key somewhere safe. Without it or this keyring, your data cannot be read."
    )
    key = written_out(new_key())
    output.result(arguments, {"recovery_key": key}, key)
    in_holding_process("encryption", key=parse_key(key))
    output.note("The database and its backups are encrypted.")


def off(arguments: Namespace) -> None:
    in_holding_process("encryption", key=None)
    status(arguments)


def unlock(arguments: Namespace) -> None:
    typed = output.read_secret("Recovery key")
    if not asyncio.run(rescue.unlock(Paths.from_environment(), typed)):
        raise Unavailable(
            f"The key is right, but no keyring took it. Give it in {KEY_VARIABLE} at each start."
        )
    output.result(arguments, {"encrypted": True}, "The keyring has the key.")
