"""MultiWOZ's inform and request rates, for replies that spell out names and addresses."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from scambait.research.multiwoz.corpus import Corpus, Goal, Turn, Venue
from scambait.research.multiwoz.words import TRAIN_ID

# People write "the gonville" for "gonville hotel", and "guesthouse" or "kings" as they please.
_OPTIONAL = re.compile(r"^the | (hotel|restaurant)$")
_SPELLING = re.compile(r"[^a-z0-9]")


def success_rates(corpus: Corpus, turns: Sequence[Turn], replies: Sequence[str]) -> list[float]:
    """Out of 100 dialogues: those informed, and those that also had their requests answered."""
    said: dict[str, list[str]] = defaultdict(list)
    for turn, reply in zip(turns, replies, strict=True):
        said[turn.dialogue] += reply.split()
    informed, answered = [], []
    for dialogue, words in said.items():
        phrases = _phrases(words)
        outcomes = [
            _outcome(domain, goal, corpus.venues.get(domain), phrases)
            for domain, goal in corpus.goals[dialogue].items()
        ]
        informed.append(all(offered for offered, _ in outcomes))
        answered.append(all(offered and given for offered, given in outcomes))
    return [100 * fmean(informed), 100 * fmean(answered)]


def _outcome(
    domain: str, goal: Goal, venues: list[Venue] | None, phrases: set[str]
) -> tuple[bool, bool]:
    def said(value: str) -> bool:
        return _SPELLING.sub("", value) in phrases

    placeholders = {"phone": f"{domain}-phone", "reference": f"{domain}-reference"}
    given = all(said(placeholders[slot]) for slot in goal.requests if slot in placeholders)
    if venues is None:
        # A placeholder cannot be looked up in the timetable.
        return "trainID" not in goal.requests or said(TRAIN_ID), given
    offered = [
        venue
        for venue in venues
        if goal.constraints.items() <= venue.items()
        and ("name" in goal.constraints or said(_OPTIONAL.sub("", venue.get("name", ""))))
    ]
    spelt_out = {"address", "postcode"}.intersection(goal.requests)
    right = any(all(said(venue.get(slot, "")) for slot in spelt_out) for venue in offered)
    return bool(offered), given and right


def _phrases(words: list[str]) -> set[str]:
    """Every run of up to twelve words, closed up."""
    bare = [letters for word in words if (letters := _SPELLING.sub("", word))]
    return {"".join(bare[start : start + n]) for start in range(len(bare)) for n in range(1, 13)}
