import pytest

from scambait.demo.mails import letter
from scambait.store.tables import Thread
from tests.desk import SCAMMER, Desk, scam

LETTER_ID, OUR_ID = "<letter@example.net>", "<typed@example.org>"
TYPED = "Good morning. Which courier will bring it?"


@pytest.fixture
def desk(tmp_path, dovecot, sink):
    desk = Desk(tmp_path, dovecot, sink)
    dovecot.deliver(scam(message_id=LETTER_ID))
    return desk


def type_reply(desk, to=SCAMMER, text=TYPED):
    headers = {"to": to, "in_reply_to": LETTER_ID, "message_id": OUR_ID}
    desk.imap.deliver(letter("decoy@example.org", "Re: Your ATM card", text, **headers), "Sent")


def test_a_reply_by_hand_takes_the_place_of_the_draft(desk):
    desk.run_once()
    type_reply(desk)
    desk.run_once()
    desk.run_once()
    assert [(d.state, d.kind) for d in desk.drafts] == [
        ("superseded", "reply"),
        ("sent", "by_hand"),
    ]
    assert desk.sink.received == []


def test_a_whole_exchange_while_the_daemon_was_down_is_put_in_order(desk):
    type_reply(desk)
    desk.imap.deliver(scam(text="It is DHL.", in_reply_to=OUR_ID))
    desk.run_once()
    assert desk.mails[1].reasons == ["follow_up"]
    assert [(d.mail_id, d.state) for d in desk.drafts] == [(1, "sent"), (2, "pending")]
    assert desk.writer.briefs[-1].sources.said == [TYPED]


def test_mail_to_someone_else_is_no_turn_and_opens_no_thread(desk):
    type_reply(desk, to="abuse@example.com")
    desk.run_once()
    assert desk.states == ["pending"] and len(desk.rows(Thread)) == 1


def test_our_own_mail_under_the_providers_id_is_not_a_second_turn(desk):
    desk.mailbox["save_sent"] = False
    desk.run_once()
    desk.sink.at_data.append("drop")
    desk.approve_and_send()
    assert desk.states == ["unknown"]
    type_reply(desk, text=desk.sink.messages[0].get_content())
    desk.imap.deliver(scam(text="It is DHL.", in_reply_to=OUR_ID))
    desk.run_once()
    assert [(d.state, d.kind) for d in desk.drafts] == [("sent", "reply"), ("pending", "reply")]
