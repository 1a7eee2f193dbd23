from email import message_from_bytes, policy

import pytest

from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.jobs import steering
from scambait.jobs.findings import findings, set_confirmed
from scambait.jobs.sightings import record_sightings
from scambait.store.indicators import linked_threads
from scambait.store.tables import StoredMail
from tests.desk import SCAMMER, scam
from tests.jobs.test_reports import FORWARD, REPORTER

IBAN = "GB82WEST12345698765432"


def found(desk):
    record_sightings(desk.runtime)
    with desk.store.read() as session:
        return {each.value: each for each in findings(session, desk.runtime.config)}


def links(desk, thread_id):
    record_sightings(desk.runtime)
    with desk.store.read() as session:
        return linked_threads(session, thread_id)


def change(desk, mail_id, **values):
    with desk.store.write() as session:
        for name, value in values.items():
            setattr(session.get_one(StoredMail, mail_id), name, value)


def with_html(raw, html):
    message = message_from_bytes(raw, policy=policy.SMTP)
    message.add_alternative(html, subtype="html")
    return message.as_bytes()


def test_subject_text_hidden_links_and_reply_address_are_scanned_but_no_quote(desk):
    html = (
        '<a href="https://bank.example/in?a=1&amp;b=2">Log in</a> <a href="tel:%2B442079460958">'
        'Ring</a><blockquote type="cite"><a href="https://quoted.example">this</a></blockquote>'
    )
    text = f"{SAMPLE_TEXT}\nIBAN {IBAN}\n\n> Is it old@example.com?"
    desk.receive(with_html(scam("x@example.com", "+1 202 555 0143", text, reply_to=SCAMMER), html))
    hidden = {"https://bank.example/in?a=1&b=2", "+442079460958"}
    assert set(found(desk)) == {SCAMMER, "+12025550143", IBAN, *hidden}


def test_nothing_of_ours_or_of_the_addressee_is_an_indicator(desk):
    desk.settings |= {"reporters": ["jo@example.com"], "never_answer": ["@work.example"]}
    ours = (
        "Decoy+x@example.org PayPal: jo@example.com boss@work.example https://www.work.example/a "
        "https://t.example/?u=decoy%40example.org victim@example.com"
    )
    desk.receive(scam(text=f"{SAMPLE_TEXT}\n{ours}", to="victim@example.com"))
    assert set(found(desk)) == {SCAMMER}
    desk.settings["never_answer"] = [SCAMMER]
    assert found(desk) == {}


def test_a_report_gives_nothing_of_the_reporter(desk):
    desk.settings["reporters"] = ["jo@example.com"]
    text = f"{FORWARD}IBAN {IBAN} https://t.example/josephine-quill"
    signature = '<a href="https://surgery.example">Our site</a>'
    desk.receive(with_html(letter(REPORTER, "Fwd: ATM card", text), signature))
    assert set(found(desk)) == {SCAMMER, IBAN}


def test_sightings_follow_the_time_of_receipt_and_go_when_a_mail_is_ignored(desk):
    desk.receive(scam(text=f"{SAMPLE_TEXT} {IBAN}"))
    desk.wait(days=-2)
    desk.receive(scam("other@example.net", text=f"{IBAN} {SAMPLE_TEXT}"))
    later, earlier = (mail.received_at for mail in desk.mails)
    iban = found(desk)[IBAN]
    assert (iban.first_seen, iban.last_seen, iban.mail, iban.threads) == (earlier, later, 2, [1, 2])
    assert (links(desk, 1), links(desk, 2)) == ([2], [1])

    steering.ignore_mail(desk.runtime, 2, honest=True)
    assert set(found(desk)) == {SCAMMER, IBAN}
    assert (found(desk)[IBAN].first_seen, links(desk, 1), links(desk, 2)) == (later, [], [])


@pytest.mark.parametrize("answered", [True, False])
def test_a_held_mail_counts_only_in_a_thread_that_has_answered(desk, answered):
    desk.receive(scam())
    desk.approve_and_send()
    if answered:
        desk.answer()
    desk.receive(scam(text=f"Use {IBAN}"))
    change(desk, desk.mails[-1].id, state="held")
    assert (IBAN in found(desk)) == answered


def test_a_copy_is_no_sighting(desk):
    desk.receive(scam(), scam("lawyer@example.net", text=f"{SAMPLE_TEXT} {IBAN}"))
    change(desk, 2, copy_of=1)
    assert set(found(desk)) == {SCAMMER}


def test_a_bank_links_no_threads_and_a_link_only_once_confirmed(desk):
    shared = "SWIFT code: EXAMGB2L https://news.example/crash"
    desk.receive(*(scam(f"{n}@example.net", text=f"{n} {SAMPLE_TEXT}\n{shared}") for n in "ab"))
    set_confirmed(desk.runtime, found(desk)["EXAMGB2L"].id, True)
    assert links(desk, 1) == []
    set_confirmed(desk.runtime, found(desk)["https://news.example/crash"].id, True)
    assert links(desk, 1) == [2]
