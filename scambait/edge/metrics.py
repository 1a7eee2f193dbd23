"""The EDGE paper's automatic measures."""

from collections import Counter
from collections.abc import Sequence
from math import exp, sqrt

Words = Sequence[str]


def frame_coverage(wanted: Words, found: Words) -> float:
    """SemCov: the share of the exemplar's frames that the reply has."""
    return len(set(wanted) & set(found)) / len(set(wanted)) if wanted else 1.0


def bleu_2(replies: Sequence[Words], references: Sequence[Words]) -> float:
    """Corpus BLEU over unigrams and bigrams."""
    product = 1.0
    for n in (1, 2):
        pairs = [(_grams(a, n), _grams(b, n)) for a, b in zip(replies, references, strict=True)]
        written = sum(ours.total() for ours, _ in pairs)
        product *= sum((ours & theirs).total() for ours, theirs in pairs) / max(written, 1)
    shortfall = sum(map(len, references)) / max(sum(map(len, replies)), 1)
    return sqrt(product) * exp(min(0.0, 1 - shortfall))


def distinct(replies: Sequence[Words], n: int) -> float:
    """Dist-n: the share of all n-grams that are different ones."""
    counts = Counter(gram for reply in replies for gram in _grams(reply, n).elements())
    return len(counts) / max(counts.total(), 1)


def _grams(words: Words, n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))


def jaccard(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """The overlap of two frame sets. Two empty ones are the same."""
    either = {*ours, *theirs}
    return len(set(ours) & set(theirs)) / len(either) if either else 1.0
