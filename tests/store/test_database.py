import sqlite3
import stat

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scambait.store.database import REVISION, Store, StoreError
from scambait.store.tables import Base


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
