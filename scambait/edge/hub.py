"""Pretrained models, by hub name or from a folder."""

import os
from contextlib import suppress
from typing import Any

import torch
import transformers
from transformers.utils.hub import cached_file

from scambait.edge.errors import ModelError


def load_pretrained(kind: Any, name: str, dtype: str = "float32", **config: Any) -> tuple[Any, Any]:
    """Return a model of the `transformers` auto class `kind`, and its tokenizer.

    The hub is asked only when the cache lacks them, and only for files: some mirrors list none.
    """

    def load(**source: bool) -> tuple[Any, Any]:
        # The weights come last, so an interrupted download never looks complete.
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
        model = kind.from_pretrained(name, dtype=dtype, use_safetensors=True, **config, **source)
        return model.eval(), tokenizer

    # Or the hub would be asked to convert a model that has no safetensors.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with suppress(Exception):  # what is wrong with the cache is mended or reported below
        # From a cache without its files, a tokenizer loads with no words.
        cached_file(name, "tokenizer_config.json", local_files_only=True)
        return load(local_files_only=True)
    try:
        transformers.logging.enable_progress_bar()
        return load()
    except Exception as error:  # the hub, its HTTP client and safetensors share no base class
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"cannot load the model {name}: {cause}") from error


def copy_weights(model: Any, word_type: torch.dtype) -> None:
    """Let go of the mapped file. The word embeddings are only looked up, so they can be small."""
    words = model.get_input_embeddings().weight
    for weight in model.parameters():
        weight.data = weight.data.to(word_type if weight is words else torch.float32, copy=True)
