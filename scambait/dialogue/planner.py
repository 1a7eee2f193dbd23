"""Choose what the next reply is meant to do."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from scambait.dialogue.intents import Intent, Occasion, Rule, When
from scambait.dialogue.library import Library


@dataclass(frozen=True)
class Position:
    """Where a conversation stands."""

    asks: Collection[str] = ()
    earlier_asks: Collection[str] = ()
    intents: Sequence[str] = ()
    """Of our replies so far."""
    spent: Collection[str] = ()
    """The intents that have no exemplar left for this thread."""
    occasion: Occasion = "reply"

    @property
    def turn(self) -> int:
        return len(self.intents) + 1

    @property
    def all_asks(self) -> set[str]:
        return {*self.asks, *self.earlier_asks}


@dataclass(frozen=True)
class Plan:
    intent: Intent
    why: str


def intents_for(library: Library, occasion: Occasion) -> list[Intent]:
    return [i for i in library.values() if any(r.when.occasion == occasion for r in i.rules)]


def plan(library: Library, position: Position, rng: random.Random) -> Plan:
    """Draw by weight among the intents that fit. The last one, and spent ones, are last resorts."""
    intents = intents_for(library, position.occasion) or list(library.values())
    rules = {i.name: rule for i in intents if (rule := _heaviest_rule(i, position))}
    names = list(rules) or [intent.name for intent in intents]
    for avoided in (position.intents[-1:], position.spent):
        names = [name for name in names if name not in avoided] or names
    if not rules:
        return Plan(library[rng.choice(names)], "no intent's conditions hold")
    name = rng.choices(names, [rules[name].weight for name in names])[0]
    share = rules[name].weight / sum(rules[other].weight for other in names)
    cause = ", and ".join(_causes(rules[name].when, position)) or f"it suits turn {position.turn}"
    return Plan(library[name], f"{cause}; drawn by weight, with a chance of {share:.0%}")


def _heaviest_rule(intent: Intent, position: Position) -> Rule | None:
    holding = (rule for rule in intent.rules if rule.weight > 0 and _holds(rule.when, position))
    return max(holding, key=lambda rule: rule.weight, default=None)


def _holds(when: When, position: Position) -> bool:
    def any_of(wanted: Sequence[str], present: Collection[str]) -> bool:
        return not wanted or any(each in present for each in wanted)

    return (
        when.occasion == position.occasion
        and when.min_turn <= position.turn <= (when.max_turn or position.turn)
        and any_of(when.asks, position.asks)
        and any_of(when.ever_asked, position.all_asks)
        and position.all_asks.isdisjoint(when.never_asked)
        and any_of(when.after, position.intents[-1:])
    )


def _causes(when: When, position: Position) -> Iterator[str]:
    if when.occasion == "nudge":
        yield "they have gone quiet"
    if when.occasion == "introduction":
        yield "we were told to write to this address"
    if when.asks:
        yield f"the mail's asks include {', '.join(a for a in when.asks if a in position.asks)}"
    if when.ever_asked:
        had = (ask for ask in when.ever_asked if ask in position.all_asks)
        yield f"the thread has had {', '.join(had)}"
    if when.never_asked:
        yield f"there has been no {' or '.join(when.never_asked)} yet"
    if when.after:
        yield f"our last reply was {position.intents[-1]}"
