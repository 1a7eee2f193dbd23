"""Several replies in one sequence, so that the mail is paid for once.

Each token belongs to the shared trunk or to one branch. It sees the earlier tokens of the trunk
and of its own branch, and no other branch.
"""

import torch
from torch import Tensor

TRUNK = -1


def branch_mask(owners: Tensor, newest: int, forks: Tensor | None = None) -> Tensor:
    """The additive attention mask for the `newest` last tokens, given every token's owner.

    `forks` says how much of the trunk each of them sees, where that is not all of it.
    """
    places = torch.arange(len(owners), device=owners.device)
    trunk = owners == TRUNK if forks is None else (owners == TRUNK) & (places < forks[:, None])
    related = trunk | (owners == owners[-newest:, None])
    visible = related & (places <= places[-newest:, None])
    return torch.where(visible, 0.0, torch.finfo(torch.float32).min)[None, None]


def embed(ids: Tensor, words: torch.nn.Module, frames: Tensor, first_frame_id: int) -> Tensor:
    """Embed a mix of the base model's tokens and frame tokens, as a batch of one."""
    word_vectors = words(ids.clamp(max=first_frame_id - 1)).float()
    frame_vectors = frames[(ids - first_frame_id).clamp(min=0)]
    return torch.where((ids < first_frame_id)[:, None], word_vectors, frame_vectors)[None]
