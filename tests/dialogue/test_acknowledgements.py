import random

import pytest
from safetensors import safe_open

from scambait.dialogue.acknowledgements import acknowledgements, stock_sentences
from scambait.dialogue.guards import Sources, failed_guards
from scambait.dialogue.move_finder import SHIPPED_MOVES, Move


def said(move, stretch="", intent="stall", exemplar="Give me a week.", allowed=bool):
    return {
        each.text
        for seed in range(30)
        for each in acknowledgements(
            [Move(move, 3.0, stretch)], intent, exemplar, allowed, random.Random(seed)
        )
    }


def test_every_stock_sentence_passes_the_guards_and_has_a_move_that_can_be_found():
    with safe_open(SHIPPED_MOVES, "pt") as file:
        assert stock_sentences().keys() <= set(file.metadata()["moves"].split())
    mail = "The bank wants it by Friday. Merry Christmas, and God bless."
    for move in stock_sentences():
        assert said(move, mail), move
        for text in said(move, mail):
            assert not failed_guards(text, Sources(mail)), text


@pytest.mark.parametrize(
    ("move", "stretch", "filled"),
    [
        ("deadline", "pay before FRIDAY or else", "by Friday"),
        ("deadline", "within 48 hours", "within 48 hours"),
        ("deadline", "do it Today", "today"),
        ("contacted", "did you send your bank details to the Security Company", "the security"),
        ("holiday", "happy new year", "New Year"),
    ],
)
def test_a_slot_is_filled_from_the_mail(move, stretch, filled):
    texts = said(move, stretch)
    assert texts and all(f" {filled}" in text for text in texts)


@pytest.mark.parametrize("stretch", ["do it soon", "today or on Monday", "by {when} {0}"])
def test_a_slot_without_one_clear_filler_is_not_guessed(stretch):
    assert not said("deadline", stretch)


def test_a_doubting_intent_does_not_apologise():
    assert any("Sorry" in text for text in said("silence"))
    assert said("silence", intent="show_skepticism") == set(stock_sentences()["silence"]["plain"])


def test_the_sentence_suits_the_exemplars_voice_and_does_not_apologise_twice():
    texts = said("silence", exemplar="sorry, gimme a week")
    assert texts and all(text.islower() and "sorry" not in text for text in texts)


def test_a_refused_sentence_gives_its_place_to_another():
    assert said("silence", allowed=lambda text: "answer" in text) == {
        "Sorry to have left you without an answer."
    }


def test_a_move_that_the_table_lacks_gets_no_sentence():
    assert not said("juggles")
