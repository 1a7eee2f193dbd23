"""Scams that a reporter forwards."""

import pytest

from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.jobs import steering
from scambait.jobs.briefing import Refusal
from tests.desk import SCAMMER

REPORTER = "Josephine Quill <jo@example.com>"
FORWARD = f"""Got this at the surgery today, have fun.

---------- Forwarded message ---------
From: Payment Office <{SCAMMER}>
Date: Sun, 6 Dec 2026 at 18:02
Subject: ATM card for Josephine Quill
To: <jo@example.com>

{SAMPLE_TEXT}
"""
VOUCHING = "mx.example.org; dmarc=pass header.from=example.com"


@pytest.fixture(autouse=True)
def trusting(desk):
    desk.settings |= {"mode": "auto", "reporters": ["jo@example.com"]}
    desk.mailbox["authserv_id"] = "mx.example.org"


def test_the_scammer_is_answered_and_learns_nothing_of_the_reporter(desk):
    headers = {"authentication_results": VOUCHING, "message_id": "<report@example.com>"}
    desk.receive(letter(REPORTER, "Fwd: ATM card", FORWARD, **headers))
    desk.send()
    assert desk.sink.recipients == [SCAMMER]
    sent = desk.sink.received[0].original_content.lower()
    for private in (b"josephine", b"quill", b"example.com", b"surgery", b"in-reply-to"):
        assert private not in sent
    assert "Josephine" in desk.writer.briefs[0].sources.protected_terms


@pytest.mark.parametrize(
    "results", ["mx.example.org; dmarc=fail", VOUCHING.replace("mx.", "evil.")]
)
def test_a_report_that_our_server_does_not_vouch_for_waits_for_review(desk, results):
    desk.receive(letter(REPORTER, "Fwd: ATM card", FORWARD, authentication_results=results))
    assert (desk.states, desk.drafts[0].holds) == (["pending"], ["unverified_report"])


def test_a_report_without_a_sender_is_held_and_the_reporter_is_never_answered(desk):
    desk.receive(letter(REPORTER, "Look", SAMPLE_TEXT))
    assert (desk.mails[0].state, desk.mails[0].recipient) == ("held", None)
    with pytest.raises(Refusal):
        steering.engage_mail(desk.runtime, 1)


@pytest.mark.parametrize("name", ["Me", "Margaret Quill"])
def test_a_reporters_everyday_name_does_not_stop_the_reply(desk, name):
    desk.receive(letter(f"{name} <jo@example.com>", "Fwd: ATM card", FORWARD))
    desk.approve_and_send()
    assert desk.sink.recipients == [SCAMMER]
