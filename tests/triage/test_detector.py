import re

import pytest

from scambait.triage.detector import Detector
from scambait.triage.folds import FOLDS, folds
from scambait.triage.training import Example, fit
from tests.mail.letters import SCAM


def test_case_wrapping_and_look_alike_letters_do_not_change_a_score(detector):
    disguised = SCAM.upper().replace(" ", "\n").replace("M", "Ｍ")
    assert detector.score(disguised) == detector.score(SCAM) > detector.engage_at


def test_no_text_is_no_scam(detector):
    assert 0 < detector.score("") < detector.hold_at


def test_the_shipped_vocabulary_has_no_names_numbers_or_addresses(detector):
    words = {word for term in detector.weights for word in term.split()}
    assert words.isdisjoint(
        ["john", "david", "mary", "smith", "abacha", "nigeria", "enron", "greg"]
    )
    assert not [word for word in words if re.search(r"\d|.@", word)]


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', '{"format": 0, "weights": {}}'])
def test_a_file_that_is_no_detector_is_named(tmp_path, content):
    (tmp_path / "weights.json").write_text(content)
    with pytest.raises(ValueError, match=r"weights\.json"):
        Detector.load(tmp_path / "weights.json")


def test_a_fitted_detector_learns_words_but_not_names_and_survives_saving(tmp_path):
    scam = Example("Send the fee to Okoro for the fortune.", True, 1.0)
    honest = Example("Bring the cake to Hilda for the picnic.", False, 1.0)
    fitted = fit([scam, honest] * 20)
    fitted.save(tmp_path / "weights.json")
    assert Detector.load(tmp_path / "weights.json") == fitted
    assert fitted.score("the fee, the fortune") > 0.5 > fitted.score("the cake, the picnic")
    assert not any("okoro" in term for term in fitted.weights)


def test_copies_of_a_letter_share_a_fold_in_any_order():
    copies = [f"{SCAM} Yours, {name}" for name in ("Ade", "Bola Cole", "Chidi", "Dayo", "Eze")]
    others = [f"note {'x' * length} here" for length in range(1, 40)]
    found = folds(copies + others)
    assert len(set(found[: len(copies)])) == 1
    assert set(found) == set(range(FOLDS))
    assert folds((copies + others)[::-1]) == found[::-1]
