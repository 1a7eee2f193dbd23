from itertools import cycle

import pytest

from scambait.demo.mails import letter
from scambait.demo.servers import ADDRESS
from scambait.jobs import steering
from scambait.store.tables import Thread
from tests.desk import SCAMMER, Desk, scam

LIMITS = {"per_address_per_day": 3, "max_turns": 5}
THINGS = ["card", "courier", "parcel", "office", "form", "receipt", "bank"]


def sent_by_each_evening(desks, carry, sink):
    """Each day runs until a round brings no mail. A loop that nothing stops fails the count."""
    totals = []
    for _ in range(3):
        for _ in range(10):
            before = len(sink.received)
            for desk in desks:
                seen = len(sink.received)
                assert desk.run_once()
                for number in range(seen, len(sink.received)):
                    carry(sink.messages[number], sink.received[number].original_content)
            if len(sink.received) == before:
                break
        totals.append(len(sink.received))
        for desk in desks:
            desk.wait(hours=25)
    return totals


@pytest.mark.parametrize(
    ("things", "totals", "ending"),
    [(THINGS[:1], [3, 3, 3], "repeating"), (THINGS, [3, 5, 5], "max_turns")],
    ids=["the same text", "a changing text"],
)
def test_a_robot_with_no_telltale_header_is_stopped(on_dovecot, things, totals, ending):
    desk, words = on_dovecot, cycle(things)
    desk.settings["limits"] = LIMITS

    def robot(ours, raw):
        text = f"Thanks, we will look into the fee for the {next(words)}."
        desk.imap.deliver(letter(SCAMMER, ours["Subject"], text, in_reply_to=ours["Message-ID"]))

    desk.imap.deliver(scam())
    assert sent_by_each_evening([desk], robot, desk.sink) == totals
    assert [thread.closed_because for thread in desk.rows(Thread)] == [ending]


@pytest.fixture
def pair(on_dovecot, pymap, tmp_path):
    """Two daemons, and a scam to the first whose Reply-To is the second."""
    (tmp_path / "other").mkdir()
    other = Desk(tmp_path / "other", pymap, on_dovecot.sink)
    other.mailbox |= {"address": "other@example.com", "username": ADDRESS}
    for desk in (on_dovecot, other):
        desk.settings |= {"mode": "auto", "limits": LIMITS}
    on_dovecot.imap.deliver(scam(reply_to="other@example.com"))
    return on_dovecot, other


def let_talk(desks):
    servers = {desk.mailbox["address"]: desk.imap for desk in desks}
    return sent_by_each_evening(
        desks, lambda ours, raw: servers[ours["To"]].deliver(raw), desks[0].sink
    )


def test_a_daemon_does_not_take_anothers_reply_for_a_scam(pair):
    assert let_talk(pair) == [1, 1, 1]


def test_two_daemons_that_a_person_set_talking_are_stopped_by_the_caps(pair):
    first, second = pair
    first.run_once()
    second.imap.deliver(first.sink.received[0].original_content)
    second.run_once()
    steering.engage_mail(second.runtime, 1)
    assert let_talk(pair) == [6, 10, 10]
    assert first.rows(Thread)[0].closed_because == "max_turns"
