import pytest

from scambait.daemon.notices import Notices
from scambait.jobs import review
from scambait.store.tables import StoredMail
from tests.desk import scam

IMAP = "imap decoy@example.org"


@pytest.fixture
def told(desk):
    """The notices since the last look, each as event, count, password and message."""
    file = desk.folder / "told"
    script = 'echo "$SCAMBAIT_EVENT|$SCAMBAIT_COUNT|$DECOY_PASSWORD|$1" >>"$0"'
    desk.settings["notify_command"] = ["sh", "-c", script, str(file)]

    def look(notices=None):
        (notices or Notices(desk.runtime)).tell()
        lines = file.read_text().splitlines() if file.exists() else []
        file.write_text("")
        return [line.split("|") for line in lines]

    return look


def test_new_drafts_are_told_once_across_restarts_and_with_no_strangers_text(desk, told):
    desk.receive(scam(), scam("second@example.net"))
    message = "scambait: drafts waiting: {} new, {} in all. Run `scambait review`."
    assert told() == [["pending_drafts", "2", "", message.format(2, 2)]]
    assert told() == []
    review.reject(desk.runtime, 1)
    desk.receive(scam("third@example.net"))
    assert told() == [["pending_drafts", "1", "", message.format(1, 2)]]


def test_held_mail_and_unknown_drafts_are_told(desk, told):
    desk.receive(scam())
    desk.sink.at_data.append("drop")
    desk.approve_and_send()
    desk.store_mail(scam("second@example.net"))
    with desk.store.write() as session:
        session.get_one(StoredMail, 2).state = "held"
    assert [notice[:2] for notice in told()] == [["held_mail", "1"], ["unknown_drafts", "1"]]


def test_run_once_tells_of_a_failing_login_without_the_password(desk, at_desk, told, monkeypatch):
    del desk.mailbox["password_file"]
    desk.mailbox["password_env"] = "DECOY_PASSWORD"
    monkeypatch.setenv("DECOY_PASSWORD", "hunter2")
    at_desk("run", "--once")
    at_desk("run", "--once")
    del desk.settings["notify_command"]
    message = f"scambait: cannot use {IMAP}. See `scambait status`."
    assert told() == [["failing_logins", "1", "", message]]


def test_a_server_that_comes_and_goes_is_told_only_every_few_hours(desk, told):
    notices, counts = Notices(desk.runtime), []
    for error in ("down", None, "down"):
        desk.runtime.note_health(IMAP, error)
        counts.append(len(told(notices)))
    for _ in range(2):
        desk.wait(hours=7)
        counts.append(len(told(notices)))
    assert counts == [1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (["false", "token"], "ended with status 1"),
        (["/absent/token"], "could not be started: No such file"),
        (["sh", "-c", "sleep 600", "token"], "did not finish"),
    ],
)
def test_a_failed_notice_is_logged_and_told_later(
    desk, told, monkeypatch, caplog, command, complaint
):
    desk.receive(scam())
    good, desk.settings["notify_command"] = desk.settings["notify_command"], command
    notices = Notices(desk.runtime)
    with monkeypatch.context() as patch:
        patch.setattr("scambait.daemon.notices.TIMEOUT_SECONDS", 1)
        notices.tell()
        notices.tell()
    assert caplog.text.count(complaint) == 1 and "token" not in caplog.text
    desk.settings["notify_command"] = good
    assert len(told()) == 1
