import multiprocessing
import os
import signal
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from scambait.daemon.model_process import ModelProcess
from scambait.daemon.service import Service
from scambait.jobs import review
from scambait.jobs.draft_queue import DraftQueue
from scambait.jobs.health import overview
from scambait.jobs.sorting import Sorter
from tests.desk import SCAMMER, scam
from tests.faults.models import FrailModel


@pytest.fixture
def model(tmp_path):
    model = FrailModel(tmp_path)
    model.order()
    return model


def draft_queue(desk, model, **settings):
    desk.settings["model"] = settings
    return closing(DraftQueue(desk.runtime, ModelProcess(desk.runtime, model)))


def engage(desk, raw):
    desk.store_mail(raw)
    Sorter(desk.runtime).sort_new()


def is_alive(pid):
    """An orphan stays a zombie where nothing reaps it."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def test_it_starts_only_for_a_draft_and_ends_when_idle(desk, model):
    with draft_queue(desk, model, idle_seconds=2) as queue:
        assert queue.work_off() and model.pids == []
        engage(desk, scam("one@example.net"))
        engage(desk, scam("two@example.net"))
        assert queue.work_off() and desk.states == ["pending", "pending"]
        (pid,) = model.pids
        assert is_alive(pid)
        wait_until(lambda: queue.work_off() and not is_alive(pid))
        engage(desk, scam("three@example.net"))
        assert queue.work_off() and len(desk.drafts) == 3
    assert not is_alive(model.pids[1])


def test_a_mail_is_set_aside_after_three_deaths_and_can_be_retried(desk, at_desk, model):
    model.order("hang", "crash", "kill")
    engage(desk, scam())
    with draft_queue(desk, model, timeout_seconds=3) as queue:
        for tries, cause in enumerate(("no answer in 3 seconds", "status 70", "killed"), start=1):
            assert desk.mails[0].state == "engaged"
            assert not queue.work_off()
            assert any(cause in (part.error or "") for part in overview(desk.runtime).parts)
            queue.work_off()  # too soon for another try
            assert len(model.pids) == tries and not is_alive(model.pids[-1])
            desk.wait(minutes=1)
        assert queue.work_off() and len(model.pids) == 3
    assert (desk.mails[0].state, desk.drafts) == ("error", [])

    assert at_desk("mail", "retry", 1).status == 0
    desk.receive()
    assert (desk.mails[0].crashes, desk.states) == (0, ["pending"])


def test_dying_while_loading_or_idle_is_no_mails_fault(desk, model):
    model.order("load")
    engage(desk, scam())
    with draft_queue(desk, model) as queue:
        assert not queue.work_off() and not overview(desk.runtime).healthy
        desk.wait(minutes=1)
        assert queue.work_off() and overview(desk.runtime).healthy
        os.kill(model.pids[-1], signal.SIGKILL)
        wait_until(lambda: not multiprocessing.active_children())
        engage(desk, scam("two@example.net"))
        assert queue.work_off()
    assert [(mail.state, mail.crashes) for mail in desk.mails] == [("drafted", 0)] * 2


def test_intake_and_sending_go_on_while_it_hangs_and_drafting_after_it_is_killed(on_dovecot, model):
    desk = on_dovecot
    desk.settings["mode"] = "review"
    desk.settings["pacing"]["poll_seconds"] = 0.2
    desk.receive(scam())
    model.order("hang")
    runtime = desk.runtime
    daemon = threading.Thread(target=Service(runtime, ModelProcess(runtime, model)).run)
    daemon.start()
    try:
        desk.imap.deliver(scam("poison@example.net"))
        wait_until(lambda: model.is_hanging)
        desk.imap.deliver(scam("later@example.net"))
        review.approve(runtime, 1)
        wait_until(lambda: desk.states == ["sent"] and desk.mails[-1].id == 3)
        wait_until(lambda: desk.mails[-1].state == "engaged")
        os.kill(model.pids[0], signal.SIGKILL)
        wait_until(lambda: desk.wait(seconds=1) or len(desk.drafts) == 3)
    finally:
        runtime.stopping.set()
        for child in multiprocessing.active_children():
            child.kill()
        daemon.join()
    in_order = [SCAMMER, "later@example.net", "poison@example.net"]
    assert [draft.recipient for draft in desk.drafts] == in_order
    assert desk.sink.recipients == [SCAMMER]


def test_it_does_not_outlive_a_killed_daemon(desk, model):
    model.order("hang")
    engage(desk, scam())
    desk.store.close()  # a connection must not cross a fork
    queue = DraftQueue(desk.runtime, ModelProcess(desk.runtime, model))
    daemon = multiprocessing.get_context("fork").Process(target=queue.work_off)
    daemon.start()
    try:
        wait_until(lambda: model.is_hanging)
    finally:
        daemon.kill()
        daemon.join()
    wait_until(lambda: not is_alive(model.pids[0]))
    assert (desk.mails[0].state, desk.mails[0].crashes) == ("engaged", 0)
