"""Faults of an opening that judges punish, and that are too rare for the critic to have learnt."""

import re

_STANCES = [
    re.compile(rf"\b(?:{stance})", re.I)
    for stance in (
        r"lost\b|confus|muddl|mixed\b|puzzl",
        r"thank",
        r"sorry\b|apolog",
        r"read\b",
        r"urgen|hurry|time is short|no time",
        r"risk|safe\b",
        r"serious|games?\b",
    )
]
_COUNTER = re.compile(r"western union|money ?gram|\bria\b", re.I)
_BANK = re.compile(r"\b(?:bank|card)\b", re.I)
_MANGLED_SUM = re.compile(
    r"(?:usd|gbp|eur)[$£€]|[$£€][\d.,]+ ?(?:pounds|usd|gbp|eur)|([.,])\d{3}\1\d\d\b", re.I
)


def in_voice(opening: str, exemplar: str) -> str:
    """One who types without capitals does not begin with a sentence that has them."""
    return opening.lower() if exemplar[:1].islower() else opening


def clashes(opening: str, exemplar: str) -> int:
    says_twice = any(stance.search(opening) and stance.search(exemplar) for stance in _STANCES)
    pays_elsewhere = (
        _COUNTER.search(opening) and _BANK.search(exemplar) and not _COUNTER.search(exemplar)
    )
    return sum(map(bool, (says_twice, pays_elsewhere, _MANGLED_SUM.search(opening))))
