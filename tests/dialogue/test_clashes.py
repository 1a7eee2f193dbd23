import pytest

from scambait.dialogue.clashes import clashes


@pytest.mark.parametrize(
    ("opening", "exemplar", "count"),
    [
        ("I am a bit lost about the fee.", "You have lost me.", 1),
        ("I've hit a snag with MoneyGram.", "My bank stopped it.", 1),
        ("I've hit a snag with MoneyGram.", "MoneyGram is shut. Will a bank do?", 0),
        ("You mention the £700pounds.", "nah, too dear", 1),
        ("Your apology is noted.", "Sorry, I am busy.", 1),
        ("You say there's no time to lose.", "I know it is urgent.", 1),
        ("You mention the $900.000.00.", "Why?", 1),
        ("You mention the US$900,000.00.", "Why?", 0),
    ],
)
def test_each_clash_of_an_opening_counts(opening, exemplar, count):
    assert clashes(opening, exemplar) == count
