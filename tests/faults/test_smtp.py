"""The plain refusals, and the drop after DATA, are in tests/jobs/test_sending.py."""

import asyncio

import pytest

from scambait.demo.servers import ADDRESS, smtp_server
from scambait.jobs.health import overview
from scambait.jobs.sending import Sender
from tests.desk import MoodySink, scam


@pytest.fixture
def other_sink(auto, certificates):
    """The server of a second mailbox, whose one draft is queued behind two of the first's."""
    sink = MoodySink()
    smtp = auto.mailbox["smtp"] | {"port": sink.port}
    second = {"address": "second@example.org", "username": ADDRESS, "smtp": smtp}
    auto.settings["mailboxes"].append(auto.mailbox | second)
    auto.receive(scam("one@example.net"), scam("two@example.net"))
    auto.receive(scam("three@example.net"), mailbox="second@example.org")
    with smtp_server(certificates, sink):
        yield sink


def test_each_deferral_doubles_the_wait(auto):
    auto.receive(scam())
    auto.sink.at_rcpt += ["451 4.7.1 Greylisted"] * 2
    sender, tries = Sender(auto.runtime), []
    for minutes in (0, 4, 2, 9, 2):
        auto.wait(minutes=minutes)
        sender.send_approved()
        tries.append(len(auto.sink.greetings))
    assert tries == [1, 1, 2, 2, 3]
    assert (auto.states, len(auto.sink.received)) == (["sent"], 1)


def test_a_refused_recipient_is_shown_and_holds_up_nobody(auto, at_desk):
    auto.receive(scam("gone@example.net"), scam())
    auto.sink.at_rcpt.append("550 5.1.1 No such user")
    auto.send()
    assert auto.states == ["failed", "sent"]
    assert "550 5.1.1 No such user" in at_desk("drafts", "show", 1).out


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("MAIL", "550 5.7.1 This account is suspended"),
        ("RCPT", "550 5.4.5 Daily user sending limit exceeded"),
    ],
)
def test_a_refused_account_rests_alone_and_keeps_its_drafts(
    auto, other_sink, monkeypatch, command, answer
):
    sender, refusals = Sender(auto.runtime), []

    async def refuse(server, session, envelope, address, options):
        refusals.append(address)
        return answer

    with monkeypatch.context() as patch:
        patch.setattr(auto.sink, f"handle_{command}", refuse, raising=False)
        sender.send_approved()
        auto.wait(minutes=14)
        sender.send_approved()
    assert (auto.states, len(refusals)) == (["approved", "approved", "sent"], 1)
    assert [part.error for part in overview(auto.runtime).parts if part.error] == [answer]
    auto.wait(minutes=2)
    sender.send_approved()
    assert sorted(auto.sink.recipients) == ["one@example.net", "two@example.net"]
    assert overview(auto.runtime).healthy


@pytest.mark.parametrize(("command", "first"), [("RCPT", "approved"), ("DATA", "unknown")])
def test_a_server_that_hangs_costs_the_others_one_timeout_in_ten_minutes(
    auto, other_sink, impatient, monkeypatch, command, first
):
    sender, hangs = Sender(auto.runtime), []

    async def hang(*arguments):
        hangs.append(command)
        auto.wait(minutes=1)  # the real timeout
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(auto.sink, f"handle_{command}", hang)
        sender.send_approved()
        auto.wait(minutes=9)
        sender.send_approved()
    assert (auto.states, len(hangs)) == ([first, "approved", "sent"], 1)
    auto.wait(minutes=9)
    sender.send_approved()
    assert auto.states[1] == "sent" and len(auto.sink.received) == auto.states.count("sent") - 1


def test_a_server_that_hangs_on_quit_is_not_waited_for(auto, monkeypatch):
    answered = []

    async def linger(*arguments):
        await asyncio.sleep(30)
        answered.append(True)
        return "221 Bye"

    monkeypatch.setattr(auto.sink, "handle_QUIT", linger, raising=False)
    auto.receive(scam())
    auto.send()
    assert (auto.states, answered) == (["sent"], [])
