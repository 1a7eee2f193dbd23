"""Tokens to numbers and back."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

PAD, UNKNOWN, END = range(3)
_SPECIAL = ("<pad>", "<unk>", "<end>")


class Vocabulary:
    def __init__(self, texts: Iterable[str], size: int = 1500) -> None:
        counts = Counter(word for text in texts for word in text.split())
        self.words = [*_SPECIAL, *(word for word, _ in counts.most_common(size - len(_SPECIAL)))]
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def encode(self, texts: Sequence[str], width: int) -> Tensor:
        """One padded row a text. `END` closes it, unless it had to be cut."""
        rows = np.full((len(texts), width), PAD)
        for row, text in zip(rows, texts, strict=True):
            numbers = [*(self._numbers.get(word, UNKNOWN) for word in text.split()), END][:width]
            row[: len(numbers)] = numbers
        return torch.from_numpy(rows)

    def decode(self, row: Tensor) -> str:
        return " ".join(self.words[number] for number in row.tolist() if number > END)
