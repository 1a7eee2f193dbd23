"""Openings that answer a move of the sender's, from the table in `moves.yaml`.

They are stock sentences, since the reply model garbles the story when it restates a point.
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log1p
from pathlib import Path

from ruamel.yaml import YAML

from scambait.dialogue.clashes import clashes, in_voice
from scambait.dialogue.features import Evidence
from scambait.dialogue.move_finder import Move
from scambait.dialogue.words import COMMON, words
from scambait.edge.encoder import Encoder

_MOST_MOVES = 3
_SENTENCES_A_MOVE = 2
_DOUBTING = ("show_skepticism", "show_disinterest")
_SURE_LOG_ODDS = 5.0
_SLOTS = {
    "party": re.compile(
        r"\b(?:bank|lawyer|barrister|attorney|solicitor|diplomat|agent|pastor|reverend|secretary"
        r"|(?:security|finance|courier|delivery|shipping) (?:company|firm))\b(?! (?:acc|det|inf))",
        re.I,
    ),
    "when": re.compile(
        r"\b(?:today|tonight|tomorrow|this (?:week|morning|afternoon|evening)"
        r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d\d? (?:hours|days|working days))\b",
        re.I,
    ),
    "holiday": re.compile(r"\b(?:christmas|new year|easter|weekend)\b", re.I),
}


@dataclass(frozen=True)
class Acknowledgement:
    text: str
    move: Move
    warm: bool
    filled: bool
    """Whether it has words of the mail in a slot."""


@cache
def stock_sentences() -> dict[str, dict[str, list[str]]]:
    """By move, then `plain` or `warm`."""
    table = YAML(typ="safe").load(Path(__file__).with_name("moves.yaml"))
    return {
        name: {tone: row[tone] for tone in ("plain", "warm")}
        for name, row in table.items()
        if "plain" in row
    }


def acknowledgements(
    moves: Sequence[Move],
    intent: str | None,
    exemplar: str,
    allowed: Callable[[str], bool],
    rng: random.Random,
) -> list[Acknowledgement]:
    """A few for each of the likeliest moves."""
    chosen, table = [], stock_sentences()
    for move in [move for move in moves if move.name in table][:_MOST_MOVES]:
        slots = _slots(move.words)
        usable = [
            Acknowledgement(
                in_voice(text.format_map(slots), exemplar), move, tone == "warm", "{" in text
            )
            for tone, texts in table[move.name].items()
            if tone == "plain" or intent not in _DOUBTING
            for text in texts
            if set(re.findall(r"{(\w+)}", text)) <= slots.keys()
        ]
        rng.shuffle(usable)
        usable.sort(key=lambda each: (clashes(each.text, exemplar), not each.filled))
        chosen += [each for each in usable if allowed(each.text)][:_SENTENCES_A_MOVE]
    return chosen


def measure_acknowledgements(
    openings: Sequence[Acknowledgement],
    mail: str,
    exemplar: str,
    intent: str | None,
    encoder: Encoder,
) -> list[Evidence]:
    if not openings:
        return []
    vectors = encoder.embed([exemplar, mail, *(each.text for each in openings)])
    likeliest = max(each.move.log_odds for each in openings)
    evidence = []
    for each, (to_exemplar, to_mail) in zip(
        openings, (vectors[2:] @ vectors[:2].T).tolist(), strict=True
    ):
        content = set(words(each.text)) - COMMON
        features = {
            "move_log_odds": min(each.move.log_odds, _SURE_LOG_ODDS),
            "move_doubt": log1p(exp(-each.move.log_odds)),
            "behind_move": each.move.log_odds - likeliest,
            f"move_{each.move.name}": True,
            f"intent_{intent}": True,
            "warm": each.warm,
            "filled": each.filled,
            "clashes": clashes(each.text, exemplar),
            "near_exemplar": to_exemplar,
            "near_mail": to_mail,
            "in_exemplar": log1p(len(content & set(words(exemplar)))),
            "in_mail": log1p(len(content & set(words(mail)))),
            "mail_words": log1p(len(words(mail))),
        }
        measured = {name: float(value) for name, value in features.items()}
        evidence.append(Evidence(f"{each.text} {exemplar}", measured, each.text, each.move.name))
    return evidence


def _slots(stretch: str) -> dict[str, str]:
    """A stretch with two different fillers leaves its slot empty."""
    found = {
        slot: fillers.pop()
        for slot, pattern in _SLOTS.items()
        if len(fillers := {filler.lower() for filler in pattern.findall(stretch)}) == 1
    }
    return {slot: _worded(slot, filler) for slot, filler in found.items()}


def _worded(slot: str, filler: str) -> str:
    if slot == "party":
        return f"the {filler}"
    if slot == "holiday":
        return filler if filler == "weekend" else filler.title()
    if filler[0].isdigit():
        return f"within {filler}"
    if filler.startswith(("today", "tonight", "this")):
        return filler
    return "by tomorrow" if filler == "tomorrow" else f"by {filler.title()}"
