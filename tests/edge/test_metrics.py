from math import exp, sqrt

import pytest

from scambait.edge.metrics import bleu_2, distinct, frame_coverage


def test_the_measures_agree_with_worked_examples():
    assert bleu_2(["abxd"], ["abcd"]) == pytest.approx(sqrt(3 / 4 * 1 / 3))
    assert bleu_2(["ab"], ["abcd"]) == pytest.approx(exp(-1))
    assert distinct(["abab", "ab"], 2) == 2 / 4
    assert frame_coverage(["Food", "Food", "i"], ["Food", "?"]) == 1 / 2
