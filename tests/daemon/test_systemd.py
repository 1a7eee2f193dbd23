"""The daemon as systemd sees it: datagrams, signals and the journal."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import datetime, timedelta
from select import select
from types import SimpleNamespace

import pytest

from scambait.daemon.lock import is_running
from scambait.daemon.schedule import PATIENCE_SECONDS
from scambait.daemon.service import Service
from scambait.jobs.health import overview
from scambait.jobs.sorting import Sorter
from scambait.logs import start_logging
from tests.daemon.test_service import wait_until
from tests.desk import scam


class Manager:
    def __init__(self, channel):
        self._channel = channel

    def hears(self, field):
        """Every field up to that one's datagram."""
        heard = []
        for _ in range(1000):
            heard += self._channel.recv(4096).decode().split("\n")
            if any(each.startswith(field) for each in heard):
                return heard
        raise AssertionError(f"no {field}")

    def is_still_pinged(self):
        while select([self._channel], [], [], 0.3)[0]:
            if self._channel.recv(4096) == b"WATCHDOG=1":
                return True
        return False


@pytest.fixture
def manager(monkeypatch):
    name = f"scambait-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "200000")
    monkeypatch.setattr("scambait.daemon.service._TICK_SECONDS", 0.02)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.bind(f"\0{name}")
        channel.settimeout(60)
        yield Manager(channel)


@contextmanager
def running(desk):
    desk.settings["pacing"]["poll_seconds"] = 0.1
    runtime = desk.runtime
    service = Service(runtime, desk.drafter)
    daemon = threading.Thread(target=service.run)
    daemon.start()
    try:
        yield service
    finally:
        runtime.stopping.set()
        daemon.join()


def faults(desk):
    return {part.part: part.error for part in overview(desk.runtime).parts if part.error}


def test_sighup_takes_a_good_config_and_keeps_the_old_one_for_a_bad(desk, manager):
    command = [sys.executable, "-m", "scambait", "--config", desk.config_path, "run"]

    def reload():
        desk.save_config()
        daemon.send_signal(signal.SIGHUP)
        manager.hears("RELOADING=1")
        assert is_running(desk.folder / "state")
        return manager.hears("READY=1")[-1]

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as daemon:
        try:
            assert "STATUS=watching decoy@example.org" in manager.hears("READY=1")
            manager.hears("WATCHDOG=1")
            desk.mailbox["address"] = "new@example.org"
            for key, bad in (("mode", "sometimes"), ("state_dir", "elsewhere")):
                good, desk.settings = desk.settings, desk.settings | {key: bad}
                assert "decoy@example.org, with the old config" in reload()
                desk.settings = good
                assert f"{key}: " in faults(desk)["config"]
            assert reload() == "STATUS=watching new@example.org"
            assert "config" not in faults(desk)
            wait_until(lambda: "imap new@example.org" in faults(desk))
        finally:
            daemon.terminate()
        manager.hears("STOPPING=1")
        assert "ERROR the reload failed, so the old config stays" in daemon.communicate()[1]
    assert daemon.returncode == 0


def test_a_stop_waits_for_the_draft_under_way_and_starts_no_other(desk, manager, monkeypatch):
    begun, write = threading.Event(), desk.writer.write

    def write_until_the_stop(brief, rng):
        begun.set()
        manager.hears("STOPPING=1")
        manager.hears("WATCHDOG=1")
        return write(brief, rng)

    monkeypatch.setattr(desk.writer, "write", write_until_the_stop)
    desk.store_mail(scam())
    desk.store_mail(scam("other@example.net"))
    with running(desk):
        assert begun.wait(60)
    assert desk.states == ["pending"]


def test_the_pings_stop_for_a_stuck_job_but_not_for_a_mailbox_that_is_down(
    desk, manager, monkeypatch
):
    stuck, free, clock = threading.Event(), threading.Event(), [0.0]
    monkeypatch.setattr("scambait.jobs.pulse.time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(Sorter, "sort_new", lambda self: (stuck.set(), free.wait()))
    with running(desk):
        try:
            wait_until(lambda: stuck.is_set() and "imap decoy@example.org" in faults(desk))
            clock[0] += PATIENCE_SECONDS + 1
            assert "triage" in manager.hears("STATUS=no progress")[-1]
            assert not manager.is_still_pinged()
        finally:
            free.set()
        manager.hears("WATCHDOG=1")
        assert "imap decoy@example.org" in faults(desk)


def test_the_pings_stop_when_the_scheduler_starts_no_jobs(desk, manager, monkeypatch):
    monkeypatch.setattr("scambait.daemon.schedule.PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr("apscheduler.schedulers.base.BaseScheduler._process_jobs", lambda self: 1)
    with running(desk):
        manager.hears("STATUS=no progress")
        assert not manager.is_still_pinged()


def test_no_child_inherits_the_right_to_notify(desk, manager):
    Service(desk.runtime, desk.drafter)
    inherited = subprocess.check_output(["env"], text=True)
    assert "NOTIFY_SOCKET" not in inherited and "WATCHDOG_USEC" not in inherited


@pytest.mark.parametrize("days", [-1, 20_000])
def test_the_jobs_go_on_when_the_clock_jumps(desk, monkeypatch, days):
    runs = []

    class Jumped(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime.now(zone) + timedelta(days=days)

    monkeypatch.setattr(Sorter, "sort_new", lambda self: runs.append(1))
    with running(desk):
        wait_until(lambda: len(runs) > 1)
        for module in ("apscheduler.schedulers.base", "scambait.daemon.schedule"):
            monkeypatch.setattr(f"{module}.datetime", Jumped)
        runs.clear()
        wait_until(lambda: len(runs) > 3)


def test_a_bug_in_a_job_is_shown_once_without_its_message(desk, monkeypatch, capsys):
    body, runs = "Dear beneficiary", []

    def quote_a_mail(self):
        runs.append(1)
        if body:
            raise ValueError(body)

    monkeypatch.setattr(Sorter, "sort_new", quote_a_mail)
    monkeypatch.setattr(logging.root, "handlers", [])
    start_logging()
    with running(desk):
        wait_until(lambda: len(runs) > 2)
        assert faults(desk)["triage"] == "unexpected ValueError"
        body = ""
        wait_until(lambda: "triage" not in faults(desk))
    logged = capsys.readouterr().err
    assert logged.count("in quote_a_mail") == 1 and "beneficiary" not in logged


@pytest.mark.parametrize("is_ours", [True, False])
def test_each_line_for_the_journal_has_its_priority(monkeypatch, capfd, is_ours):
    stream = os.fstat(sys.stderr.fileno())
    monkeypatch.setenv("JOURNAL_STREAM", f"{stream.st_dev}:{stream.st_ino}" if is_ours else "1:1")
    monkeypatch.setattr(logging.root, "handlers", [])
    start_logging()
    logging.getLogger("scambait").info("one\n<0>two")
    logging.getLogger("scambait").error("three")
    assert (capfd.readouterr().err == "<6>one\n<6><0>two\n<3>three\n") == is_ours
