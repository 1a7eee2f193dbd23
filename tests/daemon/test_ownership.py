"""The files that the service shares with its reviewers."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scambait.config import system
from scambait.config.loading import load_config
from scambait.daemon.lock import is_running
from scambait.store.database import DATABASE_NAME, Store

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=[0o077, 0o000])
def any_umask(request):
    before = os.umask(request.param)
    yield
    os.umask(before)


@pytest.fixture
def installed(tmp_path, monkeypatch, cli):
    monkeypatch.setattr(system, "CONFIG", tmp_path / "etc" / "config.toml")
    monkeypatch.setattr(system, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if k != "HF_HUB_CACHE"})
    system.CONFIG.parent.mkdir()
    system.CONFIG.parent.chmod(0o2750)
    assert cli("--config", system.CONFIG, "init", "--address", "decoy@example.org").status == 0


@pytest.mark.parametrize(("folder", "expected"), [(0o2770, 0o660), (0o755, 0o600)])
def test_state_files_take_their_mode_from_the_folder(tmp_path, any_umask, folder, expected):
    tmp_path.chmod(folder)
    with Store(tmp_path).write() as session:
        session.connection()
        is_running(tmp_path)
        modes = [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()]
    assert modes == [expected] * 4  # the database, its two WAL files and the lock


def test_a_migrations_backup_is_shared_but_ones_own_is_not(tmp_path, any_umask):
    tmp_path.chmod(0o2770)
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as connection:
        connection.executescript((ROOT / "tests/store/released/0001.sql").read_text())
    Store(tmp_path).back_up(tmp_path / "mine")
    assert (tmp_path / f"{DATABASE_NAME}.revision-0001").stat().st_mode & 0o777 == 0o660
    assert (tmp_path / "mine").stat().st_mode & 0o777 == 0o600


def test_init_writes_the_places_that_the_unit_provides(installed):
    config = load_config(system.CONFIG)
    unit = (ROOT / "deploy/scambait.service").read_text()
    assert f"StateDirectory={config.state_dir.relative_to('/var/lib')}\n" in unit
    credential = config.mailboxes[0].password_file.relative_to("/run/credentials/scambait.service")
    assert f"LoadCredential={credential}:" in unit


def test_a_new_intent_file_is_the_groups_whatever_the_umask(installed, any_umask):
    library = system.CONFIG.with_name("intents")
    try:
        os.getxattr(library, "system.posix_acl_default")
    except OSError as error:
        if error.errno == errno.ENOTSUP:
            pytest.skip("this file system has no ACLs")
    (library / "mine.yaml").touch()
    assert (library / "mine.yaml").stat().st_mode & 0o777 == 0o660


def test_a_reviewer_uses_the_services_models_once_it_has_some(installed, cli, monkeypatch):
    (system.CACHE / "models").mkdir(parents=True)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert cli("intents", "list").status == 0
    assert "HF_HUB_CACHE" not in os.environ
    (system.CACHE / "models" / "models--example--small").mkdir()
    cli("intents", "list")
    assert os.environ["HF_HUB_CACHE"] == str(system.CACHE / "models")


def test_an_outsider_is_told_to_join_the_group(installed, cli, monkeypatch):
    stat = Path.stat

    def closed(path, **options):  # no mode shuts out root, who runs CI
        if path == system.CONFIG:
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(Path, "stat", closed)
    result = cli("status")
    assert result.status == 2 and "usermod -aG scambait" in result.err
