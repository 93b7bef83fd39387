"""The servers that the user has added: storing them, and offering their tools to the executor."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.errors import AssistantError, InvalidInput, Refused, Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.tool import Arguments
from assistant.features.mcp.connections import McpConnections
from assistant.features.mcp.tables import McpServer, ToolListing
from assistant.features.mcp.tools import RemoteTool, distinct_tool_name, tool_name
from assistant.store.database import Database
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingsManager
from assistant.store.tables import StoredSetting

if TYPE_CHECKING:
    from assistant.features.mcp.launch import Launch


class _ServerTool(NamedTuple):
    """A tool as its server has listed it."""

    server: str
    listing: ToolListing


class McpServers:
    """Adds, checks and removes servers, and keeps the executor's tools in step with them."""

    def __init__(
        self,
        database: Database,
        secrets: Secrets,
        settings: SettingsManager,
        executor: ToolExecutor,
        events: Events,
        connections: McpConnections,
    ) -> None:
        self._database = database
        self._secrets = secrets
        self._settings = settings
        self._executor = executor
        self._events = events
        self._connections = connections
        self.servers: list[McpServer] = []  # replaced as a whole, so that a view may read it
        self._tools: dict[str, _ServerTool] = {}  # by the name that the executor knows

    async def load(self) -> None:
        """Reads the stored servers, and gives the executor their tools in place of those that it had."""
        stored = await self._database.read(_stored_servers)
        unchanged = {(server.name, server.updated_at) for server in stored}
        for server in self.servers:
            if (server.name, server.updated_at) not in unchanged:
                self._connections.stop(server.name)
        self._executor.remove(self._tools)
        self.servers = stored
        self._tools = _tools_by_name(stored)
        self._executor.add(
            RemoteTool(name, tool.server, tool.listing, partial(self._call_tool, tool.server))
            for name, tool in self._tools.items()
        )
        await self._settings.load()

    async def add(self, pasted: str) -> list[McpServer]:
        """Adds the servers of a pasted configuration, replacing any of the same name.

        A server that does not answer is kept, with its problem.
        """
        from assistant.features.mcp.config import parse_servers

        launches = parse_servers(pasted)
        for name, launch in launches.items():
            self._connections.require_open(name, launch)  # before anything is replaced
        for name, launch in launches.items():
            if launch.may_hold_secret:
                await self._put_in_keyring(name, launch)
        listings = [self._list_and_save(name, launch, is_known=False) for name, launch in launches.items()]
        await asyncio.gather(*listings)
        return [self._find(name) for name in launches]

    async def refresh(self, name: str) -> McpServer:
        """Asks a server for its tools again."""
        launch = await self._launch_of(name)
        await self._list_and_save(name, launch, is_known=True)
        return self._find(name)

    async def remove(self, name: str) -> None:
        """Removes a server, with its tools and what the keyring holds of it."""

        def delete_row(db: Session) -> None:
            db.execute(delete(McpServer).filter_by(name=name))

        was_in_keyring = self._find(name).launch is None
        await self._change(delete_row, name, still_trusted=[])
        if was_in_keyring:
            await self._secrets.set(_secret_name(name), None)

    def _find(self, name: str) -> McpServer:
        for server in self.servers:
            if server.name == name:
                return server
        raise InvalidInput(f"There is no server “{name}”.")

    async def _put_in_keyring(self, name: str, launch: "Launch") -> None:
        try:
            await self._secrets.set(_secret_name(name), msgspec.json.encode(launch).decode())
        except Unavailable as cause:
            advice = "Or write each secret as ${NAME}, to take it from the environment."
            raise Unavailable(
                f"“{name}” has settings that belong in the keyring. {cause} {advice}"
            ) from cause

    async def _launch_of(self, name: str) -> "Launch":
        from assistant.features.mcp.launch import Launch

        server = self._find(name)
        if server.launch is not None:
            return msgspec.convert(server.launch, Launch)
        if secret := await self._secrets.get(_secret_name(name)):
            return msgspec.json.decode(secret, type=Launch)
        raise Unavailable(
            f"The keyring does not give the settings of “{name}”. Unlock it, or add the server again."
        )

    async def _call_tool(self, server: str, name: str, args: Arguments) -> tuple[str, bool]:
        launch = await self._launch_of(server)
        return await self._connections.call_tool(server, launch, name, args)

    async def _list_and_save(self, name: str, launch: "Launch", *, is_known: bool) -> None:
        """Lists a server's tools afresh, and stores it.

        One that `is_known` keeps its tools if it fails to answer, and the "allow" of each unchanged tool.
        """
        self._connections.stop(name)
        problem = ""
        try:
            tools = await self._connections.list_tools(name, launch)
        except Refused:
            raise
        except AssistantError as error:
            tools = self._find(name).tools if is_known else []
            problem = str(error)

        def save(db: Session) -> None:
            server = db.scalar(select(McpServer).filter_by(name=name)) or McpServer(name=name)
            server.place = launch.place
            server.tools = tools
            server.problem = problem
            server.launch = None if launch.may_hold_secret else msgspec.to_builtins(launch)
            db.add(server)

        was_in_keyring = any(server.name == name and server.launch is None for server in self.servers)
        await self._change(save, name, still_trusted=tools if is_known else [])
        if was_in_keyring and not launch.may_hold_secret:
            with contextlib.suppress(Unavailable):  # a lost keyring may be why it is replaced
                await self._secrets.set(_secret_name(name), None)

    async def _change(
        self, write: Callable[[Session], None], server: str, still_trusted: list[ToolListing]
    ) -> None:
        """Changes a server's row. An "allow" holds only for the very tool that it was given to."""

        def write_and_revoke(db: Session) -> None:
            before = _tools_by_name(_stored_servers(db))
            write(db)
            after = _tools_by_name(_stored_servers(db))
            revoked = []
            for name, tool in before.items():
                has_lost_trust = tool.server == server and tool.listing not in still_trusted
                if has_lost_trust or after.get(name) != tool:
                    revoked.append(f"tools.{name}")
            is_an_allow = StoredSetting.value == '"allow"'
            db.execute(delete(StoredSetting).where(StoredSetting.key.in_(revoked), is_an_allow))

        await self._database.write(write_and_revoke)
        await self.load()
        self._events.publish(Changed(Topic.TOOLS))


def _secret_name(server: str) -> str:
    return f"mcp {server}"


def _stored_servers(db: Session) -> list[McpServer]:
    return list(db.scalars(select(McpServer).order_by(McpServer.server_id)))


def _tools_by_name(servers: list[McpServer]) -> dict[str, _ServerTool]:
    tools: dict[str, _ServerTool] = {}
    for server in servers:
        for listing in server.tools:
            name = tool_name(server.name, listing["name"])
            if name in tools:
                name = distinct_tool_name(server.name, listing["name"])
            tools[name] = _ServerTool(server.name, listing)
    return tools
