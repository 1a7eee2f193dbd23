"""The automatic measures of a set of replies, and tables of figures as Markdown."""

import re
from collections.abc import Mapping, Sequence
from statistics import fmean

from scambait.edge.frames.tagger import ADDED_TOKENS
from scambait.edge.metrics import bleu_2, distinct, frame_coverage

Row = Mapping[str, str | int | float]
Frames = Sequence[Sequence[str]]

_TOKEN = re.compile(r"\w+?(?=n't\b)|n't\b|'?\w+|\S")


def tokens(text: str) -> list[str]:
    """Treebank style, which gives the human replies the paper's Dist-n almost exactly."""
    return _TOKEN.findall(text)


def diversity(replies: Sequence[str]) -> dict[str, float]:
    split = list(map(tokens, replies))
    return {f"Dist-{n}": distinct(split, n) for n in (2, 3)}


def overlap(replies: Sequence[str], exemplars: Sequence[str]) -> dict[str, float]:
    """The paper's measure is the mean of each reply's own score. Neither is smoothed."""
    ours, theirs = list(map(tokens, replies)), list(map(tokens, exemplars))
    return {
        "Avg BLEU-2": fmean(bleu_2([a], [b]) for a, b in zip(ours, theirs, strict=True)),
        "Corpus BLEU-2": bleu_2(ours, theirs),
    }


def coverage(replies: Frames, exemplars: Frames) -> dict[str, float]:
    """SemCov with and without the paper's added tokens, which are easy to copy.

    An exemplar without frames is left out, since any reply would cover it.
    """
    framenet = [[frame for frame in frames if frame not in ADDED_TOKENS] for frames in exemplars]
    return {
        name: fmean(frame_coverage(a, b) for a, b in zip(wanted, replies, strict=True) if a)
        for name, wanted in (("SemCov", exemplars), ("FrameNet only", framenet))
        if any(wanted)
    }


def markdown(rows: Sequence[Row], decimals: int = 3) -> str:
    columns = list(
        dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
    )
    cells = [[row.get(name, "-") for name in columns] for row in rows]
    shown = [
        [f"{c:.{decimals}f}" if isinstance(c, float) else str(c) for c in row] for row in cells
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *shown])
