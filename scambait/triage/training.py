"""Fits the detector. Only this module needs scikit-learn."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scambait.triage.corpora import Sample, samples
from scambait.triage.detector import LENGTH_PRIOR, Detector
from scambait.triage.features import normal, terms, tokens, wording
from scambait.triage.folds import TEST_FOLD, folds

# Chosen by cross-validation over the folds that are not the test fold.
HOLD_AT = 0.14
ENGAGE_AT = 0.8
_INVERSE_REGULARISATION = 30.0

# phishing-pot may not be used commercially, and the general spam is part fraud, part advertising.
_ONLY_MEASURED = ("phishing-pot", "spamassassin-spam")
# The old corpora are large and easy; the present-day cases are few and are the ones that matter.
_CORPUS_WEIGHTS = {
    "clair-rebuilt": 0.3,
    "list-scams": 2.0,
    "bots-2023": 2.0,
    "modern": 6.0,
    "written-honest": 6.0,
    "written-plain": 10.0,
    "written-scams": 6.0,
}
_DECISION_WEIGHT = 6.0
_MIN_TEXTS = 4
_TITLED = re.compile(r"\b(?:mrs?|ms|miss|dr|barrister)[. ]{1,2}([a-z]+(?: [a-z]+)?)")
_GLUE = frozenset(
    "the a an of in to for is are was be and my your our this that you we it as not".split()  # noqa: SIM905
)
# Words that are seldom written in lower case, yet name nobody.
_NOT_NAMES = frozenset(
    """i i'm i've i'll i'd mr mrs ms dr miss sir madam barrister attn god lord christ usd atm hi
    hello dear greetings regards sincerely whatsapp telegram monday tuesday wednesday thursday
    friday saturday sunday mum mom dad thanks cheers congratulations dearest ? % $ £ €""".split()  # noqa: SIM905
)


class Example(NamedTuple):
    text: str
    scam: bool
    weight: float


def train_detector(
    data: Path, out: Path, decisions: Sequence[tuple[str, bool]] = (), corpus: Path | None = None
) -> Detector:
    """Fit on all but the test fold, and write the weights to the file `out`.

    `decisions` are a reviewer's: a text, and whether it was a scam.
    """
    found = list(samples(data, corpus))
    fold_of = folds([sample.mail.text for sample in found])
    kept = [sample for sample, fold in zip(found, fold_of, strict=True) if fold != TEST_FOLD]
    decided = [Example(text, scam, _DECISION_WEIGHT) for text, scam in decisions]
    detector = fit([*examples(kept), *decided])
    detector.save(out)
    return detector


def examples(found: Iterable[Sample]) -> Iterator[Example]:
    for sample in found:
        # Nearly all the mail in other languages is scam, which would teach that foreign is bad.
        if sample.corpus not in _ONLY_MEASURED and sample.mail.language == "en":
            weight = _CORPUS_WEIGHTS.get(sample.corpus, 1.0)
            yield Example(wording(sample.mail), sample.kind == "scam", weight)


def fit(taught: Sequence[Example]) -> Detector:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    lines = [normal(example.text) for example in taught]
    documents = [terms(tokens(line.lower())) for line in lines]
    idf = _vocabulary(documents, _common_words(lines))
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(_vector(document, idf) for document in documents)
    model = LogisticRegression(C=_INVERSE_REGULARISATION, max_iter=500)
    model.fit(matrix, [each.scam for each in taught], [each.weight for each in taught])
    weights = {
        term: (idf[term], round(float(weight), 3))
        for term, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    }
    return Detector(weights, round(float(model.intercept_[0]), 3), HOLD_AT, ENGAGE_AT)


def _common_words(lines: Sequence[str]) -> set[str]:
    """Words that prose often has in lower case, which leaves out people, firms and countries."""
    lower: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    titled: Counter[str] = Counter()
    for line in lines:
        titled.update({word for name in _TITLED.findall(line.lower()) for word in name.split()})
        # Mail typed without capitals says nothing about which words take one.
        if sum(map(str.isupper, line)) >= 0.015 * len(line):
            words = tokens(line)
            # Some people sign in lower case, but not next to one of these words.
            in_prose = {w for pair in pairwise(words) if not _GLUE.isdisjoint(pair) for w in pair}
            lower.update(word for word in in_prose if word == word.lower())
            capitalised.update({word.lower() for word in words if word.istitle()})
    common = {
        word
        for word, count in lower.items()
        if count >= max(3, 0.15 * capitalised[word], titled[word])
    }
    return common | _NOT_NAMES


def _vocabulary(documents: Sequence[set[str]], words: set[str]) -> dict[str, float]:
    counts = Counter(term for document in documents for term in document)
    return {
        term: round(1 + math.log(len(documents) / count), 2)
        for term, count in counts.items()
        if count >= _MIN_TEXTS and words.issuperset(term.split()) and not _TITLED.match(term)
    }


def _vector(document: set[str], idf: dict[str, float]) -> dict[str, float]:
    known = {term: idf[term] for term in document if term in idf}
    length = math.sqrt(LENGTH_PRIOR + sum(value * value for value in known.values()))
    return {term: value / length for term, value in known.items()}
