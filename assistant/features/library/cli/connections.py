"""The commands of `sources` that connect and sync Notion and the notetakers."""

from argparse import ArgumentParser, Namespace

from assistant.base.errors import AssistantError, Unavailable
from assistant.core.extension.terminal import Commands
from assistant.features.library.connections.service import REMOTES
from assistant.features.library.service import Library
from assistant.features.library.tables import Connection, Mark
from assistant.terminal import output
from assistant.terminal.imports import print_imported


class ConnectionCommands:
    """Connects, syncs and disconnects a service."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def declare(self, sources: Commands) -> None:
        connect = sources.add("connect", self.connect, "connect a service, with its key on standard input")
        _add_service(connect)
        connect.add_argument(
            "--folder",
            action="append",
            default=[],
            metavar="NAME",
            help="of Granola, only this one; repeat for more",
        )
        _add_service(sources.add("disconnect", self.disconnect, "forget its key; what was fetched stays"))
        _add_service(sources.add("sync", self.sync, "fetch what is new, from one service or all"), nargs="?")
        _add_service(sources.add("synced", self.list_items, "list what has become of each page or call"))

    async def connect(self, arguments: Namespace) -> None:
        remote = REMOTES[arguments.service]
        if output.has_terminal():
            output.note(remote.where_the_key_is)
        await self._library.connections.connect(
            arguments.service, output.read_secret("Key"), arguments.folder
        )
        text = f"{remote.title} is connected. The tray app syncs it; `assistant sources sync` does so now."
        output.result(arguments, {"service": arguments.service}, text)

    async def disconnect(self, arguments: Namespace) -> None:
        await self._connection_to(arguments.service)
        await self._library.connections.disconnect(arguments.service)
        text = f"{REMOTES[arguments.service].title} is disconnected. What was fetched stays."
        output.result(arguments, {"service": arguments.service}, text)

    async def sync(self, arguments: Namespace) -> int:
        """One service's failure stops no other."""
        names = [arguments.service] if arguments.service else sorted(await self._library.connected.names())
        if not names:
            raise Unavailable("No service is connected. `assistant sources connect SERVICE` connects one.")
        are_whole = [await self._sync_one(name, arguments) for name in names]
        return int(not all(are_whole))

    async def _sync_one(self, name: str, arguments: Namespace) -> bool:
        """Returns whether nothing is left to try again."""
        connections = self._library.connections
        try:
            report = await connections.sync(name)
        except AssistantError as error:
            output.note(str(error))
            return False
        print_imported(arguments, report, {"service": name}, REMOTES[name].title)
        connection = await self._connection_to(name)
        return all(item.mark is not Mark.WAITING for item in await connections.items(connection.source_id))

    async def list_items(self, arguments: Namespace) -> None:
        connection = await self._connection_to(arguments.service)
        for item in await self._library.connections.items(connection.source_id):
            record = {
                "key": item.key,
                "title": item.title,
                "mark": item.mark.lower(),
                "action_items": item.action_count,
                "reason": item.reason,
            }
            output.result(arguments, record, f"{item.title}: {item.outcome}")

    async def _connection_to(self, name: str) -> Connection:
        for connection in await self._library.connections.all():
            if connection.service == name:
                return connection
        raise Unavailable(f"{REMOTES[name].title} is not connected.")


def _add_service(parser: ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument(
        "service", metavar="SERVICE", nargs=nargs, choices=REMOTES, type=str.lower, help=", ".join(REMOTES)
    )
