"""The loop of gradient steps, with checkpoints that a second run resumes from."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

import torch
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from scambait.edge.errors import DataError

log = logging.getLogger(__name__)


class Checkpoint:
    def __init__(
        self, path: Path, model: nn.Module, optimiser: torch.optim.Optimizer, run: object
    ) -> None:
        """`run` stands for the data and settings, which must be the same on resuming."""
        self.path = path
        self.optimiser = optimiser
        self.weights = {name: p for name, p in model.named_parameters() if p.requires_grad}
        self._model = model
        self._run = hashlib.sha256(repr(run).encode()).hexdigest()

    def save(self, step: int) -> None:
        state = {
            "run": self._run,
            "step": step,
            "weights": self.weights,
            "optimiser": self.optimiser.state_dict(),
        }
        partial = self.path.with_suffix(".part")
        torch.save(state, partial)
        partial.replace(self.path)

    def restore(self) -> int:
        """Return the number of steps already done."""
        if not self.path.exists():
            return 0
        state = torch.load(self.path, map_location="cpu", weights_only=True)
        if state["run"] != self._run:
            raise DataError(f"{self.path} is from other data or settings; delete it to start anew")
        self._model.load_state_dict(state["weights"], strict=False)
        self.optimiser.load_state_dict(state["optimiser"])
        log.info("resuming after step %d", state["step"])
        return int(state["step"])


def optimise(
    checkpoint: Checkpoint,
    steps: int,
    learning_rate: Callable[[int], float],
    backward: Callable[[int], Sequence[float]],
) -> Iterator[int]:
    """Take the steps that the checkpoint lacks. After each, yield how many are done.

    `backward` works out a step's gradients, and returns its losses for the log.
    """
    optimiser, first, started = checkpoint.optimiser, checkpoint.restore(), time.monotonic()
    losses: list[float] = []
    for step in range(first, steps):
        optimiser.param_groups[0]["lr"] = learning_rate(step)
        losses += backward(step)
        nn.utils.clip_grad_norm_(checkpoint.weights.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        done = step + 1
        if done % 5 == 0 or done == steps:
            minutes = (time.monotonic() - started) / (done - first) * (steps - done) / 60
            log.info("step %d of %d: loss %.3f, %.0f min left", done, steps, fmean(losses), minutes)
            losses.clear()
        yield done


def ramp(step: int, steps: int, warmup: int) -> float:
    """The share of the learning rate to use: it rises, holds, then falls to nothing."""
    return min((step + 1) / warmup, 1.0, 1.6 * (1 - step / steps))


def frozen_dtype() -> torch.dtype:
    """What `mixed_precision` works in. Frozen weights kept in it need no cast at each step."""
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


@contextmanager
def mixed_precision() -> Iterator[None]:
    """For forward passes. A CPU with bfloat16 instructions trains about twice as fast in it."""
    if frozen_dtype() is torch.float32:
        yield
        return
    # The fused attention kernel is several times slower in bfloat16 than the plain one.
    with torch.autocast("cpu", torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
        yield
