from datetime import timedelta

import pytest

from scambait.jobs import brakes, review, steering
from scambait.jobs.briefing import Refusal
from scambait.store.tables import Decision
from tests.desk import SCAMMER, scam


@pytest.fixture
def approved(desk):
    desk.receive(scam())
    review.approve(desk.runtime, 1)
    return desk


def test_pause_keeps_approved_drafts_until_resume(approved):
    brakes.set_paused(approved.runtime, True)
    approved.send()
    assert approved.states == ["approved"]
    brakes.set_paused(approved.runtime, False)
    approved.send()
    assert approved.states == ["sent"]


@pytest.mark.parametrize("typed", ["DESK+x@Example.NET", "@example.net"])
def test_a_block_cancels_drafts_and_ignores_later_mail(approved, typed):
    brakes.block(approved.runtime, brakes.block_entry(typed))
    approved.receive(scam())
    approved.send()
    assert approved.states == ["cancelled"]
    assert approved.mails[-1].reasons[0] == "blocked"


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({"never_answer": ["@example.net"]}, "cancelled"),
        ({"reporters": [SCAMMER]}, "cancelled"),
        ({"protected_terms": ["your LETTER"]}, "pending"),
        ({"protected_terms": ["ATM card"]}, "pending"),
        ({"limits": {"per_day": 0}}, "approved"),
    ],
)
def test_the_config_at_the_moment_of_sending_counts(approved, change, state):
    approved.settings |= change
    approved.send()
    assert (approved.states, approved.sink.received) == ([state], [])


def test_a_closed_thread_sends_nothing(approved):
    steering.close_thread(approved.runtime, 1)
    approved.send()
    assert approved.states == ["cancelled"]


def test_a_stale_draft_is_cancelled_and_can_be_redrafted(approved):
    approved.wait(days=15)
    approved.send()
    review.redraft(approved.runtime, approved.drafter, 1, None)
    approved.approve_and_send()
    assert approved.states == ["cancelled", "sent"]


def test_nothing_leaves_while_new_mail_is_unread(approved):
    approved.store_mail(scam(text="Please stop writing to me."))
    approved.send()
    assert approved.sink.received == []


def test_a_reply_waits_for_the_pacing_delay(desk):
    desk.settings["pacing"] |= {"min_delay_minutes": 60, "max_delay_minutes": 90}
    desk.receive(scam())
    desk.approve_and_send()
    desk.wait(minutes=59)
    desk.send()
    assert desk.states == ["approved"]
    desk.wait(minutes=32)
    desk.send()
    assert desk.states == ["sent"]


def test_a_due_reply_waits_out_the_personas_quiet_hours(approved):
    approved.settings["personas"]["margaret"]["timezone"] = "Asia/Tokyo"
    local = approved.now() + timedelta(hours=9)
    hours = [f"{local + timedelta(hours=shift):%H:%M}" for shift in (-1, 1)]
    approved.settings["pacing"]["quiet_hours"] = hours
    approved.send()
    assert approved.states == ["approved"]
    approved.wait(hours=2)
    approved.send()
    assert approved.sink.messages[0]["Date"].endswith("+0900")


def test_one_address_gets_one_mail_across_mailboxes_and_spellings(desk):
    desk.settings["mode"] = "auto"
    desk.settings["mailboxes"].append(
        desk.mailbox | {"address": "second@example.org", "username": "decoy@example.org"}
    )
    desk.receive(scam(reply_to="victim@example.com"))
    desk.receive(scam(reply_to="VICTIM+1@example.com"), mailbox="second@example.org")
    steering.engage_mail(desk.runtime, 2)
    desk.draft()
    desk.send()
    assert desk.states == ["sent", "cancelled"]


def test_under_a_cap_live_threads_go_before_first_contacts(approved):
    approved.send()
    approved.settings["limits"] = {"per_day": 2}
    approved.receive(scam("new@example.net"))
    approved.answer()
    approved.approve_and_send()
    assert approved.sink.recipients == [SCAMMER, SCAMMER]
    approved.wait(hours=25)
    approved.send()
    assert approved.sink.recipients[2:] == ["new@example.net"]


def test_first_contacts_have_their_own_cap(desk):
    desk.settings |= {"mode": "auto", "limits": {"first_contacts_per_day": 2}}
    desk.receive(*(scam(f"s{number}@example.net") for number in range(3)))
    desk.send()
    assert desk.states == ["sent", "sent", "approved"]


@pytest.mark.parametrize("body", ["See https://example.com.", "Ring 020 7946 0018.", "You idiot."])
def test_approval_does_not_let_forbidden_content_out(approved, body):
    review.edit(approved.runtime, 1, body)
    with pytest.raises(Refusal, match="cannot be sent"):
        review.approve(approved.runtime, 1)
    assert (approved.states, approved.drafts[0].body) == (["pending"], body)


@pytest.mark.parametrize(
    "subject", ["Visit www.example.com", "GO TO PRIZE.INVALID", "Call 202*555*0143", "Acme Ltd"]
)
def test_the_sender_cannot_relay_through_our_subject(desk, subject):
    desk.settings |= {"mode": "auto", "protected_terms": ["acme ltd"]}
    desk.receive(scam(subject=subject))
    desk.send()
    assert desk.sink.messages[0]["Subject"] == "Re: Your message"


def test_turning_auto_on_releases_nothing_and_turning_it_off_recalls(desk):
    desk.settings["pacing"] |= {"min_delay_minutes": 60, "max_delay_minutes": 60}
    desk.receive(scam("before@example.net"))
    desk.settings["mode"] = "auto"
    desk.receive(scam("during@example.net"))
    assert desk.states == ["pending", "approved"]
    desk.settings["mode"] = "review"
    desk.send()
    assert desk.states == ["pending", "pending"]


def test_follow_ups_mode_reviews_only_first_contacts(desk):
    desk.mailbox["mode"] = "follow-ups"
    desk.receive(scam())
    assert desk.states == ["pending"]
    desk.approve_and_send()
    desk.answer()
    assert desk.states == ["sent", "approved"]


def test_a_person_overrides_a_hold_and_that_is_recorded(desk):
    desk.settings["mode"] = "auto"
    desk.writer.confidence = 0.1
    desk.receive(scam())
    assert (desk.states, desk.drafts[0].holds) == (["pending"], ["low_confidence"])
    desk.approve_and_send()
    assert desk.states == ["sent"]
    assert [(row.action, row.draft_id) for row in desk.rows(Decision)] == [("approve", 1)]


def test_a_draft_that_changed_while_it_was_read_is_not_approved(desk):
    desk.receive(scam())
    seen = (desk.drafts[0].recipient, desk.drafts[0].body)
    review.edit(desk.runtime, 1, "Something else entirely.")
    with pytest.raises(Refusal, match="changed"):
        review.approve(desk.runtime, 1, seen)
