"""Fine-tune EDGE, with checkpoints that a second run resumes from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from scambait.edge.adapter import Adapter
from scambait.edge.detour import edit_rates
from scambait.edge.examples import Example, Packer
from scambait.edge.frames.tagger import FrameTagger
from scambait.edge.guide import token_pulls
from scambait.edge.optimising import Checkpoint, optimise, ramp
from scambait.edge.prompt import BEGIN_KIND, BEGIN_OPENING, BEGIN_TOPIC, MARKERS
from scambait.edge.trainee import Trainee

_MAILS_PER_STEP = 2
_WARMUP_STEPS = 12
_TYPICAL_STEP_TOKENS = 270


@dataclass(frozen=True)
class Recipe:
    base: str
    epochs: int = 1
    learning_rate: float = 6e-4
    checkpoint_steps: int = 20
    seed: int = 0
    start: Path | None = None
    """An adapter for the same base to go on from. Its word statistics are kept."""


def train_edge(
    examples: Sequence[Example],
    held_out: Sequence[Example],
    tagger: FrameTagger,
    recipe: Recipe,
    out: Path,
) -> float | None:
    """Train on `examples` in their order, write the adapter to `out`, return the held-out loss."""
    torch.manual_seed(recipe.seed)
    start = Adapter.load(recipe.start) if recipe.start else None
    trainee = Trainee(recipe.base, tagger.lexicon, markers=_markers(examples, start))
    if start:
        trainee.start_from(start)
    trainee.to("cuda" if torch.cuda.is_available() else "cpu")
    pulls, rates = (start.pulls, start.edit_rates) if start else _statistics(trainee, examples)
    frames = _frames(tagger, [*examples, *held_out])
    packer = Packer(trainee.prompts, frames, tagger.lexicon.frames, pulls)
    queue = list(examples) * recipe.epochs
    steps = -(-len(queue) // _MAILS_PER_STEP)
    optimiser = torch.optim.AdamW(trainee.trained().values(), weight_decay=0.0, fused=True)
    checkpoint = Checkpoint(out / "checkpoint.pt", trainee, optimiser, (recipe, examples))

    def backward(step: int) -> list[float]:
        rng, losses = random.Random(f"{recipe.seed}/{step}"), []
        for example in queue[step * _MAILS_PER_STEP : (step + 1) * _MAILS_PER_STEP]:
            packed = packer.pack(example, rng)
            loss = trainee(packed)
            (loss / _TYPICAL_STEP_TOKENS).backward()
            losses.append(loss.item() / len(packed.predicting))
        return losses

    def rate(step: int) -> float:
        return recipe.learning_rate * ramp(step, steps, _WARMUP_STEPS)

    for done in optimise(checkpoint, steps, rate, backward):
        if done % recipe.checkpoint_steps == 0 or done == steps:
            trainee.adapter(pulls, rates).save(out)
            checkpoint.save(done)
    checkpoint.path.unlink()
    return _mean_loss(trainee, packer, held_out) if held_out else None


def _markers(examples: Sequence[Example], start: Adapter | None) -> list[str]:
    """An adapter has the marker of a task only if it was taught it."""
    taught = {
        BEGIN_OPENING: any(example.openings for example in examples),
        BEGIN_TOPIC: any(reply.topic for e in examples for reply in [*e.replies, *e.openings]),
        BEGIN_KIND: any(opening.kind for example in examples for opening in example.openings),
    }
    known = start.vocabulary if start else []
    return [marker for marker in MARKERS if taught.get(marker, True) or marker in known]


def _statistics(trainee: Trainee, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
    encode, size = trainee.prompts.reply, trainee.word_count
    replies = [reply for example in examples for reply in example.replies]
    pairs = ((encode(reply.exemplar), encode(reply.text)) for reply in replies if reply.exemplar)
    return token_pulls((encode(reply.text) for reply in replies), size), edit_rates(pairs, size)


def _frames(tagger: FrameTagger, examples: Sequence[Example]) -> dict[str, list[str]]:
    replies = [reply for example in examples for reply in example.replies]
    texts = sorted({reply.exemplar or reply.text for reply in replies}, key=lambda t: (len(t), t))
    frames: dict[str, list[str]] = {}
    for start in range(0, len(texts), 64):
        batch = texts[start : start + 64]
        frames.update(zip(batch, tagger.frames_of_each(batch), strict=True))
    return frames


@torch.no_grad()
def _mean_loss(trainee: Trainee, packer: Packer, examples: Sequence[Example]) -> float:
    loss = tokens = 0.0
    for example in examples:
        packed = packer.pack(example, rng=None)
        loss += trainee(packed).item()
        tokens += len(packed.predicting)
    return loss / tokens
