"""Table 3: how closely replies follow their exemplars, and how varied they are."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass

from scambait.research.dailydialog.configuration import NAMES, System
from scambait.research.dailydialog.corpus import pairs_of
from scambait.research.dailydialog.figures import Row, coverage, diversity, markdown, overlap
from scambait.research.dailydialog.study import Case, Study
from scambait.research.storage import write_whole

OUTPUTS = "dailydialog-edge.jsonl.gz"
_SET_SIZES = (1, 5, 10)


@dataclass(frozen=True)
class Samples:
    """Numbers of dialogues. None is all of them."""

    baselines: int | None
    sets: int | None


def table_3(study: Study, samples: Samples, systems: Sequence[System]) -> str:
    """Dist-n falls as a sample grows, so every system is measured on each sample that it shares."""
    rows: list[Row] = []
    everything = len(study.dialogues("test"))
    baselines, sets = (min(n or everything, everything) for n in (samples.baselines, samples.sets))
    blocks = [(everything, 1), (baselines, 1), *((sets, size) for size in _SET_SIZES)]
    for dialogues, size in dict.fromkeys(blocks):
        shared = dialogues in (baselines, sets)
        chosen = [system for system in systems if shared or system == "edge"]
        rows += _block(study, "test", dialogues, size, chosen)
        if "edge" in systems and (dialogues, size) == blocks[0]:
            _record_outputs(study)
    return f"{markdown(rows)}\n\n{_footnote(study)}"


def validation_table(study: Study, dialogues: int | None) -> str:
    """For choosing the temperature without a look at the test split."""
    systems = [system for system in NAMES if system == "edge" or study.is_trained(system)]
    return f"{markdown(_block(study, 'validation', dialogues, 1, systems))}\n\n{_footnote(study)}"


def _block(
    study: Study, split: str, dialogues: int | None, size: int, systems: Sequence[System]
) -> list[Row]:
    pairs = pairs_of(study.dialogues(split, dialogues))
    cases = study.cases(split, pairs, size)
    figures = {"Retrieval": diversity([case.exemplar for case in cases])}
    figures |= {NAMES[system]: _figures(study, system, cases) for system in systems}
    if size == 1:
        figures["Human"] = diversity([pair.reply for pair in pairs])
    sample = {"Pairs": len(pairs), "Exemplars": size, "Replies": len(cases)}
    return [{**sample, "System": name, **own} for name, own in figures.items()]


def _figures(study: Study, system: System, cases: Sequence[Case]) -> dict[str, float]:
    """GPT2-Gen never sees the exemplar, so its SemCov and BLEU-2 are those of chance."""
    replies, exemplars = study.replies(system, cases), [case.exemplar for case in cases]
    covered = coverage(study.cues.frames(replies), study.cues.frames(exemplars))
    return covered | overlap(replies, exemplars) | diversity(replies)


def _record_outputs(study: Study) -> None:
    pairs = pairs_of(study.dialogues("test"))
    replies = study.replies("edge", study.cases("test", pairs))
    rows = sorted((p.dialogue.number, p.turn, text) for p, text in zip(pairs, replies, strict=True))
    lines = (json.dumps({"dialogue": n, "turn": turn, "reply": text}) for n, turn, text in rows)
    content = "".join(line + "\n" for line in lines).encode()
    write_whole(study.work / OUTPUTS, gzip.compress(content, mtime=0))


def _footnote(study: Study) -> str:
    retriever = study.retriever("validation")
    return (
        f"Temperature {study.temperature}. The Poly-encoder has {len(retriever.candidates)} "
        f"candidates, and its hits@1 of 20 on validation is {retriever.hits:.3f}."
    )
