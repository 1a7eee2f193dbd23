import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.mail.quotes import split_quotes


@pytest.mark.parametrize(
    "introduction",
    [
        "On Sun, 6 Dec 2026 at 18:02, Margaret <decoy@example.org> wrote:",
        "On Sun, 6 Dec 2026 at 18:02, Margaret Hale <\ndecoy@example.org>\nwrote:",
        "Am 06.12.2026 um 18:02 schrieb Margaret:",
        "2026-12-06 18:02 GMT+01:00 Margaret <decoy@example.org>:",
        "-----Original Message-----",
        "________\nFrom: Margaret\nSent: Sunday, December 6, 2026 6:02 PM\nTo: Ade\nSubject: Hi",
        "De : Margaret <decoy@example.org>\nÀ : counsel@example.net\nObjet : Hi",
    ],
)
@pytest.mark.parametrize("mark", ["", "> "])
def test_what_follows_an_introduction_is_quoted(introduction, mark):
    text, quoted = split_quotes(f"Pay today.\n\n{introduction}\n\n{mark}Which branch?")
    assert text == "Pay today."
    assert quoted.endswith("Which branch?")


def test_answers_between_and_below_quotes_are_kept():
    text, _ = split_quotes("Margaret wrote:\n> Which branch?\nLagos.\n> When?\nToday.")
    assert text.split() == ["Lagos.", "Today."]


@pytest.mark.parametrize(
    "letter",
    [
        "From: Ade Cole <counsel@example.net>\nTo: The Beneficiary\nDate: 6 May 2026\n\nGreetings.",
        "CENTRAL BANK\nFrom: The Governor\nTo: You\n\nGreetings.",
        "In his will my client wrote:\nGive it all away.",
        "Greetings.\n________________________________\nYour fund is ready.",
        "Greetings.\n" * 1500 + "The end.",
    ],
    ids=range(5),
)
def test_a_letter_is_left_whole(letter):
    assert split_quotes(letter) == (letter, "")


def test_a_line_escaped_by_mbox_is_not_a_quote():
    assert split_quotes(">From my heart, greetings.") == ("From my heart, greetings.", "")


LINES = st.sampled_from(
    ["", "new", "> old", "From: a@example.net", "To: b", "On 1/2/2026 X wrote:"]
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(LINES, max_size=12))
def test_every_word_is_either_new_or_quoted(lines):
    whole = "\n".join(lines)
    text, quoted = split_quotes(whole)
    assert sorted(f"{text} {quoted}".split()) == sorted(whole.split())
    assert "old" not in text
