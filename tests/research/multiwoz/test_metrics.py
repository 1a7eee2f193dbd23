from math import exp, sqrt

import numpy as np
import pytest

from scambait.research.multiwoz.corpus import Corpus, Goal
from scambait.research.multiwoz.metrics import bleu, similarities, word_vectors
from scambait.research.multiwoz.published import PREDICTIONS, read_predictions
from scambait.research.multiwoz.success import success_rates
from tests.research.multiwoz.invented import turn


def test_bleu_is_the_mean_of_four_precisions_less_a_penalty_for_brevity():
    expected = 100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25 * exp(1 - 6 / 5)
    assert bleu(["a b c d x"], ["a b c d e f"]) == pytest.approx(expected)
    assert bleu(["a b c x d"], ["a b c d e"]) == 0


def test_the_authors_predictions_get_their_known_scores(shared_data):
    released = read_predictions(shared_data / "multiwoz" / PREDICTIONS)
    scores = {system: round(bleu(*texts), 1) for system, texts in released.items()}
    assert scores == {"exemplar-hred": 8.9, "hred": 3.6}


def test_the_word_vector_measures_match_a_worked_example():
    vectors = {"a": np.array([1.0, 0]), "b": np.array([0, 1.0]), "c": np.array([-3.0, 4])}
    # "a c" has the mean (-1, 2) and the extrema (-3, 4); a and c match b by 0 and 0.8.
    expected = [2 / sqrt(5), 0.8, (0.4 + 0.8) / 2]
    assert similarities(["a c unknown"], ["b"], vectors) == pytest.approx(expected)
    assert similarities(["", "a"], ["a", "a"], vectors) == pytest.approx([0.5] * 3)


def test_words_that_keep_the_same_company_get_near_vectors():
    vectors = word_vectors(["leave on monday", "leave on friday", "some thai food"])
    friday, thai = (similarities(["monday"], [word], vectors)[0] for word in ("friday", "thai"))
    assert friday > 0.9 > 0.1 > thai


THAI = Goal({"food": "thai"}, ["phone", "postcode"])


@pytest.mark.parametrize(
    ("goals", "reply", "rates"),
    [
        ({"restaurant": THAI}, "blue ladle , zz11aa , restaurant-phone", [100, 100]),
        ({"restaurant": THAI}, "blue ladle , zz22bb , restaurant-phone", [100, 0]),
        ({"restaurant": THAI}, "blue ladle , zz11aa , hotel-phone", [100, 0]),
        ({"restaurant": THAI}, "red oven , zz11aa , restaurant-phone", [0, 0]),
        ({"restaurant": Goal({"name": "red oven"}, ["reference"])}, "it is booked", [100, 0]),
        ({"train": Goal({}, ["trainID"]), "taxi": Goal({}, ["phone"])}, "taxi-phone", [0, 0]),
        ({"train": Goal({}, ["trainID"])}, "take train-trainid", [100, 100]),
    ],
)
def test_a_dialogue_succeeds_with_a_fitting_venue_and_its_own_details(goals, reply, rates):
    venues = [
        {"name": "the blue ladle", "food": "thai", "postcode": "zz11aa"},
        {"name": "red oven", "food": "italian", "postcode": "zz22bb"},
    ]
    corpus = Corpus(
        train=[], validation=[], test=[], goals={"D": goals}, venues={"restaurant": venues}
    )
    assert success_rates(corpus, [turn("D")] * 2, [reply, "goodbye"]) == rates
