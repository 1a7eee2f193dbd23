import pytest

from scambait.jobs.intake import Poller
from scambait.jobs.sending import Sender
from scambait.jobs.sorting import Sorter
from scambait.store.database import StoreError
from tests.desk import scam
from tests.faults.mishaps import assert_each_answered_once, deliver_scams, fill_disk, full_disk


def test_each_job_stops_at_a_full_disk_and_goes_on_when_there_is_room(on_dovecot):
    desk, delivered, runtime = on_dovecot, deliver_scams(on_dovecot, 2), on_dovecot.runtime
    poll = Poller(runtime, runtime.config.mailboxes[0]).poll
    for job in (poll, Sorter(runtime).sort_new, desk.draft, Sender(runtime).send_approved, poll):
        before = ([mail.state for mail in desk.mails], desk.states, len(desk.sink.received))
        with full_disk(), pytest.raises(StoreError):
            job()
        assert ([mail.state for mail in desk.mails], desk.states, len(desk.sink.received)) == before
        job()
    assert_each_answered_once(desk, delivered)


def send_as_the_disk_fills(desk, monkeypatch):
    desk.receive(scam("one@example.net"), scam("two@example.net"))
    sender, answer = Sender(desk.runtime), desk.sink.handle_DATA

    async def fill_and_answer(server, session, envelope):
        fill_disk()
        return await answer(server, session, envelope)

    with monkeypatch.context() as patch, full_disk(at_once=False):
        patch.setattr(desk.sink, "handle_DATA", fill_and_answer)
        for _ in range(2):
            with pytest.raises(StoreError):
                sender.send_approved()
    assert desk.states == ["sending", "approved"]
    return sender


@pytest.mark.parametrize(
    ("answer", "state"), [(None, "sent"), ("451 Later", "approved"), ("554 Spam", "failed")]
)
def test_an_answer_that_could_not_be_stored_is_stored_later(auto, monkeypatch, answer, state):
    auto.sink.at_data.append(answer)
    send_as_the_disk_fills(auto, monkeypatch).send_approved()
    assert auto.states == [state, "sent"]
    assert len(auto.sink.received) == auto.states.count("sent")


def test_a_restart_before_there_is_room_leaves_unknown_and_resends_nothing(auto, monkeypatch):
    send_as_the_disk_fills(auto, monkeypatch)
    auto.send()
    assert auto.states == ["unknown", "sent"]
    assert auto.sink.recipients == ["one@example.net", "two@example.net"]


def test_a_reviewer_is_told_that_the_approval_was_not_stored(desk, cli):
    desk.receive(scam())
    with full_disk():
        result = cli("--config", desk.config_path, "drafts", "approve", 1)
    assert result.status == 1 and str(desk.store.path) in result.err
    assert desk.states == ["pending"]
