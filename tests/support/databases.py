"""A profile's data as plain values, to compare."""

from assistant.core.data.staging import restorable_tables


def rows_of(profile, *, with_ids=True):
    """Reads every table that an import can change. Without ids, the rows compare between profiles."""
    rows_by_table = {}
    for table in restorable_tables():
        columns = [column for column in table.__table__.c if column.name not in table.importing.afresh]
        if not with_ids:
            columns = [
                column for column in columns if not (column.foreign_keys or column.name.endswith("id"))
            ]
        names = ", ".join(f'"{column.name}"' for column in columns)
        if rows := profile.sql(f"SELECT {names} FROM {table.__tablename__} ORDER BY rowid"):
            rows_by_table[table.__tablename__] = rows
    return rows_by_table
