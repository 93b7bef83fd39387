"""Draft the next migration from the difference between the tables and the existing migrations.

Usage: .venv/bin/python -m scripts.new_migration short_name
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from alembic.operations.ops import CreateTableOp, UpgradeOps

import assistant.app  # noqa: F401  (imports every feature's tables)
from assistant.core.data.staging import restorable_tables
from assistant.core.importing.ledger import owner_of
from assistant.store import upgrade
from assistant.store.connection import make_engine
from assistant.store.schema import Table, is_modelled, load_tables

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = {previous!r}


def upgrade() -> None:
{body}
'''
# The plus drops the key's type, with which SQLite would not use the index.
IMPORT_TRIGGER = """
    # What an import recorded of a row, in order to undo it, goes with the row.
    op.execute(
        "CREATE TRIGGER {table}_import_gone AFTER DELETE ON {table} BEGIN "
        "DELETE FROM import_changes "
        "WHERE owner_table = '{table}' AND owner_key = +OLD.{key}; END"
    )"""


def missing_operations() -> UpgradeOps:
    """What a database that has had every migration lacks of the declared tables."""
    load_tables()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "assistant.db"
        upgrade.prepare(file, Path(folder) / "backups")
        with make_engine(file).connect() as connection:
            context = MigrationContext.configure(connection, opts={"include_name": is_modelled})
            return produce_migrations(context, Table.metadata).upgrade_ops


def import_triggers(operations: UpgradeOps) -> list[str]:
    """The code for each new table that an export can bring back."""
    keys = dict(owner_of(table) for table in restorable_tables())
    created = [operation.table_name for operation in operations.ops if isinstance(operation, CreateTableOp)]
    return [IMPORT_TRIGGER.format(table=table, key=keys[table]) for table in created if table in keys]


def main(name: str) -> None:
    operations = missing_operations()
    code = render_python_code(operations, render_as_batch=True)
    lines = [line for line in code.splitlines() if "# ###" not in line]
    body = "\n".join([*lines, *import_triggers(operations)])
    previous = upgrade.revisions()[-1]
    revision = f"{int(previous) + 1:04}"
    script = upgrade.MIGRATIONS / "versions" / f"{revision}_{name}.py"
    script.write_text(
        TEMPLATE.format(
            title=name.replace("_", " ").capitalize(),
            revision=revision,
            previous=previous,
            body=body.replace("assistant.store.schema.UtcTime", "sa.DateTime"),
        )
    )
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", script], check=True)
    print(script)


if __name__ == "__main__":
    main(sys.argv[1])
