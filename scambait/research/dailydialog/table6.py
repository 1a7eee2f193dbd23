"""Table 6: replies to scam mail from models that have only seen everyday talk, and from ours."""

import hashlib
import logging
import random
from collections.abc import Sequence

from scambait.dialogue import writer
from scambait.dialogue.brief import Brief, ModelSettings
from scambait.dialogue.intents import Exemplar
from scambait.research.dailydialog.configuration import NAMES, System
from scambait.research.dailydialog.corpus import Dialogue, Pair, plain
from scambait.research.dailydialog.figures import Row, markdown
from scambait.research.dailydialog.judging import Item, Panel, Question
from scambait.research.dailydialog.scams import Trial
from scambait.research.dailydialog.study import Case, Study
from scambait.research.storage import Journal

log = logging.getLogger(__name__)

_INTRODUCTION = (
    "Each case has a scammer's abridged mail, an intent with an exemplar of it, and replies from "
    "the mail's recipient under letters."
)
_QUESTIONS = (
    Question("Coherence", "is it on topic, and does it acknowledge the mail? 1 (no) to 3 (fully)."),
    Question("Intent", "1 if it captures the intent of the exemplar, else 0.", "01"),
    Question("Engagement", "1 if it will engage the scammer in a conversation, else 0.", "01"),
)


def table_6(study: Study, trials: Sequence[Trial]) -> str:
    replies = {
        NAMES["gen"]: zero_shot_replies(study, "gen", trials),
        NAMES["edge"]: zero_shot_replies(study, "edge", trials),
        "Shipped model": shipped_replies(study, trials),
    }
    items = [
        Item(
            f"Mail: {trial.excerpt}\nIntent: {trial.intent}\nExemplar: {trial.exemplar}",
            # Capitals would give the shipped model away.
            {name: plain(texts[n]) for name, texts in replies.items()},
        )
        for n, trial in enumerate(trials)
    ]
    panel = Panel(study.work / "table6", _INTRODUCTION, _QUESTIONS, items)
    panel.write_sheets()
    if not (ratings := panel.ratings()):
        return panel.awaited()
    rows: list[Row] = [
        {
            "System": name,
            "Coherence": means["Coherence"],
            **{share: f"{means[share]:.1%}" for share in ("Intent", "Engagement")},
        }
        for name, means in ratings.items()
    ]
    return f"{markdown(rows, decimals=2)}\n\nOn {len(trials)} mails."


def zero_shot_replies(study: Study, system: System, trials: Sequence[Trial]) -> list[str]:
    pairs = [Pair(Dialogue(n, (plain(t.excerpt), "")), 1) for n, t in enumerate(trials)]
    cases = [Case(_name(t), pair, plain(t.exemplar)) for t, pair in zip(trials, pairs, strict=True)]
    return study.replies(system, cases)


def shipped_replies(study: Study, trials: Sequence[Trial]) -> list[str]:
    written = Journal[str](study.work / "shipped-replies.jsonl")
    if new := [trial for trial in trials if _name(trial) not in written]:
        shipped = writer.Writer(ModelSettings())
        for done, trial in enumerate(new, start=1):
            brief = Brief(trial.excerpt, trial.intent, [Exemplar(text=trial.exemplar)])
            written.add({_name(trial): shipped.write(brief, random.Random(_name(trial))).text})
            log.info("the shipped model has written %d of %d", done, len(new))
    return [written[_name(trial)] for trial in trials]


def _name(trial: Trial) -> str:
    """By content, so that another file of mails never gets the cached replies."""
    return "scam/" + hashlib.sha256(repr(trial).encode()).hexdigest()[:16]
