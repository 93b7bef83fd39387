"""Alembic's entry point. `store.upgrade` supplies the connection, inside one transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
