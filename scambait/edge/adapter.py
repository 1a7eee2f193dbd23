"""What training adds to a base model, and its folder on disk."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from scambait.edge.errors import ModelError

SHIPPED_ADAPTER = Path(__file__).parent / "weights" / "edge"
_TABLES = ("frames", "pulls", "edit_rates")


@dataclass(frozen=True)
class Adapter:
    base: str
    vocabulary: list[str]
    """The frames and markers, in the order of `frames`."""
    frames: Tensor
    pulls: Tensor
    edit_rates: Tensor
    lora: dict[str, Tensor]
    """`LAYER.A` and `LAYER.B` for each adapted layer, whose weight gains B @ A."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            about = json.loads((folder / "adapter.json").read_bytes())
            tensors = load_file(folder / "adapter.safetensors")
            tables = {name: tensors.pop(name).float() for name in _TABLES}
            return cls(about["base"], about["vocabulary"], **tables, lora=tensors)
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise ModelError(f"cannot load the EDGE adapter in {folder}: {error}") from error

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        tensors = {name: getattr(self, name) for name in _TABLES} | self.lora
        halved = {name: value.detach().cpu().half().contiguous() for name, value in tensors.items()}
        save_file(halved, folder / "adapter.safetensors")
        about = {"base": self.base, "vocabulary": self.vocabulary}
        (folder / "adapter.json").write_text(json.dumps(about), encoding="utf-8")

    def update(self, layer: str) -> Tensor | None:
        if f"{layer}.A" not in self.lora:
            return None
        return self.lora[f"{layer}.B"].float() @ self.lora[f"{layer}.A"].float()
