import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scambait.store.database import DATABASE_NAME, REVISION, Store, StoreError
from scambait.store.tables import Base
from tests.faults.mishaps import full_disk


def test_the_migrations_make_the_tables_schema(tmp_path):
    with Store(tmp_path / "100% odd?").read() as session:
        context = MigrationContext.configure(session.connection())
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, Base.metadata) == []


def test_the_state_is_closed_to_other_users(tmp_path):
    path = Store(tmp_path / "state").path
    assert not (path.stat().st_mode | path.parent.stat().st_mode) & stat.S_IRWXO


def test_a_database_from_a_newer_release_is_refused_and_untouched(tmp_path):
    path = Store(tmp_path).path
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute("UPDATE alembic_version SET version_num = '9999'")
    connection.close()
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Store(tmp_path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_a_clear_error(tmp_path):
    (tmp_path / "scambait.sqlite3").write_text("shopping list " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)


@pytest.fixture
def old_database(tmp_path):
    path = tmp_path / DATABASE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "released" / "0001.sql").read_text())
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def test_a_migration_first_makes_a_paused_and_private_backup(old_database):
    mails = query(old_database, "SELECT * FROM mails")
    Store(old_database.parent).close()
    backup = old_database.with_name(f"{DATABASE_NAME}.revision-0001")
    assert query(old_database, "SELECT * FROM alembic_version") == [(REVISION,)]
    assert query(backup, "SELECT * FROM alembic_version") == [("0001",)]
    assert query(backup, "SELECT * FROM mails") == mails
    assert query(backup, "SELECT value FROM settings WHERE name = 'paused'") == [('"restored"',)]
    assert query(backup, "SELECT id FROM drafts WHERE state = 'approved'") == []
    assert not backup.stat().st_mode & stat.S_IRWXO


def test_a_failed_backup_leaves_the_database_as_it_was(old_database):
    before = old_database.read_bytes()
    with full_disk(), pytest.raises(StoreError, match="cannot write"):
        Store(old_database.parent)
    assert old_database.read_bytes() == before
    assert list(old_database.parent.iterdir()) == [old_database]
    Store(old_database.parent).close()
    assert query(old_database, "SELECT * FROM alembic_version") == [(REVISION,)]
