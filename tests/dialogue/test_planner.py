import random
from collections import Counter

import pytest

from scambait.dialogue.library import load_library, parse_library
from scambait.dialogue.planner import Position, plan
from scambait.resources import packaged

LIBRARY = parse_library(
    {
        "a": "{name: always, exemplars: [a]}",
        "b": "{name: paying, when: {asks: [payment, impatient]}, exemplars: [a]}",
        "c": "{name: later, when: {min_turn: 2}, exemplars: [a]}",
        "d": "{name: off, weight: 0, exemplars: [a]}",
        "e": "{name: waking, when: {occasion: Nudge}, exemplars: [a]}",
    }
)
SHIPPED = load_library(packaged("intents"))
GIVES = "gives_payment_details"


def drawn(library, **position):
    rngs = map(random.Random, range(100))
    return Counter(plan(library, Position(**position), rng).intent.name for rng in rngs)


def test_only_intents_whose_conditions_hold_are_drawn():
    assert set(drawn(LIBRARY)) == {"always"}
    assert set(drawn(LIBRARY, asks=["payment"])) == {"always", "paying"}
    assert set(drawn(LIBRARY, occasion="nudge")) == {"waking"}


def test_the_last_intent_and_spent_ones_are_used_only_when_no_other_fits():
    assert set(drawn(LIBRARY, intents=["always"])) == {"later"}
    assert set(drawn(LIBRARY, intents=["paying"], spent=["later"])) == {"always"}
    assert set(drawn(LIBRARY, spent=["always"])) == {"always"}


@pytest.mark.parametrize(
    ("when", "holds", "fails"),
    [
        ("max_turn: 1", {}, {"intents": ["x"]}),
        ("ever_asked: payment", {"earlier_asks": ["payment"]}, {"earlier_asks": ["impatient"]}),
        ("never_asked: [payment]", {}, {"earlier_asks": ["payment"]}),
        ("after: Stall", {"intents": ["x", "stall"]}, {"intents": ["stall", "x"]}),
    ],
)
def test_a_rule_under_also_can_test_the_threads_state(when, holds, fails):
    mine = f"{{name: mine, weight: 0, also: [{{when: {{{when}}}}}], exemplars: [a]}}"
    library = parse_library({"a": "{name: always, exemplars: [a]}", "b": mine})
    assert "mine" in drawn(library, **holds)
    assert "mine" not in drawn(library, **fails)


@pytest.mark.parametrize(
    ("asks", "earlier", "last", "expected"),
    [
        (["personal_details"], [], [], {"ask_details", "show_interest"}),
        (["phone_contact"], [], ["ask_details"], {"deflect"}),
        (["identity_document"], [], ["ask_details"], {"deflect"}),
        (["payment"], [], ["ask_details"], {"ask_payment_details"}),
        (["payment", GIVES], ["payment"], ["ask_payment_details"], {"stall"}),
        ([], ["payment", GIVES], ["stall"], {"report_payment_problem"}),
        (["impatient"], [], ["feign_confusion"], {"show_interest"}),
    ],
)
def test_the_shipped_strategy_works_towards_an_account(asks, earlier, last, expected):
    counts = drawn(SHIPPED, asks=asks, earlier_asks=earlier, intents=last)
    assert sum(counts[name] for name in expected) >= 90


def test_no_payment_is_said_to_have_failed_before_they_name_an_account():
    counts = drawn(SHIPPED, asks=["payment"], intents=["ask_payment_details"])
    assert "report_payment_problem" not in counts


def test_the_plan_says_why():
    position = Position(earlier_asks=[GIVES], intents=["stall"])
    why = plan(SHIPPED, position, random.Random(0)).why
    assert why.startswith(f"the thread has had {GIVES}, and our last reply was stall")
