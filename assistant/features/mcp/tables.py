"""The table of the MCP servers that the user has added."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.categories import Category
from assistant.store.import_rules import SET_UP, ImportRules
from assistant.store.schema import Key, Table, Updated
from assistant.store.tables import OfUser, OptionalJson

ToolListing = dict[str, Any]  # the `name`, `description` and `schema` that a server gives for one tool


class McpServer(Table):
    """A server, with how it is reached and the tools that it has."""

    __tablename__ = "mcp_servers"
    category = Category.PROFILE
    importing = ImportRules(never=SET_UP)

    server_id: Mapped[Key]
    user_id: Mapped[OfUser]
    name: Mapped[str] = mapped_column(unique=True)
    place: Mapped[str]  # its program or its host
    launch: Mapped[OptionalJson]  # None where it may hold a secret, and so is in the keyring
    tools: Mapped[list[ToolListing]] = mapped_column(JSON)  # as last listed, so that it need not run
    problem: Mapped[str]  # of that listing
    updated_at: Mapped[Updated]
