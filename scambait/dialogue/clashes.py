"""Faults of an opening that judges punish, and that are too rare for the critic to have learnt."""

import re

_STANCES = [
    re.compile(stance, re.I) for stance in (r"\blost\b", r"\bthank", r"\bsorry\b", r"\bread\b")
]
_COUNTER = re.compile(r"western union|money ?gram|\bria\b", re.I)
_BANK = re.compile(r"\b(?:bank|card)\b", re.I)
_MANGLED_SUM = re.compile(
    r"(?:usd|gbp|eur)[$£€]|[$£€][\d.,]+ ?(?:pounds|usd|gbp|eur)|([.,])\d{3}\1\d\d\b", re.I
)


def clashes(opening: str, exemplar: str) -> int:
    says_twice = any(stance.search(opening) and stance.search(exemplar) for stance in _STANCES)
    pays_elsewhere = (
        _COUNTER.search(opening) and _BANK.search(exemplar) and not _COUNTER.search(exemplar)
    )
    other_voice = exemplar[:1].islower() != opening[:1].islower()
    return sum(map(bool, (says_twice, pays_elsewhere, other_voice, _MANGLED_SUM.search(opening))))
