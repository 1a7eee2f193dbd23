from base64 import b64encode
from hashlib import sha256

import pytest

from scambait.report.defanging import defang
from tests.report.rows import START, Talk, figures, page, texts

HOSTILE = (
    '"></p><script>alert(1)</script><img src=x onerror=alert(1)> {{ 7*7 }} '
    '<a href="https://pay.example.com/">here</a> \u202egnp\x1b[2J\x00'
)


def test_an_empty_database_gives_a_page_with_no_rates(session):
    assert texts(page(session), ".big") == ["0", "–", "–", "–", "–", "0"]
    assert figures(session)["reply_rate"] is None


def test_hostile_text_stays_text_wherever_it_is_shown(session):
    talk = Talk(session, subject=HOSTILE, text=HOSTILE).we(1, HOSTILE, body=HOSTILE).they(2)
    talk.gives("url", HOSTILE).thread.recipient = HOSTILE
    soup = page(session)
    assert texts(soup, ".text")[0] == texts(soup, ".subject")[0] == defang(HOSTILE)
    assert not soup.select("script, img, link, [src], [onerror], [style]")
    assert all(soup.find(id=link["href"].removeprefix("#")) for link in soup.select("a"))
    assert not [bad for bad in ("://", "example.com", "\u202e", "\x1b") if bad in str(soup)]


def test_the_policy_allows_the_pages_own_style_and_nothing_else(session):
    soup = page(session)
    digest = b64encode(sha256(soup.style.string.encode()).digest()).decode()
    assert soup.select_one("meta[http-equiv]")["content"] == (
        f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("HTTPS://pay.example.com/a", "HxxPS[:]//pay[.]example[.]com/a"),
        ("mailto:a@example.net", "mailto[:]a@example[.]net"),
        ("ftp://192.0.2.7.", "ftp[:]//192[.]0[.]2[.]7."),
        ("example\u3002com example\u200b.com", "example[.]com example\ufffd[.]com"),
        ("a\rb\u2066c\ud800", "a\ufffdb\ufffdc\ufffd"),
        ("Pay $4.50 by 9 a.m. Merci...\n\tZoë", "Pay $4.50 by 9 a.m. Merci...\n\tZoë"),
    ],
)
def test_links_are_defanged_and_prose_is_left_alone(text, shown):
    assert defang(text) == shown


def test_a_transcript_shows_what_was_said_but_no_erased_unsent_or_bystanders_text(session):
    talk = Talk(session, text="One").we(1, body="Two").we(1, body="Secret", state="rejected")
    talk.they(2, text="Secret", state="held", reasons=["puzzled"]).they(3, text="Three")
    talk.they(4, text="Secret", erased_at=START)
    soup = page(session)
    assert texts(soup, ".text") == ["One", "Two", "Three"]
    assert "Secret" not in str(soup) and "erased" in texts(soup, ".remark")[-1]


def test_the_longest_come_first_and_the_page_says_what_it_left_out(session, monkeypatch):
    monkeypatch.setattr("scambait.report.page.MAX_LISTED", 2)
    monkeypatch.setattr("scambait.report.page.MAX_TRANSCRIPTS", 1)
    monkeypatch.setattr("scambait.report.page.MAX_INDICATORS", 1)
    monkeypatch.setattr("scambait.report.transcripts.MAX_MESSAGES", 3)
    Talk(session, "One turn").gives("bic", "A").we(1).they(9)
    Talk(session, "Two turns", text="x" * 3010).we(1).they(2).we(3).they(4)
    Talk(session, "No turn").gives("bic", "B").we(1)
    soup = page(session)
    assert texts(soup, ".subject") == ["Two turns", "One turn"]
    assert [len(soup.select(part)) for part in (".transcript", ".text", ".indicator")] == [1, 3, 1]
    (words,) = texts(soup, "main")
    assert "Of 3 threads, the longest 2 are listed and only the longest 1 have" in words
    assert "Cut short by 10 characters" in words and "Later mails left out: 2" in words
    assert "The first 1 of 2 are listed" in words and "2 of 3 threads" in words


@pytest.mark.parametrize(
    "kind", ["iban", "bank_account", "bic", "btc", "eth", "tron", "payment_handle"]
)
def test_a_financial_indicator_is_unconfirmed_until_a_person_confirms_it(session, kind):
    Talk(session).gives("phone", "+1").gives(kind, "A").gives(kind, "B", confirmed_at=START)
    soup = page(session)
    assert texts(soup, ".indicator .value") == ["A", "B", "+1"]
    assert texts(soup, ".badge") == ["unconfirmed", "confirmed"]


def test_sightings_in_ignored_mail_and_in_copies_are_left_out(session):
    talk = Talk(session).gives("email", "a@example.net").they(2).gives("email", "a@example.net")
    Talk(session, day=2, copy_of=talk.mail.id).gives("email", "a@example.net")
    talk.they(9, state="ignored").gives("email", "a@example.net").gives("iban", "X")
    assert texts(page(session), ".indicator .about") == [
        "a@example[.]net 2026-03-02 to 2026-03-04 · first in mail 1 · thread #1"
    ]
