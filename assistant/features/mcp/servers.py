"""The servers that the user added. Each starts when one of its tools is called, and exits when idle."""

import asyncio
import contextlib
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.errors import AssistantError, InvalidInput, Refused, Unavailable
from assistant.base.events import Changed, Topic
from assistant.core.core import Core
from assistant.core.tools.tool import Arguments
from assistant.features.mcp.config import Launch, parse_servers
from assistant.features.mcp.remote_tool import CALL_SECONDS, RemoteTool, tool_name
from assistant.features.mcp.tables import McpServer
from assistant.inference.worker import Worker
from assistant.privacy.addresses import host_of, is_loopback
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.outbound import Errand
from assistant.store.settings import SettingChanged
from assistant.store.tables import StoredSetting

LIST_SECONDS = 90  # a first start may download the server


class McpServers:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.servers: list[McpServer] = []
        self._tools: dict[
            str, tuple[str, dict[str, Any]]
        ] = {}  # by our name: the server, and the tool as listed
        self._workers: dict[str, Worker] = {}
        core.events.subscribe(
            lambda event: self._stop_all() if event == SettingChanged(PRIVACY_MODE) else None
        )

    def _stop_all(self) -> None:
        for worker in self._workers.values():
            worker.stop()

    async def load(self) -> None:
        stored = await self._core.database.read(
            lambda db: list(db.scalars(select(McpServer).order_by(McpServer.server_id)))
        )
        unchanged = {(each.name, each.updated_at) for each in stored}
        for server in self.servers:
            if (server.name, server.updated_at) not in unchanged and server.name in self._workers:
                self._workers[server.name].stop()
        self._core.executor.remove(self._tools)
        self.servers, self._tools = stored, _named_tools(stored)
        self._core.executor.add(
            RemoteTool(name, server, listed, partial(self._call, server))
            for name, (server, listed) in self._tools.items()
        )
        await self._core.settings.load()

    def _find(self, name: str) -> McpServer:
        if server := next((each for each in self.servers if each.name == name), None):
            return server
        raise InvalidInput(f"There is no server “{name}”.")

    async def add(self, pasted: str) -> list[McpServer]:
        """A server that does not answer is kept, with its problem. A known name is replaced."""
        launches = parse_servers(pasted)
        for name, launch in launches.items():
            if not is_loopback(launch.url):  # refused before anything is replaced
                self._core.network.require_open(name)
        for name, launch in launches.items():
            if launch.may_hold_secret:
                try:
                    await self._core.secrets.set(f"mcp {name}", msgspec.json.encode(launch).decode())
                except Unavailable as cause:
                    advice = "Or write each secret as ${NAME}, to take it from the environment."
                    raise Unavailable(
                        f"“{name}” has settings that belong in the keyring. {cause} {advice}"
                    ) from cause
        await asyncio.gather(
            *(self._list_and_save(name, launch, trust_again=False) for name, launch in launches.items())
        )
        return [self._find(name) for name in launches]

    async def refresh(self, name: str) -> McpServer:
        await self._list_and_save(name, await self._launch(self._find(name)), trust_again=True)
        return self._find(name)

    async def _list_and_save(self, name: str, launch: Launch, *, trust_again: bool) -> None:
        if name in self._workers:
            self._workers[name].stop()
        try:
            tools, problem = await self._ask(name, launch, "list_tools", LIST_SECONDS), ""
        except Refused:
            raise
        except AssistantError as error:
            tools, problem = self._find(name).tools if trust_again else [], str(error)

        def save(db: Session) -> None:
            row = db.scalar(select(McpServer).filter_by(name=name)) or McpServer(name=name)
            row.place, row.tools, row.problem = launch.place, tools, problem
            row.launch = None if launch.may_hold_secret else msgspec.to_builtins(launch)
            db.add(row)

        had_secret = any(each.name == name and each.launch is None for each in self.servers)
        await self._change(save, name, still_trusted=tools if trust_again else [])
        if had_secret and not launch.may_hold_secret:
            with contextlib.suppress(Unavailable):  # a lost keyring may be why it is replaced
                await self._core.secrets.set(f"mcp {name}", None)

    async def remove(self, name: str) -> None:
        had_secret = self._find(name).launch is None
        await self._change(
            lambda db: db.execute(delete(McpServer).filter_by(name=name)), name, still_trusted=[]
        )
        if had_secret:
            await self._core.secrets.set(f"mcp {name}", None)

    async def _change(self, work: Any, server: str, still_trusted: list[dict[str, Any]]) -> None:
        """An "allow" holds only for the very tool that it was given to."""

        def change(db: Session) -> None:
            before = _named_tools(list(db.scalars(select(McpServer).order_by(McpServer.server_id))))
            work(db)
            after = _named_tools(list(db.scalars(select(McpServer).order_by(McpServer.server_id))))
            kept = {
                name
                for name, tool in before.items()
                if after.get(name) == tool and (tool[0] != server or tool[1] in still_trusted)
            }
            keys = [f"tools.{name}" for name in before.keys() - kept]
            db.execute(
                delete(StoredSetting).where(StoredSetting.key.in_(keys), StoredSetting.value == '"allow"')
            )

        await self._core.database.write(change)
        await self.load()
        self._core.events.publish(Changed(Topic.TOOLS))

    async def _launch(self, server: McpServer) -> Launch:
        if server.launch is not None:
            return msgspec.convert(server.launch, Launch)
        if secret := await self._core.secrets.get(f"mcp {server.name}"):
            return msgspec.json.decode(secret, type=Launch)
        raise Unavailable(
            f"The keyring does not give the settings of “{server.name}”. Unlock it, or add the server again."
        )

    async def _call(self, server: str, name: str, args: Arguments) -> Any:
        return await self._ask(
            server,
            await self._launch(self._find(server)),
            "call_tool",
            CALL_SECONDS + 1,
            name=name,
            args=args,
        )

    async def _ask(
        self, server: str, launch: Launch, function: str, seconds: float, /, **arguments: Any
    ) -> Any:
        filled, worker = launch.filled_in(), self._workers.setdefault(server, self._core.new_worker())
        local = is_loopback(filled.get("url", ""))
        with self._gate(server, filled.get("url", ""), arguments):
            try:
                return await worker.call(
                    f"assistant.features.mcp.client:{function}",
                    seconds,
                    launch=filled,
                    use_proxy=not local,
                    **arguments,
                )
            except AssistantError as cause:
                worker.stop()  # the next call starts afresh
                raise Unavailable(f"The server “{server}” failed. {cause}") from cause

    def _gate(self, server: str, url: str, call: Arguments) -> contextlib.AbstractContextManager[object]:
        """A program on this machine may send anything anywhere, so it counts as leaving."""
        if is_loopback(url):
            return contextlib.nullcontext()
        errand = (
            Errand("Calling an MCP tool", frozenset({Category.CHATS}))
            if call
            else Errand("Listing MCP tools")
        )
        destination = f"{server} ({host_of(url) or 'a program on this machine'})"
        sent = msgspec.json.encode(call)
        return self._core.network.leaving_for(destination, errand, len(sent), sent.decode())

    async def close(self) -> None:
        for worker in self._workers.values():
            await worker.close()


def _named_tools(servers: list[McpServer]) -> dict[str, tuple[str, dict[str, Any]]]:
    tools: dict[str, tuple[str, dict[str, Any]]] = {}
    for server in servers:
        for listed in server.tools:
            taken = tool_name(server.name, listed["name"]) in tools
            tools[tool_name(server.name, listed["name"], distinct=taken)] = server.name, listed
    return tools
