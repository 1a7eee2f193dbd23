"""Fold an adapter into its base model for inference."""

import re
from collections.abc import Sequence
from itertools import groupby, starmap
from typing import Any, Literal

import torch
from torch import Tensor, nn
from transformers import AutoModelForCausalLM
from transformers.pytorch_utils import Conv1D

from scambait.edge.adapter import Adapter
from scambait.edge.errors import ModelError
from scambait.edge.hub import copy_weights, load_pretrained
from scambait.edge.int8 import Int8Linear, shares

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
    # The output layer is last and by far the largest, so it is done while there is room.
    for _, alike in groupby(reversed(names), key=_input_of):
        group = list(alike)
        merged = [_merged(model.get_submodule(name), adapter.update(name)) for name in group]
        for name, layer in zip(group, _layers(merged, precision), strict=True):
            model.set_submodule(name, layer)
    copy_weights(model, words.weight.dtype)
    return model.requires_grad_(False), tokenizer


def _input_of(name: str) -> str:
    return re.sub(r"[qkv]_proj$|(?:gate|up)_proj$", "", name)


def _merged(layer: Any, update: Tensor | None) -> tuple[Tensor, Tensor | None]:
    weight = (layer.weight.T if isinstance(layer, Conv1D) else layer.weight).float()
    bias = None if layer.bias is None else layer.bias.float().clone()
    return weight if update is None else weight + update, bias


def _layers(
    merged: list[tuple[Tensor, Tensor | None]], precision: Precision
) -> Sequence[nn.Module]:
    if precision == "float32":
        return list(starmap(_linear, merged))
    if len(merged) > 1 and all(bias is None for _, bias in merged):
        return shares([weight for weight, _ in merged])
    return list(starmap(Int8Linear, merged))


def _linear(weight: Tensor, bias: Tensor | None) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], len(weight), bias=False, device="meta")
    layer.weight = nn.Parameter(weight.contiguous())
    if bias is not None:
        layer.bias = nn.Parameter(bias)
    return layer
