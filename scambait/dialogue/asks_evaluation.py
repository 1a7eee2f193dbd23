"""How well `find_asks` agrees with labelled mails."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scambait.dialogue.asks import find_asks

Figures = dict[str, str | int | float | None]


@dataclass(frozen=True)
class LabelledMail:
    text: str
    asks: Sequence[str]


@dataclass(frozen=True)
class LabelledSet:
    name: str
    mails: Sequence[LabelledMail]
    asks: Sequence[str]  # those that its labelling looked for


def ask_figures(sets: Iterable[LabelledSet]) -> Iterator[Figures]:
    """For each set, a row for each ask, then a row "micro" that pools them."""
    for each in sets:
        answers = [(mail.asks, find_asks(mail.text)) for mail in each.mails]
        for name, asks in [*((ask, [ask]) for ask in each.asks), ("micro", each.asks)]:
            pairs = [(ask in labels, ask in found) for labels, found in answers for ask in asks]
            yield {"set": each.name, "ask": name, "mails": len(answers), **_agreement(pairs)}


def _agreement(pairs: Sequence[tuple[bool, bool]]) -> Figures:
    labelled = sum(label for label, _ in pairs)
    found = sum(find for _, find in pairs)
    right = pairs.count((True, True))
    return {
        "labelled": labelled,
        "found": found,
        "precision": _share(right, found),
        "recall": _share(right, labelled),
        "f1": _share(2 * right, labelled + found),
    }


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
