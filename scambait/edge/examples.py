"""Training examples: a mail and its replies, packed into one sequence with noisy frames."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from scambait.edge.branches import TRUNK
from scambait.edge.guide import Guide
from scambait.edge.prompt import Prompts


@dataclass(frozen=True)
class Reply:
    text: str
    intent: str | None = None
    exemplar: str | None = None
    """Without one, the reply's own frames are the input, as in the paper."""
    topic: str = ""
    """The phrase of the mail that the text names, which the model is then given."""
    kind: str = ""
    """What an opening's topic is."""


@dataclass(frozen=True)
class Example:
    context: str
    replies: Sequence[Reply]
    history: Sequence[str] = ()
    openings: Sequence[Reply] = ()


@dataclass(frozen=True)
class Noise:
    drop: float
    swap: float
    add: float

    def apply(self, frames: Sequence[str], pool: Sequence[str], rng: random.Random) -> list[str]:
        noisy = [frame for frame in frames if rng.random() >= self.drop]
        for place in range(0, len(noisy) - 1, 2):
            if rng.random() < self.swap:
                noisy[place], noisy[place + 1] = noisy[place + 1], noisy[place]
        for _ in frames:
            if rng.random() < self.add:
                noisy.insert(rng.randint(0, len(noisy)), rng.choice(pool))
        return noisy


PAPER_NOISE = Noise(drop=0.15, swap=0.1, add=0.3)
# An exemplar's frames already differ from those of the reply that adapts it.
EXEMPLAR_NOISE = Noise(drop=0.08, swap=0.05, add=0.08)
_INTENT_DROPOUT = 0.2


@dataclass(frozen=True)
class Packed:
    ids: Tensor
    owners: Tensor
    positions: Tensor
    predicting: Tensor
    """The places whose next token is part of a reply."""
    bias: Tensor
    """The guide's addition to the logits at those places."""


@dataclass(frozen=True)
class Packer:
    prompts: Prompts
    frames: Mapping[str, list[str]]
    """The frames of every reply and exemplar."""
    frame_pool: Sequence[str]
    pulls: Tensor

    def pack(self, example: Example, rng: random.Random | None) -> Packed:
        """Without `rng` there is no noise."""
        ids = self.prompts.context(example.context, example.history)
        trunk = len(ids)
        owners, positions = [TRUNK] * trunk, list(range(trunk))
        predicting: list[int] = []
        biases = []
        tasks = [(reply, self._control(reply, rng)) for reply in example.replies]
        tasks += [
            (one, self.prompts.opening(_intent(one, rng), one.topic, one.kind))
            for one in example.openings
        ]
        for number, (reply, control) in enumerate(tasks):
            answer = self.prompts.reply(reply.text)
            branch = control + answer
            ids += branch
            owners += [number] * len(branch)
            positions += range(trunk, trunk + len(branch))
            predicting += range(len(ids) - len(answer) - 1, len(ids) - 1)
            biases.append(self._bias(answer, reply.exemplar))
        columns = (ids, owners, positions, predicting)
        return Packed(*map(torch.tensor, columns), bias=torch.cat(biases))  # type: ignore[misc]

    def _control(self, reply: Reply, rng: random.Random | None) -> list[int]:
        frames = self.frames[reply.exemplar or reply.text]
        if rng:
            noise = EXEMPLAR_NOISE if reply.exemplar else PAPER_NOISE
            frames = noise.apply(frames, self.frame_pool, rng)
        guided = bool(reply.exemplar)
        return self.prompts.control(_intent(reply, rng), frames, guided=guided, topic=reply.topic)

    def _bias(self, answer: list[int], exemplar: str | None) -> Tensor:
        """Training under the guide teaches the model when to overrule it."""
        bias = torch.zeros(len(answer), len(self.pulls))
        if exemplar:
            guide = Guide(self.prompts.reply(exemplar), self.pulls)
            for row, token in zip(bias, answer, strict=True):
                row[guide.tokens] = guide.bias()
                guide.advance(token)
        return bias


def _intent(reply: Reply, rng: random.Random | None) -> str | None:
    """Sometimes left out, since a user's own intent has a name that training never saw."""
    return None if rng and rng.random() < _INTENT_DROPOUT else reply.intent
