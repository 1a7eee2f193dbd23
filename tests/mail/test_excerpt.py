import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.mail.excerpt import MAX_SENTENCE_WORDS, excerpt


def test_the_first_and_last_three_sentences_are_kept():
    text = " ".join(f"This is sentence {number} of all." for number in range(1, 8))
    assert excerpt(text) == text.replace("This is sentence 4 of all. ", "")


def test_titles_and_line_wraps_do_not_end_a_sentence():
    text = "I am Barr. Ade\nCole. Your Ref. No is\nlost. It is urgent. Skip this. Write. Do. Now."
    assert (
        excerpt(text) == "I am Barr. Ade Cole. Your Ref. No is lost. It is urgent. Write. Do. Now."
    )


@pytest.mark.parametrize(
    "contact", ["<desk@example.net>", "https://example.net/a?b=c", "WWW.EXAMPLE.NET", "example.com"]
)
def test_links_and_addresses_leave(contact):
    assert excerpt(f"Write to {contact} today.") == "Write to today."


def test_unpunctuated_text_keeps_its_start_and_end_within_a_cap():
    words = excerpt("start " + "gold " * 5000 + "end").split()
    assert (words[0], words[-1]) == ("start", "end") and len(words) <= 6 * MAX_SENTENCE_WORDS


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_gives_one_line(text):
    assert "\n" not in excerpt(text)


def test_the_fortune_and_the_fee_can_be_kept_from_the_middle():
    ends = "Greetings to you. I hope you are well. Bless you. "
    middle = "He left $9 million. It is in a box. It was $8 million once. The fee is $90. "
    assert excerpt(ends + middle + ends) == (ends * 2).strip()
    kept = "He left $9 million. The fee is $90. "
    assert excerpt(ends + middle + ends, with_sums=True) == (ends + kept + ends).strip()
