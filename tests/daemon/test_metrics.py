import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

from scambait.demo.servers import HOST, free_port
from tests.daemon.test_service import wait_until
from tests.daemon.test_systemd import faults, running
from tests.desk import scam


def test_the_metrics_show_what_status_shows(desk):
    desk.settings["metrics"] = {"port": (port := free_port())}
    desk.receive(scam())
    with running(desk), closing(HTTPConnection(HOST, port)) as connection:
        wait_until(lambda: faults(desk))
        connection.request("GET", "/metrics")
        lines = connection.getresponse().read().decode().splitlines()
    assert set(lines) >= {
        "scambait_healthy 0.0",
        'scambait_drafts{state="pending"} 1.0',
        'scambait_drafts{state="unknown"} 0.0',
        'scambait_threads{waiting_on="reviewer"} 1.0',
        'scambait_part_healthy{part="imap decoy@example.org"} 0.0',
    }


def test_a_port_in_use_is_a_clear_error(desk, at_desk, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with socket.create_server((HOST, 0)) as taken:
        desk.settings["metrics"] = {"port": taken.getsockname()[1]}
        result = at_desk("run")
    assert result.status == 1 and "Address already in use; check host and port" in result.err


def test_the_daemon_imports_neither_the_client_nor_torch_unasked():
    script = "import sys, scambait.cli.main, scambait.daemon.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"prometheus_client", "torch"} & set(loaded)
