"""Train EDGE, GPT2-Gen or GPT2-Tokens. Each sees the same pairs in the same steps."""

import logging
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from scambait.edge.examples import PAPER_NOISE
from scambait.edge.optimising import Checkpoint, optimise, ramp
from scambait.research.dailydialog.configuration import NAMES, Configuration, System
from scambait.research.dailydialog.corpus import Dialogue, pairs_of, sample
from scambait.research.dailydialog.cues import Cues
from scambait.research.dailydialog.layout import Layout, Window
from scambait.research.dailydialog.learner import Learner, Lesson, Teacher
from scambait.research.storage import Journal, write_json

log = logging.getLogger(__name__)

FINISHED = "trained.json"


def train_system(
    system: System,
    settings: Configuration,
    train: Sequence[Dialogue],
    validation: Sequence[Dialogue],
    cues: Cues,
    out: Path,
) -> None:
    """Leave in `out` the weights of the epoch that did best on `validation`."""
    studied = sample(train, settings.dialogues)
    held_out = sample(validation, settings.validation_dialogues)
    log.info("training %s on %d dialogues", NAMES[system], len(studied))
    learner, teacher = _prepare(system, settings, train, studied, held_out, cues)
    batches = list(_batches(_windows(learner.layout, studied), settings.batch))
    steps = len(batches) * settings.epochs
    optimiser = torch.optim.AdamW(
        learner.trained().values(), weight_decay=settings.weight_decay, fused=True
    )
    out.mkdir(parents=True, exist_ok=True)
    checkpoint = Checkpoint(out / "checkpoint.pt", learner, optimiser, (settings, studied))
    history = Journal[float](out / "validation.jsonl")

    def backward(step: int) -> list[float]:
        learner.train(not settings.lora)
        torch.manual_seed(step)
        rng = random.Random(step)
        lessons = [teacher.lesson(window, rng) for window in batches[step % len(batches)]]
        return [_loss(learner, lessons)]

    def rate(step: int) -> float:
        warmup = settings.warmup_steps
        return settings.learning_rate * (ramp(step, steps, warmup) if warmup else 1 - step / steps)

    best = 0
    for done in optimise(checkpoint, steps, rate, backward):
        epoch, within = divmod(done, len(batches))
        if not within:
            history.add({str(epoch): _validation_loss(learner, teacher, held_out)})
            log.info("epoch %d: validation loss %.3f", epoch, history[str(epoch)])
            best = min(range(1, epoch + 1), key=lambda past: history[str(past)])
            if best < epoch:
                break
            learner.save(out)
        if done % settings.checkpoint_steps == 0 and done < steps:
            checkpoint.save(done)
    about = {
        "dialogues": len(studied),
        "pairs": len(pairs_of(studied)),
        "epochs": best,
        "steps": best * len(batches),
        "validation_loss": history[str(best)],
        "shortlist": learner.shortlist,
    }
    write_json(out / FINISHED, about)
    checkpoint.path.unlink(missing_ok=True)


def _prepare(
    system: System,
    settings: Configuration,
    train: Sequence[Dialogue],
    studied: Sequence[Dialogue],
    held_out: Sequence[Dialogue],
    cues: Cues,
) -> tuple[Learner, Teacher]:
    replies = [pair.reply for pair in pairs_of(studied)]
    lexicon = cues.lexicon(replies if system == "edge" else [])
    torch.manual_seed(0)
    learner = Learner(system, settings, lexicon, (text for each in train for text in each.turns))
    learner.to("cuda" if torch.cuda.is_available() else "cpu")
    texts = replies + [pair.reply for pair in pairs_of(held_out)]
    known = dict(zip(texts, cues.of(system, texts), strict=True))
    pool = lexicon.frames if system == "edge" else " ".join(replies).split()
    noise = replace(PAPER_NOISE, add=settings.added_noise)
    return learner, Teacher(learner.layout, known, noise, pool, replies, settings.candidates)


def _windows(layout: Layout, dialogues: Sequence[Dialogue]) -> list[Window]:
    windows = [w for each in dialogues for w in layout.windows(each, range(1, len(each.turns)))]
    return random.Random(0).sample(windows, len(windows))


def _batches(windows: Sequence[Window], replies: int) -> Iterator[list[Window]]:
    batch: list[Window] = []
    for window in windows:
        batch.append(window)
        if sum(len(each.forks) for each in batch) >= replies:
            yield batch
            batch = []
    if batch:
        yield batch


def _loss(learner: Learner, lessons: Sequence[Lesson]) -> float:
    """The two mean losses, weighted alike as in TransferTransfo. Adds up their gradients."""
    tokens = sum(len(lesson.targets) for lesson in lessons)
    contexts = max(1, sum(len(lesson.choices) for lesson in lessons))
    total = 0.0
    for lesson in lessons:
        losses = learner.losses(lesson)
        loss = losses.language / tokens + losses.next_utterance / contexts
        if loss.requires_grad:
            loss.backward()
        total += loss.item()
    return total


@torch.no_grad()
def _validation_loss(learner: Learner, teacher: Teacher, dialogues: Sequence[Dialogue]) -> float:
    rng = random.Random(0)
    lessons = [teacher.lesson(window, rng) for window in _windows(learner.layout, dialogues)]
    return _loss(learner.eval(), lessons)
