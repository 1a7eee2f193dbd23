"""Training to a number of updates, from wherever the checkpoint stands."""

import logging
import pickle
import time
from collections.abc import Iterator
from io import BytesIO
from itertools import count, islice
from pathlib import Path

import torch
from torch import Tensor

from scambait.edge.errors import DataError
from scambait.research.multiwoz.model import Examples, Hred
from scambait.research.multiwoz.vocabulary import PAD
from scambait.research.storage import write_whole

BATCH = 64
_RATE = 0.004
_WARM_UP = 30
_DECAY_SHARE = 0.6
_SAVE_EVERY = 200

log = logging.getLogger(__name__)


class Trainer:
    def __init__(self, model: Hred, checkpoint: Path) -> None:
        self.model, self.checkpoint = model, checkpoint
        self.updates, self.seconds = 0, 0.0
        self._optimiser = torch.optim.AdamW(
            model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        if checkpoint.exists():
            self._load()

    def train(self, examples: Examples, updates: int) -> None:
        self.model.train()
        lengths = (examples.reply != PAD).sum(1)
        # Not each batch's own count, which would favour the tokens of short replies.
        usual_tokens = BATCH * lengths.float().mean()
        loss_sum, tokens = 0.0, 0
        for rows in islice(_batches(lengths), self.updates, updates):
            started = time.process_time()
            torch.manual_seed(self.updates)  # so that a resumed run drops the same units
            left = (updates - self.updates) / (updates * _DECAY_SHARE)
            self.updates += 1
            self._optimiser.param_groups[0]["lr"] = _RATE * min(self.updates / _WARM_UP, 1, left)
            self._optimiser.zero_grad()
            loss = self.model.loss(examples[rows])
            (loss / usual_tokens).backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            self._optimiser.step()
            self.seconds += time.process_time() - started
            loss_sum, tokens = loss_sum + loss.item(), tokens + int(lengths[rows].sum())
            if self.updates % _SAVE_EVERY == 0 or self.updates == updates:
                self._save()
                progress = self.checkpoint.stem, self.updates, loss_sum / tokens, self.seconds
                log.info("%s: %d updates, loss %.3f, %.0f CPU seconds", *progress)
                loss_sum, tokens = 0.0, 0

    def _save(self) -> None:
        states = self.model.state_dict(), self._optimiser.state_dict()
        torch.save((*states, self.updates, self.seconds), file := BytesIO())
        write_whole(self.checkpoint, file.getvalue())

    def _load(self) -> None:
        try:
            weights, moments, self.updates, self.seconds = torch.load(self.checkpoint)
            self.model.load_state_dict(weights)
            self._optimiser.load_state_dict(moments)
        except (EOFError, LookupError, RuntimeError, ValueError, pickle.UnpicklingError) as error:
            raise DataError(f"{self.checkpoint} is damaged, or is another model's") from error


def _batches(lengths: Tensor) -> Iterator[Tensor]:
    """Replies of roughly one length together. Both models get the same batches."""
    for epoch in count():
        generator = torch.Generator().manual_seed(epoch)
        blurred = lengths * (1 + torch.rand(len(lengths), generator=generator))
        batches = blurred.argsort().split(BATCH)
        yield from (batches[i] for i in torch.randperm(len(batches), generator=generator).tolist())
