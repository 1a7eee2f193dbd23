"""A base model with LoRA and frame embeddings that can be trained."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from transformers import AutoModelForCausalLM

from scambait.edge.adapter import Adapter
from scambait.edge.branches import branch_mask, embed
from scambait.edge.examples import Packed
from scambait.edge.frames.lexicon import Lexicon
from scambait.edge.frames.tagger import ADDED_TOKENS
from scambait.edge.hub import load_pretrained
from scambait.edge.optimising import mixed_precision
from scambait.edge.prompt import MARKERS, Prompts

_RANK = 16
_SCALE = 2


class Trainee(nn.Module):
    def __init__(self, base: str, lexicon: Lexicon, *, markers: Sequence[str]) -> None:
        super().__init__()
        self.base = base
        self.model, self._tokenizer = load_pretrained(AutoModelForCausalLM, base)
        words = self.model.get_input_embeddings().weight.detach()
        self.word_count = len(words)
        self.vocabulary = [*markers, *ADDED_TOKENS, *lexicon.frames]
        self.prompts = Prompts(self._tokenizer, self.word_count, self.vocabulary)
        self.frames = nn.Parameter(
            _first_embeddings(self.vocabulary, lexicon, self._tokenizer, words)
        )
        self.unfreeze()

    def unfreeze(self) -> None:
        """Choose what is trained of the base model."""
        lora = LoraConfig(r=_RANK, lora_alpha=_RANK * _SCALE, target_modules="all-linear")
        inject_adapter_in_model(lora, self.model)

    @mixed_precision()
    def forward(self, packed: Packed) -> Tensor:
        """The summed loss of the replies' tokens."""
        device = self.frames.device
        ids, predicting = packed.ids.to(device), packed.predicting.to(device)
        logits = self.model(
            inputs_embeds=embed(
                ids, self.model.get_input_embeddings(), self.frames, self.word_count
            ),
            attention_mask=branch_mask(packed.owners.to(device), len(ids)),
            position_ids=packed.positions.to(device)[None],
            logits_to_keep=predicting,
            use_cache=False,
        ).logits[0]
        guided = logits + packed.bias.to(device)
        return nn.functional.cross_entropy(guided, ids[predicting + 1], reduction="sum")

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    @torch.no_grad()
    def start_from(self, adapter: Adapter) -> None:
        for token, row in zip(adapter.vocabulary, adapter.frames, strict=True):
            if token in self.vocabulary:
                self.frames[self.vocabulary.index(token)] = row
        for key, weight in adapter.lora.items():
            layer, _, side = key.rpartition(".")
            target = self.model.get_parameter(f"{layer}.lora_{side}.default.weight")
            target.copy_(weight / (_SCALE if side == "B" else 1))

    def adapter(self, pulls: Tensor, edit_rates: Tensor) -> Adapter:
        lora = {}
        for name, layer in self.model.named_modules():
            if isinstance(layer, LoraLayer):
                lora[f"{name}.A"] = self.model.get_parameter(f"{name}.lora_A.default.weight")
                lora[f"{name}.B"] = (
                    self.model.get_parameter(f"{name}.lora_B.default.weight") * _SCALE
                )
        return Adapter(self.base, self.vocabulary, self.frames, pulls, edit_rates, lora)


def _first_embeddings(
    vocabulary: list[str], lexicon: Lexicon, tokenizer: Any, words: Tensor
) -> Tensor:
    """A frame starts as the mean of its words, so one that is never trained still has a meaning."""
    spellings = defaultdict(list)
    for unit, count in zip(lexicon.units, lexicon.counts, strict=True):
        spellings[unit.frame].append((unit.lemma, count + 1))
    rows = []
    for token in vocabulary:
        plain = "Reply" if token in MARKERS else token
        total = torch.zeros(words.shape[1])
        for word, weight in spellings.get(token, [(plain, 1)]):
            pieces = tokenizer.encode(" " + word, add_special_tokens=False)
            total += weight * words[pieces].mean(0) / len(pieces)
        rows.append(total)
    typical = float(words.norm(dim=1).median())
    return nn.functional.normalize(torch.stack(rows)) * typical
