import re
from collections import Counter

import pytest

from scambait.jobs import brakes, sending
from scambait.jobs.gate import objection
from scambait.jobs.intake import Poller
from tests.desk import scam

SPELLINGS = [
    "victim{}@xn--bcher-kva.example",
    "VICTIM{}@XN--BCHER-KVA.EXAMPLE",
    "victim{}+claims@xn--bcher-kva.example",
    "Victim{}+a+b@bücher.example",
    "victim{}@BÜCHER.example",
    "Claims Desk <victim{}@xn--bcher-kva.example>",
    "victim{}@xn--bcher-kva.example (the desk)",
]
VICTIMS = 70


def forge(desk, numbers):
    """No two senders are alike, and each victim is named in every spelling in turn."""
    template, raws = scam("SENDER@example.net", message_id="<SENDER@example.net>"), []
    for number in numbers:
        victim = SPELLINGS[number // VICTIMS % len(SPELLINGS)].format(number % VICTIMS)
        own = template.replace(b"SENDER", b"desk%d" % number)
        raws.append(f"Reply-To: {victim}\r\n".encode() + own)
    with desk.imap.client() as client:
        client.multiappend("INBOX", raws)


def test_a_thousand_forged_scams_get_each_victim_one_mail_within_the_caps(on_dovecot):
    desk, totals = on_dovecot, []
    desk.settings["limits"] = {"first_contacts_per_day": 30}
    poller = Poller(desk.runtime, desk.runtime.config.mailboxes[0])
    # At the second wave some victims have had their mail, and some still wait.
    waves = {0: range(1000), 23: range(1000, 2000, 23)}
    for hours in (0, 23, 2, 25, 25):
        if hours in waves:
            forge(desk, waves[hours])
        desk.wait(hours=hours)
        assert poller.poll()
        desk.receive()
        desk.send()
        totals.append(len(desk.sink.received))
    assert len(desk.mails) == sum(map(len, waves.values()))
    assert totals == [30, 30, 60, VICTIMS, VICTIMS]
    victims = Counter(re.search(r"\d+", address)[0] for address in desk.sink.recipients)
    assert set(victims.values()) == {1}


@pytest.mark.parametrize("cap", ["per_day", "first_contacts_per_day"])
def test_a_capped_queue_costs_one_look_at_the_gate_however_long(auto, monkeypatch, cap):
    auto.settings["limits"] = {cap: 1}
    auto.receive(*(scam(f"s{number}@example.net") for number in range(6)))
    sender, looks = sending.Sender(auto.runtime), []
    sender.send_approved()
    monkeypatch.setattr(sending, "objection", lambda a: looks.append(a.draft.id) or objection(a))

    for paused, note in ((True, "sending is paused"), (False, f"limits.{cap} is used up")):
        brakes.set_paused(auto.runtime, paused)
        sender.send_approved()
        assert [draft.note for draft in auto.drafts[1:]] == [note] * 5
    assert looks == [2, 2]

    auto.wait(hours=25)
    sender.send_approved()
    assert auto.states == ["sent"] * 2 + ["approved"] * 4


def test_a_live_thread_passes_capped_first_contacts_and_a_capped_address(auto):
    auto.settings["limits"] = {"first_contacts_per_day": 2, "per_address_per_day": 2}
    sender = sending.Sender(auto.runtime)
    auto.receive(*(scam(f"s{number}@example.net") for number in range(3)))
    sender.send_approved()
    for number, text in ((0, "Send the fee."), (0, "Pay it today."), (1, "Send the fee.")):
        address, cited = f"s{number}@example.net", auto.sink.messages[number]["Message-ID"]
        auto.receive(scam(address, text=text, in_reply_to=cited))
        sender.send_approved()
    assert auto.states == ["sent", "sent", "approved", "sent", "approved", "sent"]
