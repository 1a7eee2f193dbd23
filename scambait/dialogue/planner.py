"""Choose what the next reply is meant to do."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from scambait.dialogue.intents import Intent
from scambait.dialogue.library import Library


@dataclass(frozen=True)
class Plan:
    intent: Intent
    why: str


def plan(
    library: Library, asks: Sequence[str], earlier_intents: Sequence[str], rng: random.Random
) -> Plan:
    """Draw by weight among the intents whose `when` holds, never the last one if another fits."""
    turn = len(earlier_intents) + 1
    fitting = [intent for intent in library.values() if _fits(intent, asks, turn)]
    if not fitting:
        return Plan(rng.choice(list(library.values())), "no intent's conditions hold")
    choices = [intent for intent in fitting if intent.name not in earlier_intents[-1:]] or fitting
    intent = rng.choices(choices, [intent.weight for intent in choices])[0]
    share = intent.weight / sum(choice.weight for choice in choices)
    asked = ", ".join(ask for ask in intent.when.asks if ask in asks)
    cause = f"the mail's asks include {asked}" if asked else f"it suits turn {turn}"
    return Plan(intent, f"{cause}; drawn by weight, with a chance of {share:.0%}")


def _fits(intent: Intent, asks: Sequence[str], turn: int) -> bool:
    asked = not intent.when.asks or any(ask in asks for ask in intent.when.asks)
    return asked and turn >= intent.when.min_turn and intent.weight > 0
