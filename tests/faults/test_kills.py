"""SIGKILL at each step of a mail's way, and then a restart."""

import multiprocessing
import os
import shutil
import signal
import smtplib
from contextlib import contextmanager
from itertools import count

from imapclient import IMAPClient

from benchmarks.soak import breaches
from scambait.jobs import review
from scambait.store.database import Store
from tests.faults.mishaps import assert_each_answered_once, deliver_scams


def run_until_killed(desk, fatal_step):
    """In a child process. The steps are each side of a commit, an SMTP command or a filing."""
    steps, write = count(), Store.write

    def step():
        if next(steps) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    @contextmanager
    def risky_write(store):
        with write(store) as session:
            database = session.connection().connection.driver_connection
            before = database.total_changes
            yield session
            session.flush()
            if changed := database.total_changes > before:
                step()
        if changed:
            step()

    def risky(call):
        def wrapped(*arguments, **options):
            step()
            result = call(*arguments, **options)
            step()
            return result

        return wrapped

    Store.write = risky_write
    smtplib.SMTP.data = risky(smtplib.SMTP.data)
    IMAPClient.append = risky(IMAPClient.append)
    assert desk.run_once()


def start_afresh(desk, empty_state):
    desk.store.close()  # a connection must not cross a fork
    shutil.rmtree(desk.store.path.parent)
    shutil.copytree(empty_state, desk.store.path.parent)
    desk.sink.received.clear()
    with desk.imap.client() as client:
        client.select_folder("Sent")
        client.delete_messages(client.search())
        client.expunge()


def test_a_kill_at_any_step_loses_nothing_and_sends_nothing_twice(on_dovecot, tmp_path):
    desk, left_by_kills = on_dovecot, set()
    desk.store.close()
    empty_state = shutil.copytree(desk.store.path.parent, tmp_path / "empty")
    delivered = deliver_scams(desk, 1)
    desk.run_once()  # so that no child has anything to import

    for step in count():
        start_afresh(desk, empty_state)
        child = multiprocessing.get_context("fork").Process(
            target=run_until_killed, args=(desk, step)
        )
        child.start()
        child.join()
        if child.exitcode == 0:
            break
        assert child.exitcode == -signal.SIGKILL
        states, arrived = desk.states, len(desk.sink.received)
        left_by_kills.add((*(mail.state for mail in desk.mails), *states, arrived))

        assert desk.run_once()
        assert list(breaches(desk.store, delivered, desk.imap, desk.sink)) == [], f"step {step}"
        if states == ["sending"]:
            assert (desk.states, len(desk.sink.received)) == (["unknown"], arrived)
            review.resolve(desk.runtime, 1, sent=bool(arrived))
            desk.approve_and_send()
            desk.run_once()
            assert_each_answered_once(desk, delivered)
        assert desk.states == ["sent"], f"step {step}"

    assert left_by_kills == {
        (0,),
        ("new", 0),
        ("engaged", 0),
        ("drafted", "approved", 0),
        ("drafted", "sending", 0),
        ("drafted", "sending", 1),
        ("drafted", "sent", 1),
    }


def test_the_check_notices_a_lost_mail_and_a_second_reply(on_dovecot):
    desk, delivered = on_dovecot, deliver_scams(on_dovecot, 1)
    desk.run_once()
    delivered += deliver_scams(desk, 1)
    desk.sink.received *= 2
    lost, repeated, draft = breaches(desk.store, delivered, desk.imap, desk.sink)
    assert "stored ones differ" in lost and "2 replies" in repeated and "received 2" in draft
