"""Pretrained models, by hub name or from a folder."""

from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from scambait.edge.errors import ModelError

_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


def load_pretrained(kind: Any, name: str, dtype: str = "float32", **config: Any) -> tuple[Any, Any]:
    """Return a model of the `transformers` auto class `kind`, and its tokenizer."""
    transformers.logging.set_verbosity_error()
    try:
        transformers.logging.enable_progress_bar()  # the hub's download bars follow this switch
        folder = model_folder(name)
        transformers.logging.disable_progress_bar()
        model = kind.from_pretrained(folder, dtype=dtype, use_safetensors=True, **config)
        return model.eval(), transformers.AutoTokenizer.from_pretrained(folder)
    except Exception as error:  # the hub, its HTTP client and safetensors share no base class
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"cannot load the model {name}: {cause}") from error


def copy_weights(model: Any, word_type: torch.dtype) -> None:
    """Let go of the mapped file. The word embeddings are only looked up, so they can be small."""
    words = model.get_input_embeddings().weight
    for weight in model.parameters():
        weight.data = weight.data.to(word_type if weight is words else torch.float32, copy=True)


def model_folder(name: str) -> Path:
    """Find a model on disk. The hub is asked only when the cache lacks it."""
    if Path(name).is_dir():
        return Path(name)
    try:
        cached = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
        if any(cached.glob("*.safetensors")):
            return cached
    except LocalEntryNotFoundError:
        pass
    return Path(snapshot_download(name, allow_patterns=_FILES))
