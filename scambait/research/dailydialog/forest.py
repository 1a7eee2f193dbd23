"""Attention for many dialogues in one sequence, each with a cache of its own.

A CPU needs a hundred tokens at once to keep its matrix products busy, and a dialogue has only a
few replies growing. One masked cache for all would make every token read every dialogue.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface

from scambait.edge.branches import branch_mask

_NAME = "scambait-forest"


class Tree:
    """One dialogue's keys and values: a trunk, and the branches that leave it."""

    def __init__(self, capacity: int) -> None:
        self.newest = 0
        self._capacity = capacity
        self._owners = torch.zeros(0, dtype=torch.long)
        self._mask = torch.zeros(0)
        self._layers: dict[int, Tensor] = {}

    def extend(self, owners: Tensor, forks: Tensor) -> None:
        """Announce the tokens of the next pass."""
        self.newest = len(owners)
        self._owners = torch.cat([self._owners, owners])
        self._mask = branch_mask(self._owners, self.newest, forks)

    def attend(self, layer: int, query: Tensor, fresh: Tensor, scale: float) -> Tensor:
        if layer not in self._layers:
            self._layers[layer] = fresh.new_empty(*fresh.shape[:3], self._capacity, fresh.shape[4])
        cache = self._layers[layer].narrow(3, 0, len(self._owners))
        cache[..., -self.newest :, :] = fresh
        keys, values = cache.unbind()
        return torch.nn.functional.scaled_dot_product_attention(
            query, keys, values, self._mask, scale=scale
        )


def attend_by_tree(model: Any) -> None:
    """From now on the model takes `trees`, in the order in which their new tokens come."""
    AttentionInterface.register(_NAME, _attention)
    model.set_attn_implementation(_NAME)


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: None,
    *,
    trees: Sequence[Tree],
    scaling: float,
    **_: Any,
) -> tuple[Tensor, None]:
    sizes = [tree.newest for tree in trees]
    shares = zip(
        trees, query.split(sizes, 2), torch.stack([key, value]).split(sizes, 3), strict=True
    )
    outputs = [tree.attend(module.layer_idx, own, fresh, scaling) for tree, own, fresh in shares]
    return torch.cat(outputs, 2).transpose(1, 2), None
