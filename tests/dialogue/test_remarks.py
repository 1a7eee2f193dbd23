import random

import pytest

from scambait.dialogue.remarks import remark_features
from scambait.edge.prompt import context_text

MAIL = context_text(
    "I am tired of your games. My secretary did not find the slip. When will you travel? "
    "If you pay today, all is well.",
    ["Send the stamp duty to Lome.", "My tortoise has escaped."],
)
FAULTS = {
    "roles_swapped",
    "dropped_not",
    "added_not",
    "dropped_condition",
    "from_earlier",
    "question_as_claim",
    "asked_unasked",
}


def faults(remark):
    return {name for name, value in remark_features(remark, MAIL).items() if value} & FAULTS


@pytest.mark.parametrize(
    "remark",
    [
        "I know you are tired of my games.",
        "I'm sorry that your secretary did not find the slip.",
        "You asked when I will travel.",
    ],
)
def test_a_true_restatement_has_no_fault(remark):
    assert remark_features(remark, MAIL)["restated"] >= 0.75 and not faults(remark)


@pytest.mark.parametrize(
    ("remark", "fault"),
    [
        ("You say that I am tired of your games.", "roles_swapped"),
        ("I see that your secretary did find the slip.", "dropped_not"),
        ("I see that you are not tired of my games.", "added_not"),
        ("You say that I pay today.", "dropped_condition"),
        ("I understand that your tortoise has escaped.", "from_earlier"),
        ("You say that I will travel.", "question_as_claim"),
        ("You asked whether you are tired.", "asked_unasked"),
    ],
)
def test_each_way_of_getting_it_wrong_shows(remark, fault):
    assert fault in faults(remark)


def test_a_bare_acknowledgement_is_no_remark():
    assert remark_features("I got your email.", MAIL) == {}


def test_any_remark_on_any_mail_can_be_measured():
    rng, pieces = random.Random(0), [*MAIL.split(), "", "\n", "?", "Mail: "]
    for _ in range(300):
        claim, mail = (" ".join(rng.choices(pieces, k=rng.randrange(8))) for _ in range(2))
        assert 0 <= remark_features(f"You say that {claim}", mail)["restated"] <= 1
