import json
import logging
import os
import sys
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import pytest

from scambait.cli.main import main
from scambait.demo import servers
from scambait.dialogue.brief import ModelSettings
from scambait.jobs.drafting import Drafter, load_writer
from tests.desk import Desk, MoodySink
from tests.dovecot import BINARY, dovecot_server

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the outside corpora are absent")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def no_real_config(tmp_path, monkeypatch):
    monkeypatch.delenv("SCAMBAIT_CONFIG", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg-config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "xdg-state"))


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return servers.make_certificates(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def sink(certificates):
    sink = MoodySink()
    with servers.smtp_server(certificates, sink):
        yield sink


@pytest.fixture
def pymap(certificates):
    with servers.pymap_server(certificates) as server:
        yield server


@pytest.fixture
def dovecot(certificates):
    if not BINARY.exists() and not os.environ.get("REQUIRE_DOVECOT"):
        pytest.skip("Dovecot is not installed")
    with dovecot_server(certificates) as server:
        yield server


@pytest.fixture
def desk(tmp_path, certificates, sink):
    """With an SMTP server, and nothing on the IMAP port."""
    return Desk(tmp_path, servers.ImapServer(servers.free_port(), certificates.authority), sink)


@pytest.fixture(params=["pymap", "dovecot"])
def live_desk(request, tmp_path, sink):
    return Desk(tmp_path, request.getfixturevalue(request.param), sink)


@pytest.fixture(scope="session")
def writer():
    """The shipped model."""
    return load_writer(ModelSettings())


@pytest.fixture
def loaded_model(writer, monkeypatch):
    """Commands get the real model without loading it again."""
    monkeypatch.setattr("scambait.dialogue.writer.Writer", lambda settings: writer)
    monkeypatch.setattr("scambait.daemon.service.ModelProcess", Drafter)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process. A traceback fails the test."""

    def run(*arguments, keys=""):
        monkeypatch.setattr(sys, "argv", ["scambait", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", StringIO(keys))
        monkeypatch.setattr(logging.root, "handlers", [])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        logging.root.handlers.clear()
        return Result(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def at_desk(desk, cli, monkeypatch):
    """The command, on the desk's config and with its stand-in writer."""
    monkeypatch.setattr(Drafter, "_writer", desk.writer)
    monkeypatch.setattr("scambait.daemon.service.ModelProcess", Drafter)

    def run(*arguments, **options):
        desk.save_config()
        return cli("--config", desk.config_path, *arguments, **options)

    return run
