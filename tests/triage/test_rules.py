from dataclasses import replace
from pathlib import Path

import pytest

from scambait.mail.reading import oversized, read_mail
from scambait.triage.rules import NEVER_RELEASED, RULES, Situation, explain, judge
from tests.mail.letters import SCAM, html_mail, raw_mail, with_attachment

FOLLOW_UP = {"follow_up": True}
HONEST = "Hi Sam, the plumber comes on Tuesday at nine. Could you leave the side gate open?"


@pytest.fixture
def decide(detector):
    def decide(raw, **situation):
        judgement = judge(read_mail(raw), Situation(**situation), detector)
        return judgement.verdict, judgement.reasons[0]

    return decide


@pytest.mark.parametrize(
    ("headers", "verdict", "code"),
    [
        ({}, "engage", "scam"),
        ({"From": "noreply@example.com", "Reply_To": "counsel@example.net"}, "engage", "scam"),
        ({"From": "MAILER-DAEMON@example.net"}, "ignore", "bounce"),
        ({"Content_Type": "message/feedback-report"}, "ignore", "feedback_report"),
        ({"Auto_Submitted": "auto-generated"}, "ignore", "auto_submitted"),
        ({"X_Autoreply": "yes"}, "ignore", "auto_submitted"),
        ({"Subject": "Out of Office: Hello"}, "ignore", "away_note"),
        ({"From": "Do_Not_Reply@example.net"}, "ignore", "no_reply_address"),
        (
            {"From": "noreply@example.net", "Reply_To": "a@example.net"},
            "ignore",
            "no_reply_address",
        ),
        ({"List_Id": "<talk.example.com>"}, "hold", "scam_on_list"),
        ({"List_Unsubscribe": "<mailto:off@example.net>"}, "hold", "maybe_advertising"),
        ({"Return_Path": "<>"}, "hold", "null_sender"),
        ({"Subject": "FW: Hello"}, "hold", "forwarded_scam"),
        ({"From": None}, "hold", "no_address"),
    ],
)
def test_headers_decide_over_the_text(decide, headers, verdict, code):
    assert decide(raw_mail(**headers)) == (verdict, code)


@pytest.mark.parametrize(
    ("situation", "verdict", "code"),
    [
        ({"own_addresses": ("Counsel+a@example.net",)}, "ignore", "own_address"),
        ({"never_answer": ("@example.net",)}, "ignore", "never_answer"),
        ({"reporters": ("counsel@example.net",)}, "ignore", "reporter"),
        ({"reporters": ("example.net",), "sender_not_found": True}, "hold", "sender_not_found"),
        ({"blocked": True}, "ignore", "blocked"),
        ({"dead": True}, "ignore", "dead_address"),
        ({"too_old": True}, "ignore", "too_old"),
        ({"thread_closed": True}, "hold", "thread_closed"),
        ({"unproven": True}, "hold", "unproven"),
    ],
)
@pytest.mark.parametrize("follow_up", [False, True])
@pytest.mark.parametrize("text", [SCAM, "Yes."], ids=["letter", "line"])
def test_the_situation_decides_over_the_text(decide, situation, verdict, code, follow_up, text):
    assert decide(raw_mail(text), follow_up=follow_up, **situation) == (verdict, code)


@pytest.mark.parametrize(
    "text",
    [
        "Good day, I won the lottery last year and have decided to donate $2,000,000 to you. "
        "Reply with your full name for more details.",
        "Do you need a loan? We offer loans at 2% with no credit check. If interested, reply with "
        "your name, amount needed, duration and phone number.",
        "Congratulations! Your email address has won 950,000 pounds in our online draw. Contact "
        "our claims agent with your full name and country to receive your prize.",
        "We are hiring a part-time remote assistant. Work from home and earn $500 weekly. No "
        "experience needed. Reply with your full name, age and phone number.",
    ],
    ids=["donation", "loan", "lottery", "job"],
)
def test_a_short_scam_is_engaged(decide, text):
    assert decide(raw_mail(text)) == ("engage", "scam")


@pytest.mark.parametrize(
    "text",
    [
        f"Is this real?\n\n{SCAM}",
        f"Got this today, made me laugh.\n\n{SCAM}",
        f"{SCAM}\n\nWhat do you think, Sam?",
        f"Hi Sam,\n\nOne for your collection.\n\n{SCAM}",
        f"Look.\n\n> {SCAM}",
        f"> {SCAM}",
        f"{SCAM.replace('I am', 'you say that you are')} Yes, I agree.\n\n> {SCAM}",
    ],
    ids=range(7),
)
def test_a_person_who_shows_us_a_scam_is_held(decide, text):
    verdict, code = decide(raw_mail(text))
    assert verdict == "hold"
    assert code in ("about_a_scam", "quoted_scam")


def test_a_romance_opener_is_not_lost(decide):
    text = (
        "Hello dear, I saw your profile and became interested in you. I am a single girl looking "
        "for a serious relationship. Please write back so I can send you my photos."
    )
    assert decide(raw_mail(text))[0] in ("engage", "hold")


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sir/Madam, Good day. My name is Chinedu, I am a final year student. I humbly request "
        "a copy of your paper on soil erosion. Kindly reply me as soon as possible. God bless you.",
        "Dear Sir, I am Mr. Wang from a fastener company. We want to establish long term business "
        "relationship with mutual benefit. Please send your price. Awaiting your urgent reply.",
        "Congratulations! You have won first prize of £500 in the village hall raffle. Please "
        "reply with your name and address so we can send the cheque.",
        "Hello, I am contacting you because I lost $20,000 to a man who said he was a barrister "
        "with an inheritance fund of $5 million. He used your email address. Please reply.",
    ],
    ids=["student", "trader", "raffle", "victim"],
)
def test_honest_mail_in_the_manner_of_a_scam_is_not_engaged(decide, text):
    assert decide(raw_mail(text))[0] != "engage"


def test_a_scam_attached_as_a_mail_is_held(decide):
    raw = with_attachment(f"{HONEST} {HONEST}", raw_mail(), "application/octet-stream", "a.eml")
    assert decide(raw) == ("hold", "quoted_scam")


def test_honest_mail_is_ignored_unless_a_reporter_disagrees(decide):
    assert decide(raw_mail(HONEST)) == ("ignore", "not_scam")
    assert decide(raw_mail(HONEST, List_Id="<a.example.com>")) == ("ignore", "mailing_list")
    assert decide(raw_mail(HONEST), forwarded=True) == ("hold", "uncertain")


def test_a_score_alone_does_not_engage(detector):
    credulous = replace(detector, hold_at=0.0, engage_at=0.0)
    judgement = judge(read_mail(raw_mail(HONEST)), Situation(), credulous)
    assert (judgement.verdict, judgement.reasons[0]) == ("hold", "uncorroborated")


def test_mail_with_nobody_to_talk_to_is_not_engaged(decide):
    advert = "Shop now for 50% off all boots, with free shipping. Unsubscribe at any time."
    phishing = (
        "<p>Dear beneficiary, your fund of $2,500,000 has been approved for immediate transfer to "
        'your bank account. <a href="https://claims.example/x">Click here</a> to claim it.</p>'
    )
    assert decide(raw_mail(advert)) == ("ignore", "advertising")
    assert decide(html_mail(phishing)) == ("hold", "link_only")


def test_what_we_cannot_read_or_write_is_held(decide):
    german = raw_mail("Hallo, ich habe eine Spende für Sie. Bitte antworten Sie mir bald.")
    assert decide(german) == decide(german, **FOLLOW_UP) == ("hold", "language")
    assert decide(with_attachment("See file", b"x", "image/png", "a.png")) == ("hold", "image_only")
    assert decide(html_mail('<img src="cid:a">')) == ("hold", "image_only")
    assert decide(with_attachment("See file", b"x", "audio/ogg", "a.ogg")) == ("hold", "no_text")
    assert decide(raw_mail("> Which branch?"), **FOLLOW_UP) == ("hold", "no_text")


@pytest.mark.parametrize(
    "text",
    [
        "STOP",
        "Hello,\n\nUnsubscribe\n\nPat",
        "Please stop emailing me.",
        "I don't know why you keep on, stop writing to me or I will report you",
        "If you don't mind, do not contact me again.",
        "Take me off your list",
        "I do not want any more emails.",
        "Leave me alone",
    ],
)
def test_a_request_to_stop_is_obeyed(decide, text):
    assert decide(raw_mail(text), **FOLLOW_UP) == ("ignore", "stop_request")


@pytest.mark.parametrize(
    "text",
    [
        "ok",
        "Who are you to doubt me?",
        "Stop all contact with those impostors.",
        "Stop wasting time and pay.",
        "If you are not serious, do not write to me again.",
        "Send the fee or stop contacting me",
        "Do not contact me again until you have paid.",
        f"Pay now.\n\n> {SCAM}",
    ],
    ids=range(8),
)
def test_a_scammers_follow_up_goes_on(decide, text):
    assert decide(raw_mail(text, Subject="Fwd: Hello"), **FOLLOW_UP) == ("engage", "follow_up")


@pytest.mark.parametrize(
    "text",
    ["Who is this?", "I think you have the wrong person.", "I never sent you anything.", "??"],
)
def test_a_puzzled_first_answer_is_held(decide, text):
    assert decide(raw_mail(text), first_answer=True, **FOLLOW_UP) == ("hold", "puzzled")


def test_an_away_note_without_headers_is_not_answered(decide):
    note = raw_mail("I am out of the office until 4 January.", Subject="Re: Hello")
    assert decide(note, **FOLLOW_UP) == ("ignore", "away_note")


def test_every_hit_is_recorded_and_the_score_is_always_there(detector):
    judgement = judge(read_mail(raw_mail()), Situation(blocked=True, too_old=True), detector)
    assert judgement.reasons == ("blocked", "too_old", "scam")
    assert judgement.scam_score > detector.engage_at


def test_a_refused_mail_cannot_be_released(detector):
    judgement = judge(oversized(raw_mail("")), Situation(), detector)
    assert (judgement.verdict, judgement.reasons[0]) == ("ignore", "too_large")
    assert "too_large" in NEVER_RELEASED


def test_every_rule_has_its_own_code_and_a_row_in_the_docs():
    docs = (Path(__file__).parents[2] / "docs" / "triage.md").read_text(encoding="utf-8")
    assert len({rule.code for rule in RULES}) == len(RULES)
    for rule in RULES:
        final = ", final" if rule.final else ""
        assert f"| `{rule.code}` | {rule.verdict}{final} | {explain(rule.code)} |" in docs
