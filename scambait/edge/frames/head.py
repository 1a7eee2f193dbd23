"""The tagger's trained part: is this word a target, and which of its units is meant?"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from scambait.edge.frames.lexicon import Lexicon

_WIDTH = 256


class TaggerHead(nn.Module):
    unit_frame: Tensor
    unit_part: Tensor
    unit_prior: Tensor

    def __init__(self, lexicon: Lexicon, span_width: int) -> None:
        super().__init__()
        frames = {frame: number for number, frame in enumerate(lexicon.frames)}
        parts = sorted({unit.part_of_speech for unit in lexicon.units})
        for name, values in {
            "unit_frame": [frames[unit.frame] for unit in lexicon.units],
            "unit_part": [parts.index(unit.part_of_speech) for unit in lexicon.units],
            "unit_prior": lexicon.counts,
        }.items():
            self.register_buffer(name, torch.tensor(values), persistent=False)
        self.sense = nn.Sequential(nn.Dropout(0.3), nn.Linear(span_width, _WIDTH), nn.Dropout(0.1))
        self.context = nn.Sequential(nn.Dropout(0.3), nn.Linear(span_width, _WIDTH), nn.GELU())
        self.frame = nn.Parameter(torch.zeros(len(frames), _WIDTH))
        self.part = nn.Parameter(torch.zeros(len(parts), _WIDTH))
        self.unit_bias = nn.Parameter(torch.zeros(len(lexicon.units), 2))
        self.frame_bias = nn.Parameter(torch.zeros(len(frames), 2))
        self.prior_weight = nn.Parameter(torch.tensor(0.3))
        self.target = nn.Linear(_WIDTH + 2, 1)

    def forward(self, spans: Tensor, units: Tensor) -> tuple[Tensor, Tensor]:
        """Return each span's logit of being a target, and the logits of its `units` (-1 pads)."""
        frames = self.unit_frame[units]
        sense = self.sense(spans)
        fit = (sense @ self.frame.T).gather(1, frames)
        fit = fit + (sense @ self.part.T).gather(1, self.unit_part[units])
        # Biases move a few times in a whole training run, so they take larger steps.
        choice_bias, target_bias = (8 * (self.unit_bias[units] + self.frame_bias[frames])).unbind(2)
        prior = self.unit_prior[units].log1p()
        choice = (fit / 2 + choice_bias + self.prior_weight * prior).masked_fill(units < 0, -1e4)
        belief = choice.softmax(1).detach()
        evidence = torch.stack([(belief * fit.detach()).sum(1), (belief * prior).sum(1)], dim=1)
        target = self.target(torch.cat([self.context(spans), evidence], dim=1)).squeeze(1)
        return target + (belief * target_bias).sum(1), choice


def padded(unit_lists: Sequence[Sequence[int]]) -> Tensor:
    width = max(map(len, unit_lists))
    return torch.tensor([[*units, *[-1] * (width - len(units))] for units in unit_lists])
