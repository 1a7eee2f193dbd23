"""The product's trainee, with TransferTransfo's speaker embeddings and second loss."""

import random
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from scambait.edge.branches import branch_mask
from scambait.edge.examples import Noise
from scambait.edge.frames.lexicon import Lexicon
from scambait.edge.optimising import mixed_precision
from scambait.edge.trainee import Trainee
from scambait.research.dailydialog.configuration import Configuration, System
from scambait.research.dailydialog.layout import MARKERS, SEGMENTS, Layout, Token, Window
from scambait.research.dailydialog.network import fuse_activations, input_vectors

_BYTES = 256
"""GPT-2's first tokens, which can spell any word."""
_UNLISTED = -100


@dataclass
class Lesson:
    """One training sequence."""

    tokens: list[Token]
    predicting: list[int] = field(default_factory=list)
    """The places whose next token is part of a true reply."""
    targets: list[int] = field(default_factory=list)
    choices: list[list[int]] = field(default_factory=list)
    """For each context, where each candidate reply ends. The true one is first."""


@dataclass(frozen=True)
class Teacher:
    layout: Layout
    cues: Mapping[str, list[str]]
    noise: Noise
    noise_pool: Sequence[str]
    distractors: Sequence[str]
    candidates: int

    def lesson(self, window: Window, rng: random.Random) -> Lesson:
        lesson = Lesson(list(window.trunk))
        for turn in window.forks:
            text = window.dialogue.turns[turn]
            cues = self.noise.apply(self.cues[text], self.noise_pool, rng)
            reply = self.layout.reply(text)
            # Only the next-utterance loss reads the end token.
            fed = reply if self.candidates > 1 else reply[:-1]
            end = self._grow(lesson, window, turn, cues, fed)
            lesson.predicting += range(end - len(fed), end - len(fed) + len(reply))
            lesson.targets += reply
            others = map(self.layout.reply, rng.sample(self.distractors, self.candidates - 1))
            if ends := [self._grow(lesson, window, turn, cues, other) for other in others]:
                lesson.choices.append([end, *ends])
        return lesson

    def _grow(
        self, lesson: Lesson, window: Window, turn: int, cues: list[str], reply: list[int]
    ) -> int:
        lesson.tokens += self.layout.branch(window, turn, cues, reply, owner=len(lesson.tokens))
        return len(lesson.tokens) - 1


class Losses(NamedTuple):
    """Each is a sum, over tokens and over contexts."""

    language: Tensor
    next_utterance: Tensor


class Learner(Trainee):
    def __init__(
        self, system: System, settings: Configuration, lexicon: Lexicon, corpus: Iterable[str]
    ) -> None:
        self._lora = settings.lora
        super().__init__(settings.base, lexicon, markers=MARKERS)
        self.layout = Layout(self.prompts, self.vocabulary, system, packed=settings.packed)
        words = self.model.get_input_embeddings().weight
        self.choice = nn.Linear(words.shape[1], 1)
        self.shortlist = self._used(corpus) if settings.shortlist else list(range(len(words)))
        self._slots = {token: slot for slot, token in enumerate(self.shortlist)}
        self._head = words.detach()[self.shortlist] if settings.lora else None
        # The untrained model then reads one turn a line, with nothing added to it.
        line_break = words[self._tokenizer.encode("\n", add_special_tokens=False)[0]].detach()
        for marker in MARKERS:
            self.frames.data[self.vocabulary.index(marker)] = line_break * (marker not in SEGMENTS)
        fuse_activations(self.model)

    def unfreeze(self) -> None:
        if self._lora:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "fan_in_fan_out")  # peft puts it right itself
                super().unfreeze()

    @mixed_precision()
    def losses(self, lesson: Lesson) -> Losses:
        device = self.frames.device
        ids, segments, positions, owners, forks = torch.tensor(lesson.tokens, device=device).T
        states = self.model.base_model(
            inputs_embeds=input_vectors(self.model, self.frames, ids, segments),
            attention_mask=branch_mask(owners, len(ids), forks),
            position_ids=positions[None],
            use_cache=False,
        ).last_hidden_state[0]
        targets = torch.tensor([self._slots.get(token, _UNLISTED) for token in lesson.targets])
        language = _summed_loss(self._logits(states[lesson.predicting]), targets)
        if not lesson.choices:
            return Losses(language, torch.zeros_like(language))
        scores = self.choice(states[torch.tensor(lesson.choices)])[..., 0]
        return Losses(language, _summed_loss(scores, torch.zeros(len(scores), dtype=torch.long)))

    def save(self, folder: Path) -> None:
        """As an adapter of the product's. A fully trained model becomes its own base."""
        adapter = self.adapter(pulls=torch.zeros(self.word_count), edit_rates=torch.zeros(0))
        if not self._lora:
            self.model.save_pretrained(folder / "base")
            self._tokenizer.save_pretrained(folder / "base")
            adapter = replace(adapter, base=str(folder / "base"))
        adapter.save(folder)

    def _logits(self, states: Tensor) -> Tensor:
        if self._head is not None:
            return torch.matmul(states, self._head.to(states.device).T)
        logits: Tensor = self.model.get_output_embeddings()(states)
        return logits[:, self.shortlist]

    def _used(self, corpus: Iterable[str]) -> list[int]:
        words = {word for text in corpus for word in text.split()}
        return sorted({*range(_BYTES), *self.prompts.reply(" ".join(words))})


def _summed_loss(logits: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.cross_entropy(
        logits, targets.to(logits.device), ignore_index=_UNLISTED, reduction="sum"
    )
