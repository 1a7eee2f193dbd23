"""What training and decoding both need of GPT-2."""

from typing import Any

from torch import Tensor, nn
from transformers.activations import NewGELUActivation

from scambait.edge.branches import embed


def input_vectors(model: Any, table: Tensor, ids: Tensor, segments: Tensor) -> Tensor:
    """`table` holds the embeddings of frames, markers and segments. The model adds positions."""
    words = model.get_input_embeddings()
    return embed(ids, words, table, len(words.weight)) + table[segments - len(words.weight)]


def fuse_activations(model: nn.Module) -> None:
    """The same function, in one pass over memory instead of eight."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, NewGELUActivation):
            model.set_submodule(name, nn.GELU("tanh"))
