"""A vector for each word of a mail, from the frozen encoder under the topic finder and critic."""

import re

import torch
from torch import Tensor, nn
from transformers import AutoModel

from scambait.edge.encoder import Span, mean_over_spans
from scambait.edge.hub import copy_weights, load_pretrained
from scambait.edge.int8 import Int8Linear
from scambait.edge.prompt import split_context

DEFAULT_TOPIC_ENCODER = "FacebookAI/roberta-base"
MAX_TOKENS = 320
# A masked language model's last layers serve its own task, so they are not even loaded.
_LAYERS = (4, 9)
_WORD = re.compile(r"\w+(?:[-'’&]\w+|(?<=\d)[.,]\d\w*)*|\S")
_PROBE = "Pay the delivery fee."
_SHAPES = [re.compile(shape) for shape in (r"[A-Z][a-z]", r"[A-Z]{2}", r"\d", r"\W", r"\w{12}")]


def word_spans(text: str) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text)]


class WordReader:
    def __init__(self, name: str = DEFAULT_TOPIC_ENCODER) -> None:
        model, self.tokenizer = load_pretrained(AutoModel, name, num_hidden_layers=max(_LAYERS))
        for place, layer in list(model.named_modules()):
            if isinstance(layer, nn.Linear):
                model.set_submodule(place, Int8Linear(layer.weight.data, layer.bias.data.clone()))
        copy_weights(model, torch.half)
        self.model = model.requires_grad_(False)
        self.width: int = model.config.hidden_size * len(_LAYERS) + 1 + len(_SHAPES)

    @torch.no_grad()
    def read(self, text: str) -> Tensor:
        """`text` is as the reply model reads it, with any earlier turns before the mail."""
        tokens = self.tokenizer(
            text, truncation=True, max_length=MAX_TOKENS, return_offsets_mapping=True
        )
        states = self.model(torch.tensor([tokens.input_ids]), output_hidden_states=True)
        vectors = torch.cat([states.hidden_states[layer][0] for layer in _LAYERS], dim=1)
        spans, newest = word_spans(text), len(split_context(text)[0])
        shapes = [
            [start > newest, *(bool(shape.match(text, start, end)) for shape in _SHAPES)]
            for start, end in spans
        ]
        means = mean_over_spans(vectors, torch.tensor(tokens.offset_mapping), spans)
        return torch.cat([means, torch.tensor(shapes)], dim=1)

    def probe(self) -> Tensor:
        """Stored with weights that are trained on this encoder, so that they refuse another."""
        return nn.functional.normalize(self.read(_PROBE))[-2]

    def gave(self, probe: Tensor) -> bool:
        return len(probe) == self.width and bool(probe.float() @ self.probe() >= 0.95)
