"""The paper's two tables as one, in Markdown."""

import logging
import re
from collections.abc import Iterable, Iterator

from scambait.research.multiwoz.experiment import SYSTEMS, Experiment
from scambait.research.multiwoz.judging import judged
from scambait.research.multiwoz.metrics import bleu, similarities, word_vectors
from scambait.research.multiwoz.published import PREDICTIONS, read_predictions
from scambait.research.multiwoz.success import success_rates

_COLUMNS = ("HRED", "Exemplar-HRED", "Exemplar alone", "References")
_VENUE_PHONE = re.compile(r"\b(?!taxi)\w+-phone\b")

log = logging.getLogger(__name__)


def table(experiment: Experiment) -> Iterator[str]:
    corpus, archive = experiment.corpus, experiment.data / PREDICTIONS
    released = read_predictions(archive) if archive.exists() else {}
    outcomes = [experiment.outcome(system) for system in SYSTEMS]
    ours = {system: outcome.replies for system, outcome in zip(SYSTEMS, outcomes, strict=True)}
    marks = judged(experiment.work, corpus.test, ours)
    systems = [*ours.values(), experiment.exemplars(corpus.test)]
    references = [turn.reply for turn in corpus.test]

    yield _line(f"{len(references)} test turns", _COLUMNS)
    yield _line("---", ["---:"] * len(_COLUMNS))
    yield _row("BLEU-4", (bleu(replies, references) for replies in systems))
    # The authors' references spell these numbers out, so a placeholder gives us an advantage.
    strict = [_VENUE_PHONE.sub("<number>", reference) for reference in references]
    yield _row("BLEU-4, no credit for venues' phones", (bleu(r, strict) for r in systems))
    if released:
        yield _row("BLEU-4, authors' predictions", (bleu(*released[s]) for s in SYSTEMS))
    else:
        log.warning("%s is absent, so the authors' predictions are not scored", archive)
    vectors = word_vectors(corpus.training_texts())
    scores = zip(*(similarities(r, references, vectors) for r in systems), strict=True)
    for name in ("Embedding average", "Vector extrema", "Greedy matching"):
        yield _row(name, next(scores), digits=3)
    rates = zip(
        *(success_rates(corpus, corpus.test, r) for r in [*systems, references]), strict=True
    )
    for name in ("Inform", "Request"):
        yield _row(name, next(rates))
    for question, wins in marks.items():
        name = f"{question}, wins in {wins.total()} (both {wins['both']}, none {wins['none']})"
        yield _row(name, (wins[system] for system in SYSTEMS), digits=0)
    yield _row("Updates", (outcome.updates for outcome in outcomes), digits=0)
    yield _row("CPU minutes of training", (outcome.seconds / 60 for outcome in outcomes))


def _row(name: str, values: Iterable[float], digits: int = 1) -> str:
    return _line(name, [f"{value:.{digits}f}" for value in values])


def _line(name: str, cells: Iterable[str]) -> str:
    return "| " + " | ".join([name, *cells, *[""] * len(_COLUMNS)][: len(_COLUMNS) + 1]) + " |"
