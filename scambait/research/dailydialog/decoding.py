"""Sample replies to thousands of contexts. A new dialogue joins as soon as there is room."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor

from scambait.edge.adapter import Adapter
from scambait.edge.candidate import Candidate, Sampling
from scambait.edge.merging import load_merged
from scambait.edge.prompt import Prompts
from scambait.research.dailydialog.configuration import Configuration, System
from scambait.research.dailydialog.corpus import Pair
from scambait.research.dailydialog.forest import Tree, attend_by_tree
from scambait.research.dailydialog.layout import Layout, Token, Window
from scambait.research.dailydialog.network import fuse_activations, input_vectors
from scambait.research.dailydialog.training import FINISHED
from scambait.research.storage import read_json

_GROWING_REPLIES = 64


@dataclass(frozen=True)
class Request:
    name: str
    """Also seeds the reply's own random numbers."""
    pair: Pair
    cues: Sequence[str]


@dataclass
class _Reply:
    name: str
    unfed: list[Token]
    rng: torch.Generator
    tokens: list[int] = field(default_factory=list)


@dataclass
class _Conversation:
    tree: Tree
    unfed: list[Token]
    growing: list[_Reply]


class Decoder:
    def __init__(self, system: System, settings: Configuration, folder: Path) -> None:
        adapter = Adapter.load(folder)
        base = settings.base if settings.lora else str(folder / "base")
        self._model, tokenizer = load_merged(adapter, base, settings.precision)
        fuse_activations(self._model)
        attend_by_tree(self._model)
        self._prompts = Prompts(tokenizer, len(adapter.pulls), adapter.vocabulary)
        self._layout = Layout(self._prompts, adapter.vocabulary, system, packed=settings.packed)
        self._settings, self._table = settings, adapter.frames
        self._shortlist: list[int] = read_json(folder / FINISHED)["shortlist"]
        self._end = self._shortlist.index(self._prompts.end)
        # GPT-2's last states are a few huge numbers and many small ones, too much for 8 bits.
        self._head = self._model.get_input_embeddings().weight[self._shortlist].float()

    @torch.inference_mode()
    def write(self, requests: Sequence[Request], temperature: float) -> Iterator[dict[str, str]]:
        """Yield replies by name as they end. A dialogue's requests should stand together."""
        sampling = Sampling(temperature=temperature, nucleus=self._settings.nucleus)
        waiting = self._conversations(requests)
        active: list[_Conversation] = []
        while True:
            while sum(len(each.growing) for each in active) < _GROWING_REPLIES:
                if not (joining := next(waiting, None)):
                    break
                active.append(joining)
            if not active:
                return
            replies = [reply for each in active for reply in each.growing]
            for reply, logits in zip(replies, self._feed(active), strict=True):
                self._draw(reply, logits, sampling)
            for each in active:
                each.growing = [reply for reply in each.growing if reply.unfed]
            active = [each for each in active if each.growing]
            if ended := [reply for reply in replies if not reply.unfed]:
                yield {r.name: " ".join(self._prompts.text(r.tokens).split()) for r in ended}

    def _conversations(self, requests: Sequence[Request]) -> Iterator[_Conversation]:
        for dialogue, group in groupby(requests, key=lambda request: request.pair.dialogue):
            asked = list(group)
            for window in self._layout.windows(dialogue, sorted({r.pair.turn for r in asked})):
                yield self._start(window, [r for r in asked if r.pair.turn in window.forks])

    def _start(self, window: Window, requests: Sequence[Request]) -> _Conversation:
        replies = [
            _Reply(
                request.name,
                self._layout.branch(window, request.pair.turn, request.cues, [], owner),
                torch.Generator().manual_seed(zlib.crc32(request.name.encode())),
            )
            for owner, request in enumerate(requests)
        ]
        room = sum(len(reply.unfed) + self._settings.max_tokens for reply in replies)
        return _Conversation(Tree(len(window.trunk) + room), window.trunk, replies)

    def _feed(self, active: Sequence[_Conversation]) -> Tensor:
        """The logits of each growing reply's next token."""
        tokens: list[Token] = []
        ends, sizes = [], []
        for each in active:
            before = len(tokens)
            tokens += each.unfed
            each.unfed = []
            for reply in each.growing:
                tokens += reply.unfed
                ends.append(len(tokens) - 1)
            sizes.append(len(tokens) - before)
        ids, segments, positions, owners, forks = torch.tensor(tokens).T
        for each, *columns in zip(active, owners.split(sizes), forks.split(sizes), strict=True):
            each.tree.extend(*columns)
        states: Tensor = self._model.base_model(
            inputs_embeds=input_vectors(self._model, self._table, ids, segments),
            position_ids=positions[None],
            use_cache=False,
            trees=[each.tree for each in active],
        ).last_hidden_state
        return torch.matmul(states[0, ends], self._head.T)

    def _draw(self, reply: _Reply, logits: Tensor, sampling: Sampling) -> None:
        if len(reply.tokens) < self._settings.min_tokens:
            logits[self._end] = -torch.inf
        token = self._shortlist[Candidate(None).draw(logits, sampling, reply.rng)]
        reply.tokens.append(token)
        last = reply.unfed[-1]
        ended = token == self._prompts.end or len(reply.tokens) == self._settings.max_tokens
        reply.unfed = [] if ended else [last._replace(id=token, position=last.position + 1)]
