"""Train the Poly-encoder, and cache its candidates: the replies that it was trained on."""

import logging
import random
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor
from torch.nn.functional import cross_entropy

from scambait.edge.encoder import Encoder
from scambait.edge.optimising import Checkpoint, optimise, ramp
from scambait.research.dailydialog.corpus import Dialogue, pairs_of
from scambait.research.dailydialog.polyencoder import PolyEncoder, scores, summaries
from scambait.research.storage import write_json, write_whole

log = logging.getLogger(__name__)

WEIGHTS = "polyencoder.safetensors"
VECTORS = "candidates.safetensors"
FINISHED = "trained.json"

_DIALOGUES_PER_STEP = 16
_LEARNING_RATE = 7e-4
_WARMUP_STEPS = 10
_CHOICES = 20

Read = list[Tensor]
"""The word vectors of a dialogue's turns."""


def train_retriever(
    encoder: Encoder,
    train: Sequence[Dialogue],
    validation: Sequence[Dialogue],
    out: Path,
    epochs: int = 3,
) -> None:
    torch.manual_seed(0)
    model = PolyEncoder(encoder)
    log.info("encoding %d dialogues for the Poly-encoder", len(train) + len(validation))
    studied, held_out = read_dialogues(model, train), read_dialogues(model, validation)
    untrained = hits_at_1(model, held_out)
    rng = random.Random(0)
    queue = [each for _ in range(epochs) for each in rng.sample(studied, len(studied))]
    steps = -(-len(queue) // _DIALOGUES_PER_STEP)
    optimiser = torch.optim.AdamW(model.parameters(), fused=True)
    out.mkdir(parents=True, exist_ok=True)
    checkpoint = Checkpoint(out / "checkpoint.pt", model, optimiser, (train, epochs))

    def backward(step: int) -> list[float]:
        torch.manual_seed(step)
        loss = _loss(model, queue[step * _DIALOGUES_PER_STEP : (step + 1) * _DIALOGUES_PER_STEP])
        loss.backward()
        return [loss.item()]

    def rate(step: int) -> float:
        return _LEARNING_RATE * ramp(step, steps, _WARMUP_STEPS)

    model.train()
    for done in optimise(checkpoint, steps, rate, backward):
        if done % 50 == 0:
            checkpoint.save(done)
    hits = hits_at_1(model, held_out)
    log.info("hits@1 of %d on validation: %.3f, untrained %.3f", _CHOICES, hits, untrained)
    words = (reply for turns in studied for reply in turns[1:])
    replies = dict(zip((pair.reply for pair in pairs_of(train)), words, strict=True))
    vectors = model.candidate(summaries(list(replies.values()))).detach()
    model.save(out / WEIGHTS)
    write_whole(out / VECTORS, save({"vectors": vectors}))
    write_json(out / FINISHED, {"hits": hits, "untrained": untrained, "candidates": list(replies)})
    checkpoint.path.unlink(missing_ok=True)


def read_dialogues(model: PolyEncoder, dialogues: Sequence[Dialogue]) -> list[Read]:
    words = iter(model.read([text for dialogue in dialogues for text in dialogue.turns]))
    return [list(islice(words, len(dialogue.turns))) for dialogue in dialogues]


@torch.no_grad()
def hits_at_1(model: PolyEncoder, dialogues: Sequence[Read]) -> float:
    """How often the true reply beats 19 others, drawn at random from the same dialogues."""
    model.eval()
    replies = model.candidate(summaries([reply for turns in dialogues for reply in turns[1:]]))
    rng, count, hits = random.Random(0), len(replies), 0
    for true, context in enumerate(_contexts(model, dialogues)):
        others = [(true + n) % count for n in rng.sample(range(1, count), min(_CHOICES, count) - 1)]
        # Last, so that it loses a tie.
        hits += int(scores(context[None], replies[[*others, true]]).argmax()) == len(others)
    return hits / count


def _loss(model: PolyEncoder, dialogues: Sequence[Read]) -> Tensor:
    """The wrong answers are the replies of the batch's other dialogues. A frozen encoder finds a
    dialogue's own turns so alike that telling them apart would cost it its sense of topic."""
    replies = [reply for turns in dialogues for reply in turns[1:]]
    owners = torch.tensor([n for n, turns in enumerate(dialogues) for _ in turns[1:]])
    logits = scores(_contexts(model, dialogues), model.candidate(summaries(replies)))
    siblings = (owners == owners[:, None]).fill_diagonal_(False)
    return cross_entropy(logits.masked_fill(siblings, -torch.inf), torch.arange(len(replies)))


def _contexts(model: PolyEncoder, dialogues: Sequence[Read]) -> Tensor:
    found = [model.attend(turns, range(1, len(turns))) for turns in dialogues]
    contexts: Tensor = model.context(torch.cat(found))
    return contexts
