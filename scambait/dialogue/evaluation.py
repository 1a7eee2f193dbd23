"""The figures of a run of replies that need no judge."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from scambait.dialogue.guards import GUARDS, failed_guards
from scambait.dialogue.words import words
from scambait.dialogue.writer import Attempt, Writer
from scambait.edge.metrics import bleu_2, distinct, frame_coverage


def reply_figures(
    writer: Writer, attempts: Sequence[Attempt], min_confidence: float
) -> dict[str, float]:
    """A guard's rate is its share of the distinct candidates. The rest describe the winners."""
    winners = [writer.choose(attempt) for attempt in attempts]
    replies, exemplars = [words(w.text) for w in winners], [words(w.exemplar) for w in winners]
    candidates = sum(len(attempt.passed) + len(attempt.refused) for attempt in attempts)
    refusals = Counter(code for a in attempts for codes in a.refused.values() for code in codes)
    figures = {
        "cases": len(winners),
        "semcov": fmean(frame_coverage(w.frames, writer.tagger.frames(w.text)) for w in winners),
        "bleu_2": bleu_2(replies, exemplars),
        "dist_2": distinct(replies, 2),
        "dist_3": distinct(replies, 3),
        "copies": fmean(w.source == "edge" and words(w.text) == words(w.exemplar) for w in winners),
        "fallbacks": fmean(w.source == "exemplar" for w in winners),
        "acknowledgements": fmean(
            any(each.move and each.text == w.text for each in a.passed)
            for w, a in zip(winners, attempts, strict=True)
        ),
        "auto_sends": fmean(
            w.is_confident(min_confidence) and not w.failed_guards for w in winners
        ),
        "failing_a_guard": fmean(
            bool(failed_guards(w.text, a.sources)) for w, a in zip(winners, attempts, strict=True)
        ),
        **{f"guard_{guard.code}": refusals[guard.code] / candidates for guard in GUARDS},
    }
    return {name: round(value, 3) for name, value in figures.items()}
