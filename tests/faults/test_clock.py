import pytest

from scambait.demo.servers import PASSWORD
from scambait.jobs import review
from scambait.jobs.sending import Sender
from tests.desk import scam
from tests.faults.mishaps import assert_each_answered_once, deliver_scams

AN_HOUR = {"min_delay_minutes": 60, "max_delay_minutes": 60}


@pytest.mark.parametrize("days", [1 / 24, 2, 365])
def test_setting_the_clock_back_and_right_again_frees_no_cap(auto, days):
    auto.settings["limits"] = {"per_day": 2}
    auto.receive(*(scam(f"s{number}@example.net") for number in range(3)))
    sender = Sender(auto.runtime)
    for jump in (0, -days, days):
        auto.wait(days=jump)
        sender.send_approved()
        assert auto.states == ["sent", "sent", "approved"]
    auto.wait(hours=25)
    sender.send_approved()
    assert len(set(auto.sink.recipients)) == len(auto.sink.recipients) == 3


def test_a_jump_forward_sends_only_after_a_poll_and_only_one_days_mail(on_dovecot):
    desk, delivered = on_dovecot, deliver_scams(on_dovecot, 3)
    desk.settings["limits"] = {"per_day": 2}
    desk.settings["pacing"] |= AN_HOUR
    desk.run_once()
    desk.wait(days=5)
    desk.send()
    assert desk.sink.received == []
    desk.run_once()
    assert sorted(desk.states) == ["approved", "sent", "sent"]
    desk.wait(hours=25)
    desk.run_once()
    assert_each_answered_once(desk, delivered)


def test_a_draft_cancelled_by_a_wild_clock_can_be_sent_once_the_clock_is_right(auto):
    auto.receive(scam())
    auto.wait(days=365)
    auto.send()
    assert auto.states == ["cancelled"]
    auto.wait(days=-365)
    review.retry(auto.runtime, 1)
    auto.approve_and_send()
    assert (auto.states, len(auto.sink.received)) == (["sent"], 1)


def test_a_draft_approved_while_the_clock_was_ahead_keeps_its_delay(auto):
    auto.settings["pacing"] |= AN_HOUR
    auto.wait(days=365)
    auto.receive(scam())
    sender, states = Sender(auto.runtime), []
    for jump in ({}, {"days": -365}, {"minutes": 59}, {"minutes": 2}):
        auto.wait(**jump)
        sender.send_approved()
        states += auto.states
    assert states == ["approved", "approved", "approved", "sent"]


def test_a_clock_set_back_does_not_prolong_a_mailboxs_rest(auto):
    auto.receive(scam())
    sender, secret = Sender(auto.runtime), auto.folder / "secret.txt"
    secret.write_text("wrong")
    sender.send_approved()
    secret.write_text(PASSWORD)
    sender.send_approved()
    assert auto.states == ["approved"]
    auto.wait(days=-30)
    sender.send_approved()
    assert auto.states == ["sent"]
