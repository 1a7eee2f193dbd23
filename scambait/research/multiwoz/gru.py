"""A GRU over rows of unequal length.

On a CPU, `nn.GRU` either works on the padding or, when packed, has a quadratic backward pass.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear


class Gru(nn.GRUCell):
    def gates(self, inputs: Tensor) -> Tensor:
        """The inputs' part of the gates, which can be had for all steps in one product."""
        return linear(inputs, self.weight_ih, self.bias_ih)

    def step(self, gates: Tensor, state: Tensor) -> Tensor:
        sizes = [2 * self.hidden_size, self.hidden_size]
        switches, new = gates.split(sizes, 1)
        own_switches, own_new = linear(state, self.weight_hh, self.bias_hh).split(sizes, 1)
        reset, update = (switches + own_switches).sigmoid().chunk(2, 1)
        following: Tensor = new.addcmul(reset, own_new).tanh().lerp(state, update)
        return following

    def run(self, gates: Tensor, real: Tensor, state: Tensor) -> Tensor:
        """`real` marks steps by rows, longest row first. It orders `gates` and the result."""
        states = []
        for now in gates.split([count for count in real.sum(1).tolist() if count]):
            state = self.step(now, state if len(now) == len(state) else state[: len(now)])
            states.append(state)
        return torch.cat(states)
