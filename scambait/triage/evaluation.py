"""Measures reading and triage on mail that the detector was not trained on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from scambait.triage import agreement
from scambait.triage.corpora import Sample, as_mail, rows, samples
from scambait.triage.detector import Detector
from scambait.triage.folds import TEST_FOLD, folds
from scambait.triage.rules import Judgement, Situation, judge

Row = dict[str, Any]


def evaluate_triage(data: Path, detector: Detector, corpus: Path | None = None) -> list[Row]:
    """Rows of figures. Each has `corpus`, `kind` and `mails`; its other keys are counts."""
    found = list(samples(data, corpus))
    fold_of = folds([sample.mail.text for sample in found])
    test = [sample for sample, fold in zip(found, fold_of, strict=True) if fold == TEST_FOLD]
    names = dict.fromkeys(sample.corpus for sample in test)
    by_corpus = {name: [sample for sample in test if sample.corpus == name] for name in names}
    by_corpus["all-scams"] = [sample for sample in test if sample.kind == "scam"]
    formats = data / "mail-formats"
    return [
        *(_corpus_row(name, chosen, detector) for name, chosen in by_corpus.items() if chosen),
        *(follow_up_row(path, detector) for path in sorted(data.glob("baiting/*.jsonl.gz"))),
        *agreement.bounce_rows(formats, detector),
        *agreement.text_rows(formats),
        agreement.forward_row(formats),
    ]


def follow_up_row(path: Path, detector: Detector) -> Row:
    """Every one of these is a scammer's answer, so all that are not engaged are mistakes."""
    judgements = [
        judge(as_mail(turn), Situation(follow_up=True, first_answer=first), detector)
        for turn, first in _follow_ups(path)
    ]
    deciding = Counter(each.reasons[0] for each in judgements if each.verdict != "engage")
    return {
        "corpus": path.name.partition(".")[0],
        "kind": "follow-ups",
        **_verdicts(judgements),
        "reasons": dict(deciding.most_common()),
    }


def _follow_ups(path: Path) -> Iterator[tuple[Row, bool]]:
    for conversation in rows(path):
        baited, first = False, True
        for turn in conversation["turns"]:
            if turn["role"] == "baiter":
                baited = True
            elif baited:
                yield turn, first
                first = False


def _corpus_row(name: str, chosen: Sequence[Sample], detector: Detector) -> Row:
    judgements = [judge(sample.mail, Situation(), detector) for sample in chosen]
    row = {"corpus": name, "kind": chosen[0].kind, **_verdicts(judgements)}
    if chosen[0].kind == "scam":
        answerable = [
            judgement.verdict
            for sample, judgement in zip(chosen, judgements, strict=True)
            if sample.mail.language == "en" and sample.mail.recipient_source in ("from", "reply-to")
        ]
        row |= {"answerable": len(answerable), "answerable_engaged": answerable.count("engage")}
    return row


def _verdicts(judgements: Sequence[Judgement]) -> Row:
    counts = Counter(judgement.verdict for judgement in judgements)
    return {
        "mails": len(judgements),
        "engaged": counts["engage"],
        "held": counts["hold"],
        "ignored": counts["ignore"],
    }
