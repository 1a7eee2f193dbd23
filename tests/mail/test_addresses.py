import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.mail.addresses import canonical, listed, usable


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" Ade.Cole+x@Example.NET ", "Ade.Cole+x@example.net"),
        ("o'neil@example.org", "o'neil@example.org"),
        ("ade@bücher.example", "ade@xn--bcher-kva.example"),
    ],
)
def test_a_plain_address_is_usable(text, address):
    assert usable(text) == address


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ade@localhost",
        "ade@[192.0.2.1]",
        "ade@192.0.2.1",
        "a@example.net, b@example.net",
        "ade@example.net\n",
        "victim%example.org@example.net",
        "|command@example.net",
        "-option@example.net",
        "=?utf-8?q?admin?=@example.com",
        "adé@example.net",
        "ade@straße.example",
        "a..b@example.net",
        "a" * 65 + "@example.net",
    ],
)
def test_anything_else_is_not(text):
    assert usable(text) is None


def test_spellings_of_one_mailbox_share_a_canonical_form():
    assert canonical("A.De+bait@GoogleMail.com") == "ade@gmail.com"
    assert canonical("A.De+bait@Example.net") == "a.de@example.net"


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("@example.com", True),
        ("Example.com", True),
        ("ADE@mail.example.com", True),
        ("ample.com", False),
        ("bob@mail.example.com", False),
        ("", False),
    ],
)
def test_an_entry_names_an_address_or_a_domain_above_it(entry, expected):
    assert listed("ade+x@mail.example.com", [entry]) is expected


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("aB.+@ é", max_size=8), st.sampled_from(["", "@gmail.com", "@Bücher.example."]))
def test_canonical_is_idempotent(local, domain):
    once = canonical(local + domain)
    assert canonical(once) == once
