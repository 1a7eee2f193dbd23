"""A database of each released revision opens whole. Never edit the dumps."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scambait.store.database import DATABASE_NAME, Store
from scambait.store.tables import Base

DUMPS = sorted((Path(__file__).parent / "released").glob("*.sql"))


def contents(path, columns):
    with closing(sqlite3.connect(path)) as database:
        return {t: database.execute(f"SELECT {c} FROM {t}").fetchall() for t, c in columns.items()}


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_every_stored_value_is_kept_and_every_row_loads(dump, tmp_path):
    path = tmp_path / DATABASE_NAME
    with closing(sqlite3.connect(path)) as old:
        old.executescript(dump.read_text())
        columns = dict(
            old.execute(
                "SELECT m.name, group_concat('\"' || c.name || '\"') FROM sqlite_master m, "
                "pragma_table_info(m.name) c "
                "WHERE m.name NOT IN ('alembic_version', 'sqlite_sequence') GROUP BY m.name"
            )
        )
    before = contents(path, columns)
    assert all(before.values())
    with Store(tmp_path).read() as session:
        loaded = {m.local_table.name: session.query(m).all() for m in Base.registry.mappers}
    assert all(len(loaded[table]) == len(rows) for table, rows in before.items())
    assert contents(path, columns) == before
