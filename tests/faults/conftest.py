import pytest

from benchmarks.soak import quick_restarts
from tests.desk import Desk


@pytest.fixture(autouse=True, scope="package")
def _quick_restarts():
    with quick_restarts():
        yield


@pytest.fixture
def auto(desk):
    desk.settings["mode"] = "auto"
    return desk


@pytest.fixture
def on_dovecot(tmp_path, dovecot, sink):
    desk = Desk(tmp_path, dovecot, sink)
    desk.settings["mode"] = "auto"
    return desk


@pytest.fixture
def impatient(monkeypatch):
    for module in ("servers", "imap"):
        monkeypatch.setattr(f"scambait.mail.{module}.TIMEOUT_SECONDS", 2)
