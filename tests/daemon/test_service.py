import signal
import subprocess
import sys
import threading
import time

from scambait.daemon.lock import is_running
from scambait.daemon.service import Service
from tests.desk import SCAMMER, Desk, scam


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError("it never happened")


def test_the_scheduler_answers_mail_that_arrives_while_another_mailbox_is_down(
    tmp_path, pymap, sink, desk
):
    dead_end = desk.mailbox | {"address": "down@example.org"}
    desk = Desk(tmp_path, pymap, sink)
    desk.settings["mailboxes"].append(dead_end)
    desk.settings["mode"] = "auto"
    desk.settings["pacing"]["poll_seconds"] = 0.2
    runtime = desk.runtime
    daemon = threading.Thread(target=Service(runtime, desk.drafter).run)
    daemon.start()
    try:
        pymap.deliver(scam())
        wait_until(lambda: desk.states == ["sent"])
    finally:
        runtime.stopping.set()
        daemon.join()
    assert sink.recipients == [SCAMMER]


def test_a_second_daemon_is_refused_and_sigterm_ends_the_first_cleanly(desk, at_desk):
    command = [sys.executable, "-m", "scambait", "--config", desk.config_path, "run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
        try:
            wait_until(lambda: is_running(desk.folder / "state"))
            second = at_desk("run", "--once")
        finally:
            first.send_signal(signal.SIGTERM)
        assert "Traceback" not in first.communicate()[1]
    assert first.returncode == 0
    assert second.status == 1 and "already running" in second.err
