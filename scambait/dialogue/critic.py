"""Read each candidate beside the mail, and estimate what a judge would say of its sense.

The ranker's other features cannot tell a side issue from the point, or see that an excuse is for
something other than the thing named. The critic is a cross-encoder: LoRA on the upper layers of the
topic finder's encoder. The two share that encoder's weights.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from scambait.dialogue.critic_input import Packed, Role, pack
from scambait.dialogue.word_reader import WordReader
from scambait.edge.errors import ModelError
from scambait.edge.optimising import frozen_dtype

SHIPPED_CRITIC = Path(__file__).parent / "weights" / "critic.safetensors"
VERDICTS = ("critic_passable", "critic_sendable", "critic_natural", "critic_specific")

_LAYOUTS = ("bert", "roberta", "xlm-roberta")
_TUNED_LAYERS = 6
_RANK = 16
_REPLIES_AT_ONCE = 12
_LINEARS = (
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *(f"{name}.dense" for name in ("attention.output", "intermediate", "output")),
)

Linear = Callable[[Tensor], Tensor]


class _Tuned(nn.Module):
    """A frozen layer of the encoder, and the critic's low-rank change to it."""

    def __init__(self, frozen: Any, training: bool) -> None:
        super().__init__()
        layer = frozen.in_float().to(frozen_dtype()) if training else frozen
        self._frozen: Linear = layer.forward  # the bare method keeps it out of the saved weights
        self.down = nn.Linear(frozen.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, frozen.out_features)
        self.up.weight.data.zero_()
        self.up.bias.data.zero_()

    def forward(self, inputs: Tensor) -> Tensor:
        return self._frozen(inputs).add(self.up(self.down(inputs)))


class Critic(nn.Module):
    probe: Tensor

    def __init__(
        self, reader: WordReader, depth: int = _TUNED_LAYERS, *, training: bool = False
    ) -> None:
        super().__init__()
        if reader.model.config.model_type not in _LAYOUTS:
            raise ModelError(f"the critic needs a topic_encoder of type {', '.join(_LAYOUTS)}")
        self._reader = reader
        layers, width = list(reader.model.encoder.layer), reader.model.config.hidden_size
        self._lower, self._upper = layers[:-depth], layers[-depth:]
        self.register_buffer("probe", reader.probe())
        self.roles = nn.Parameter(torch.zeros(len(Role), width))
        self.tuned: Any = nn.ModuleList(
            nn.ModuleList(_Tuned(layer.get_submodule(name), training) for name in _LINEARS)
            for layer in self._upper
        )
        self.head = nn.Linear(2 * width, len(VERDICTS), bias=False)
        self.head.weight.data.zero_()

    @classmethod
    def load(cls, reader: WordReader, path: Path = SHIPPED_CRITIC) -> Self:
        try:
            weights = load_file(path)
            if not reader.gave(weights["probe"]):
                raise ModelError(f"the critic in {path} is for another topic_encoder")
            critic = cls(reader, depth=sum(name.endswith(".0.up.bias") for name in weights))
            critic.load_state_dict(weights)
        except (OSError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"cannot load the critic in {path}: {error}") from error
        return critic

    def save(self, path: Path) -> None:
        save_file({name: value.half() for name, value in self.state_dict().items()}, path)

    @torch.no_grad()
    def verdicts(self, mail: str, exemplar: str, replies: Sequence[str]) -> list[dict[str, float]]:
        """Log-odds, less those of an average candidate. So a ranker can also do without them."""
        scores = []
        for start in range(0, len(replies), _REPLIES_AT_ONCE):
            some = replies[start : start + _REPLIES_AT_ONCE]
            packed = pack(self._reader.tokenizer, mail, exemplar, some)
            scores += self(packed, self.read(packed)).tolist()
        return [dict(zip(VERDICTS, row, strict=True)) for row in scores]

    @torch.no_grad()
    def read(self, packed: Packed) -> Tensor:
        """The states after the frozen layers, which training works out only once."""
        embeddings = self._reader.model.embeddings
        positions = packed.positions + getattr(embeddings, "padding_idx", -1) + 1
        states: Tensor = embeddings(packed.ids[None], position_ids=positions[None])[0]
        for layer in self._lower:
            linears = [layer.get_submodule(name) for name in _LINEARS]
            states = _through(layer, linears, states, packed.visible)
        return states

    def forward(self, packed: Packed, states: Tensor) -> Tensor:
        """A row of VERDICTS for each reply."""
        states, visible = states + self.roles[packed.roles], packed.visible
        asked = packed.roles >= Role.ECHOES_MAIL
        for layer, linears in zip(self._upper, self.tuned, strict=True):
            wanted = asked if layer is self._upper[-1] else slice(None)
            states = _through(layer, linears, states, visible, wanted)
        own = (packed.owners[asked] == torch.arange(int(packed.owners[-1]) + 1)[:, None]).float()
        means, ends = own @ states / own.sum(1, keepdim=True), packed.roles[asked] == Role.END
        scores: Tensor = self.head(torch.cat([means, states[ends]], dim=1))
        return scores


def _through(
    layer: Any,
    linears: Sequence[Linear],
    states: Tensor,
    visible: Tensor,
    wanted: Tensor | slice = slice(None),
) -> Tensor:
    """A BERT layer with the given linear maps, worked out for the `wanted` tokens alone."""
    query, key, value, mix, widen, narrow = linears
    heads, ours = layer.attention.self.num_attention_heads, states[wanted]
    asking, keys, values = (
        rows.unflatten(1, (heads, -1)).transpose(0, 1)[None]
        for rows in (query(ours), key(states), value(states))
    )
    attended = nn.functional.scaled_dot_product_attention(asking, keys, values, visible[wanted])
    ours = layer.attention.output.LayerNorm(ours + mix(attended[0].transpose(0, 1).flatten(1)))
    outputs: Tensor = layer.output.LayerNorm(ours + narrow(nn.functional.gelu(widen(ours))))
    return outputs
