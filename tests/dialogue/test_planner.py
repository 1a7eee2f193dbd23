import random

from scambait.dialogue.library import parse_library
from scambait.dialogue.planner import plan

LIBRARY = parse_library(
    {
        "a": "{name: always, exemplars: [a]}",
        "b": "{name: paying, when: {asks: [payment, impatient]}, exemplars: [a]}",
        "c": "{name: later, when: {min_turn: 2}, exemplars: [a]}",
        "d": "{name: off, weight: 0, exemplars: [a]}",
    }
)


def chosen(asks, earlier):
    return {plan(LIBRARY, asks, earlier, random.Random(seed)).intent.name for seed in range(50)}


def test_only_intents_whose_conditions_hold_are_drawn():
    assert chosen([], []) == {"always"}
    assert chosen(["payment"], []) == {"always", "paying"}


def test_the_last_intent_is_not_used_twice_running():
    assert chosen([], ["always"]) == {"later"}
