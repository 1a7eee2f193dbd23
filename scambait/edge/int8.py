"""Linear layers in 8 bits, which a CPU reads from memory four times as fast."""

import warnings
from collections.abc import Sequence
from functools import cache

import torch
from torch import Tensor, nn

_BLOCK = 64


class Int8Linear(nn.Module):
    """Stock dynamic quantisation gives a whole input one scale, which a language model's few huge
    activations then dictate. So each token is scaled by itself, after a rotation that spreads
    those outliers over their neighbours. The weights get the same rotation, which cancels it.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.out_features, self.in_features = weight.shape
        self._rotation = _hadamard(_BLOCK if weight.shape[1] % _BLOCK == 0 else 1)
        rotated = self._rotate(weight)
        scales = rotated.abs().amax(1).clamp(min=1e-8).double() / 127
        zeros = torch.zeros(len(scales), dtype=torch.long)
        with warnings.catch_warnings():
            # Deprecated, but torch has no other int8 kernel that is fast without VNNI.
            warnings.simplefilter("ignore")
            quantised = torch.quantize_per_channel(rotated, scales, zeros, 0, torch.qint8)
            self._packed = torch.ops.quantized.linear_prepack(quantised, None)
        self._bias = bias

    def forward(self, inputs: Tensor) -> Tensor:
        rotated = self._rotate(inputs)
        scale = rotated.abs().amax(-1, keepdim=True).clamp_(min=1e-8)
        # True: seven bits for the input, since AVX2 kernels can overflow on eight.
        outputs: Tensor = torch.ops.quantized.linear_dynamic(
            rotated.div_(scale), self._packed, True
        )
        outputs.mul_(scale)
        return outputs if self._bias is None else outputs.add_(self._bias)

    def in_float(self) -> nn.Linear:
        """The same rounded weights, frozen, in a layer that passes gradients back."""
        weight = self._rotate(torch.ops.quantized.linear_unpack(self._packed)[0].dequantize())
        layer = nn.Linear(self.in_features, self.out_features, bias=self._bias is not None)
        layer.load_state_dict({"weight": weight, "bias": self._bias}, strict=False)
        return layer.requires_grad_(False)

    def _rotate(self, rows: Tensor) -> Tensor:
        return (rows.reshape(-1, len(self._rotation)) @ self._rotation).view(rows.shape)


class Share(nn.Module):
    """One of several layers that read the same input, and are worked out together.

    A step of decoding spends as long on calling layers as in them, so fewer calls are faster.
    """

    def __init__(self, group: "_Group", place: int) -> None:
        super().__init__()
        self._group = group
        self._place = place

    def forward(self, inputs: Tensor) -> Tensor:
        return self._group.output(inputs, self._place)


class _Group:
    def __init__(self, weights: Sequence[Tensor]) -> None:
        self._layer = Int8Linear(torch.cat(list(weights)), None)
        self._sizes = [len(weight) for weight in weights]
        self._inputs: Tensor | None = None
        self._outputs: dict[int, Tensor] = {}

    def output(self, inputs: Tensor, place: int) -> Tensor:
        if inputs is not self._inputs or place not in self._outputs:
            self._outputs = dict(enumerate(self._layer(inputs).split(self._sizes, -1)))
        output = self._outputs.pop(place)
        self._inputs = inputs if self._outputs else None
        return output


def shares(weights: Sequence[Tensor]) -> list[Share]:
    group = _Group(weights)
    return [Share(group, place) for place in range(len(weights))]


@cache
def _hadamard(size: int) -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) * 0.5**0.5, matrix)
    return matrix
