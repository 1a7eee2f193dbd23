from datetime import timedelta

from scambait.store.switches import imap_part, note_health
from tests.desk import scam


def test_status_and_the_list_say_who_is_waiting_on_whom(desk, at_desk):
    desk.receive(*(scam(f"desk{number}@example.net") for number in range(4)))
    at_desk("drafts", "approve", 1)
    desk.send()
    at_desk("drafts", "approve", 2)
    at_desk("threads", "close", 4)
    expected = ["scammer", "daemon", "reviewer", "nobody"]
    assert [row["waiting_on"] for row in at_desk("threads", "list", "--json").rows] == expected
    assert at_desk("status", "--json").rows[0]["waiting_on"] == dict.fromkeys(expected, 1)


def test_a_mailbox_that_is_overdue_for_a_poll_is_unhealthy(desk, at_desk):
    for minutes, status in ((5, 0), (120, 1)):
        with desk.store.write() as session:
            polled = desk.now() - timedelta(minutes=minutes)
            note_health(session, imap_part("decoy@example.org"), polled, None)
        result = at_desk("status")
        assert result.status == status and "last worked" in result.out
    assert "overdue" in result.out
