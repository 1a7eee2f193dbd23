"""Fold an adapter into its base model for inference."""

from typing import Any, Literal

import torch
from torch import Tensor, nn
from transformers import AutoModelForCausalLM
from transformers.pytorch_utils import Conv1D

from scambait.edge.adapter import Adapter
from scambait.edge.errors import ModelError
from scambait.edge.hub import load_pretrained
from scambait.edge.int8 import Int8Linear

Precision = Literal["int8", "float32"]


@torch.no_grad()
def load_merged(adapter: Adapter, base: str, precision: Precision) -> tuple[Any, Any]:
    """Layers are converted one at a time, so that a whole float32 copy is never in memory."""
    model, tokenizer = load_pretrained(AutoModelForCausalLM, base, dtype="auto")
    words = model.get_input_embeddings()
    names = [name for name, layer in model.named_modules() if isinstance(layer, nn.Linear | Conv1D)]
    adapted = {key.rpartition(".")[0] for key in adapter.lora}
    if words.weight.shape != (len(adapter.pulls), adapter.frames.shape[1]) or adapted - set(names):
        raise ModelError(f"the EDGE adapter was trained on {adapter.base}, which {base} is not")
    for name in reversed(
        names
    ):  # the output layer is by far the largest: do it while there is room
        layer = model.get_submodule(name)
        weight = (layer.weight.T if isinstance(layer, Conv1D) else layer.weight).float()
        if (update := adapter.update(name)) is not None:
            weight = weight + update
        bias = None if layer.bias is None else layer.bias.float().clone()
        model.set_submodule(name, (Int8Linear if precision == "int8" else _linear)(weight, bias))
    # Copies let go of the mapped file. The embeddings are only looked up, so they stay small.
    for parameter in model.parameters():
        keep = parameter is words.weight
        parameter.data = parameter.data.to(parameter.dtype if keep else torch.float32, copy=True)
    return model.requires_grad_(False), tokenizer


def _linear(weight: Tensor, bias: Tensor | None) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], len(weight), bias=False, device="meta")
    layer.weight = nn.Parameter(weight.contiguous())
    if bias is not None:
        layer.bias = nn.Parameter(bias)
    return layer
