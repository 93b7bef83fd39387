"""A profile's data as plain values, to compare."""

from assistant.core.data.staging import restorable_tables


def rows_of(profile, *, with_ids=True):
    """Of every table that an import can change. Without ids, they are comparable between profiles."""
    found = {}
    for table in restorable_tables():
        own = [each for each in table.__table__.c if each.name not in table.importing.afresh]
        columns = [
            f'"{it.name}"' for it in own if with_ids or not (it.foreign_keys or it.name.endswith("id"))
        ]
        if rows := profile.sql(f"SELECT {', '.join(columns)} FROM {table.__tablename__} ORDER BY rowid"):
            found[table.__tablename__] = rows
    return found
