"""Train the critic on graded replies."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from scambait.dialogue.critic import Critic
from scambait.dialogue.critic_input import Packed, pack
from scambait.dialogue.word_reader import WordReader
from scambait.edge.optimising import Checkpoint, mixed_precision, optimise, ramp

_MAILS_A_STEP = 4
_LEARNING_RATE = 8e-4
_WARMUP_STEPS = 40
_CHECKPOINT_STEPS = 100
_LEAST_GRADES = (2, 3, 4)
"""Passable, sendable and natural."""
_LOSS_WEIGHTS = torch.tensor([1.0, 1.0, 1.0, 0.5])


@dataclass(frozen=True)
class Graded:
    text: str
    marks: Sequence[tuple[int, int]]
    """Each judge's grade, from 0 to 4, and whether the reply is specific."""


@dataclass(frozen=True)
class GradedMail:
    mail: str
    exemplar: str
    replies: Sequence[Graded]


def train_critic(
    mails: Sequence[GradedMail], reader: WordReader, out: Path, epochs: int = 2
) -> None:
    """A second run resumes from the checkpoint beside `out`."""
    torch.manual_seed(0)
    critic, rng = Critic(reader, training=True), random.Random(0)
    targets = [torch.stack([_target(reply) for reply in mail.replies]) for mail in mails]
    average = torch.cat(targets).mean(0).logit(eps=0.01)
    order = [n for _ in range(epochs) for n in rng.sample(range(len(mails)), len(mails))]
    steps = -(-len(order) // _MAILS_A_STEP)
    read: dict[int, tuple[Packed, Tensor]] = {}

    def backward(step: int) -> list[float]:
        losses = []
        for number in order[step * _MAILS_A_STEP :][:_MAILS_A_STEP]:
            if number not in read:
                mail = mails[number]
                texts = [reply.text for reply in mail.replies]
                packed = pack(reader.tokenizer, mail.mail, mail.exemplar, texts)
                read[number] = packed, critic.read(packed).half()
            packed, states = read[number]
            with mixed_precision():
                scores = critic(packed, states.float())
            loss = functional.binary_cross_entropy_with_logits(
                scores.float() + average, targets[number], _LOSS_WEIGHTS
            )
            (loss * len(targets[number])).backward()
            losses.append(loss.item())
        return losses

    optimiser = torch.optim.AdamW(critic.parameters(), weight_decay=0.01, fused=True)
    checkpoint = Checkpoint(out.with_suffix(".checkpoint"), critic, optimiser, (mails, epochs))
    for done in optimise(
        checkpoint, steps, lambda step: _LEARNING_RATE * ramp(step, steps, _WARMUP_STEPS), backward
    ):
        if done % _CHECKPOINT_STEPS == 0:
            checkpoint.save(done)
    critic.save(out)
    checkpoint.path.unlink(missing_ok=True)


def _target(reply: Graded) -> Tensor:
    """For each of the critic's verdicts, the share of judges who agree."""
    votes = [
        [*(grade >= least for least in _LEAST_GRADES), specific] for grade, specific in reply.marks
    ]
    return torch.tensor(votes, dtype=torch.float32).mean(0)
