"""Table 2: five ratings of each system's replies to 100 test contexts."""

import random
from collections.abc import Sequence

from scambait.research.dailydialog.configuration import NAMES
from scambait.research.dailydialog.corpus import Pair, pairs_of
from scambait.research.dailydialog.figures import Row, diversity, markdown
from scambait.research.dailydialog.judging import Item, Panel, Question
from scambait.research.dailydialog.study import Case, Study

_CONTEXTS = 100
_QUALITY = (
    Question("Coherent", "is it a valid continuation of the conversation?"),
    Question("Fluent", "is it naturally written, grammatical and not repetitive?"),
    Question("Consistent", "does it make logical sense, by itself and given the conversation?"),
    Question("Interesting", "is it interesting, as against dull?"),
)
_SEMANTICS = (Question("Semantics", "does it share similar concepts with the reference?"),)
_SCALE = "Ratings are 1 (no), 2 (partly) or 3 (yes)."


def table_2(study: Study, dialogues: int | None) -> str:
    """Dist-n is measured on `dialogues`, which is Table 3's sample for the baselines."""
    pairs = pairs_of(study.dialogues("test"))
    cases = study.cases("test", random.Random(0).sample(pairs, min(_CONTEXTS, len(pairs))))
    panels = _panels(study, cases)
    for panel in panels:
        panel.write_sheets()
    rated = [panel.ratings() for panel in panels]
    quality, semantics = rated
    if not (quality and semantics):
        return "\n".join(p.awaited() for p, done in zip(panels, rated, strict=True) if not done)
    measured = study.cases("test", pairs_of(study.dialogues("test", dialogues)))
    rows: list[Row] = [
        {"System": name, **diversity(replies), **quality[name], **semantics.get(name, {})}
        for name, replies in _replies(study, measured).items()
    ]
    return f"{markdown(rows)}\n\nDist-n on {len(measured)} pairs, ratings on {len(cases)}."


def _replies(study: Study, cases: Sequence[Case]) -> dict[str, list[str]]:
    return {
        "Retrieval": [case.exemplar for case in cases],
        **{name: study.replies(system, cases) for system, name in NAMES.items()},
        "Human": [case.pair.reply for case in cases],
    }


def _panels(study: Study, cases: Sequence[Case]) -> list[Panel]:
    """Semantics has its own sheets, since showing the exemplar would give Retrieval away."""
    replies = _replies(study, cases)
    quality = [
        Item(_transcript(case.pair), {name: texts[n] for name, texts in replies.items()})
        for n, case in enumerate(cases)
    ]
    semantics = [
        Item(f"Reference: {case.exemplar}", {name: replies[name][n] for name in NAMES.values()})
        for n, case in enumerate(cases)
    ]
    conversation = f"Each case has a conversation, and replies to its last turn. {_SCALE}"
    reference = f"Each case has a reference reply, and other replies under letters. {_SCALE}"
    return [
        Panel(study.work / "table2-quality", conversation, _QUALITY, quality),
        Panel(study.work / "table2-semantics", reference, _SEMANTICS, semantics),
    ]


def _transcript(pair: Pair) -> str:
    return "\n".join(f"Speaker {n % 2 + 1}: {text}" for n, text in enumerate(pair.context))
