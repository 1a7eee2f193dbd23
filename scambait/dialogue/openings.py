"""What the ranker knows about an opening sentence."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log1p
from statistics import fmean

from scambait.dialogue.clashes import clashes
from scambait.dialogue.edits import backing, stems
from scambait.dialogue.words import COMMON, words
from scambait.edge.candidate import Candidate
from scambait.edge.prompt import split_context

_FLOOR = -8.0
# The model's own turns of phrase, which say nothing of the mail and need no backing in it.
_MANNER = frozenset(
    stems(
        """understand gather realise mention mind part puzzled puzzling surprise surprised waiting
        wait keep kept hear glad odd seems expected expecting note news explaining kind writing
        read reading thinking quite rather little lost muddle follow make come came going back need
        asking ask asked request way sound lot great deal second thought unsure caught attention
        eye letting telling pleased sad worried worry wonder wondering strange notice hoping"""
    )
)
_LEADS_TO_QUESTION = re.compile(r"\b(?:questions?|one thing)\b", re.I)
_OURS = re.compile(
    r"\b(?:my (?!mind|attention|eye)|i (?:will|shall|have|had|did|can)\b|we\b)", re.I
)


def opening_features(
    opening: Candidate, others: Sequence[Candidate], exemplar: str, mail: str
) -> dict[str, float]:
    """`others` are all the openings that were sampled. What many of them name is seldom wrong."""
    ours, theirs, model = stems(opening.text), stems(mail), stems(exemplar)
    newest = set(stems(split_context(mail)[1]))
    content = [word for word in ours if word not in COMMON | _MANNER]
    pairs = [pair for pair in pairwise(ours) if set(pair) <= set(content)]
    rest = [set(stems(other.text)) for other in others if other is not opening]
    agreement = [fmean(word in other for other in rest) for word in content] if rest else []
    scores = [max(score, _FLOOR) for score in opening.unguided]
    places = [place for place, word in enumerate(theirs) if word in content]
    features = {
        "mean": fmean(scores),
        "total": sum(scores),
        "later_mean": fmean(scores[3:] or scores),
        "later_worst": min(scores[3:] or scores),
        "ending": sum(scores[-2:]),
        "length": log1p(len(ours)),
        "content": log1p(len(content)),
        "agreement": fmean(agreement or [0]),
        "least_agreement": min(agreement, default=0),
        "only_earlier": log1p(sum(word in theirs and word not in newest for word in content)),
        "scattered": _spread(content, theirs, places),
        "figure": any(word.isdigit() for word in ours),
        "about_us": bool(_OURS.search(opening.text)),
        "false_lead": bool(_LEADS_TO_QUESTION.search(opening.text)) and "?" not in exemplar,
        "clashes": clashes(opening.text, exemplar),
        "yours": "your" in ours,
        "echoes": len(content) - len(set(content)),
        "in_exemplar": log1p(len(set(ours) & set(model) - COMMON)),
        "names": log1p(len(re.findall(r"(?<= )[A-Z][a-z]", opening.text))),
        "the_name": bool(re.search(r"\bthe [A-Z][a-z]+\.", opening.text)),
        **backing(content, pairs, theirs),
        **{f"says_{word}": 1 for word in words(opening.text) if word not in words(opening.topic)},
    }
    return {name: float(value) for name, value in features.items()}


def _spread(content: list[str], theirs: list[str], places: list[int]) -> float:
    """The shortest stretch of the mail that has all the borrowed words. A long one is a mix-up."""
    wanted, last, shortest = set(content) & set(theirs), {}, len(theirs)
    for place in places:
        last[theirs[place]] = place
        if len(last) == len(wanted):
            shortest = min(shortest, place - min(last.values()))
    return log1p(shortest) if wanted else 0.0
