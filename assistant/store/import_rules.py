"""How a table's rows come back from an export, and go again when an import is undone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.orm import Session

Row = dict[str, Any]
NewIds = Mapping[str, Mapping[Any, Any]]  # for each table, a row's id here by its id in the export

SET_UP = "Settings, permissions, tool policies, servers and accounts are never imported."
MADE_ANEW = "Reviews and findings are made anew from what is imported."
ANOTHER_PROFILES_LOG = "The logs of what the app did there are not imported."


@dataclass(frozen=True, kw_only=True)
class ImportRules:
    """Most tables need none: a row is here already if it has a unique key, or its time, of a stored one."""

    never: str = ""  # why its rows do not come back
    same_by: tuple[tuple[str, ...], ...] = ()  # more columns that make two rows one; times go by the minute
    part_of: str = ""  # the foreign key of its owner, with which it comes all together or not at all
    afresh: Mapping[str, object] = field(default_factory=dict)  # values that a row gets on coming back
    edited_in: tuple[str, ...] = ()  # a later change of these columns keeps a row when its import is undone
    taken_back_by: str = ""  # the tool that undoes the making of a row, given its id
    adapted: Callable[[Row], Row] | None = None  # to this machine
    note: str = ""  # for the report, where `adapted` has changed a row
    # For ids that are no foreign keys. Such a table comes last, so that all ids are known.
    relinked: Callable[[Row, NewIds], Row] | None = None
    was_deleted: Callable[[Session, Row], bool] | None = None  # by the user, so that it stays away
    completed: Callable[[Row, Row], Row] | None = None  # what a stored row takes from its exported self
    after: Callable[[Session], object] | None = None  # in each transaction that adds rows
