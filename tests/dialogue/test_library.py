import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.dialogue.library import LibraryError, load_library, parse_library
from scambait.dialogue.planner import intents_for
from scambait.resources import packaged

GOOD = """name: ask_bank
when: { asks: [payment], min_turn: 2 }
exemplars:
  - Which bank is it?
  - text: Could I pay by transfer?
    answers: Buy a gift card.
"""


def test_the_packaged_library_has_ten_intents_for_replies_of_twelve_exemplars_or_more():
    library = load_library(packaged("intents"))
    replies = intents_for(library, "reply")
    assert len(replies) == 10
    assert min(len(intent.exemplars) for intent in replies) >= 12


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GOOD.replace("\n", "  \r\n\r\n"),
        GOOD.replace("ask_bank", "Ask Bank").replace("[payment]", "Payment"),
    ],
)
def test_the_way_a_file_was_typed_or_saved_changes_nothing(tmp_path, saved):
    (tmp_path / "A.YML").write_text(saved, newline="")
    (tmp_path / ".#A.yaml").write_text("an editor's lock")
    assert load_library(tmp_path) == parse_library({"a.yaml": GOOD})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  - Which", "\t- Which", "line 4"),
        ("Which bank is it?", "Tell me: which bank?", "line 4: exemplars[1]: expected a sentence"),
        ("[payment]", "[money]", "line 2: when.asks[1]: expected one of payment"),
        ("answers", "answer", "line 6: exemplars[2].answer: unknown key; did you mean answers?"),
        ("name: ask_bank\n", "", "line 1: name: is missing"),
        ("exemplars:", "name: again\nexemplars:", "line 3"),
        (GOOD, "", "line 1"),
        ("name: ask_bank", "name: !!bool x", "line 1"),
    ],
)
def test_a_fault_names_the_file_and_the_line(old, new, message):
    with pytest.raises(LibraryError) as raised:
        parse_library({"a.yaml": GOOD.replace(old, new)})
    assert f"a.yaml, {message}" in str(raised.value)


def test_two_files_cannot_share_a_name():
    with pytest.raises(LibraryError, match=r"b\.yaml, line 1"):
        parse_library({"a.yaml": GOOD, "b.yaml": GOOD})


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, len(GOOD)), st.text(":-[]{}&*!|>'\"%@#?\n\t <0\x00é", max_size=5))
def test_any_slip_gives_a_library_or_a_message_with_a_line(place, slip):
    try:
        assert parse_library({"a.yaml": GOOD[:place] + slip + GOOD[place:]})
    except LibraryError as error:
        assert "a.yaml, line " in str(error)
