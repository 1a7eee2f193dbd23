"""A mail, an exemplar and several replies as one sequence for the critic.

The mail and exemplar are read once. Each reply adds only the words around what the model wrote.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import torch
from torch import Tensor

from scambait.dialogue.word_reader import MAX_TOKENS
from scambait.dialogue.words import shared_start
from scambait.edge.branches import TRUNK

_MAX_REPLY_TOKENS = 80
_TOKENS_AROUND_CHANGE = 7


class Role(IntEnum):
    """Where a token comes from. The critic is asked about those from ECHOES_MAIL on."""

    THEIR_TURN = 0
    OUR_TURN = 1
    MAIL = 2
    EXEMPLAR = 3
    KEPT = 4
    ECHOES_MAIL = 5
    ECHOES_EARLIER = 6
    MODELS_OWN = 7
    END = 8


_SPEAKERS = {"Them": Role.THEIR_TURN, "Us": Role.OUR_TURN}


@dataclass(frozen=True)
class Packed:
    ids: Tensor
    positions: Tensor
    owners: Tensor
    """The number of each token's reply, or TRUNK for the mail and exemplar."""
    roles: Tensor

    @property
    def visible(self) -> Tensor:
        """A token sees the trunk and its own reply."""
        return (self.owners == TRUNK) | (self.owners == self.owners[:, None])


def pack(tokenizer: Any, mail: str, exemplar: str, replies: Sequence[str]) -> Packed:
    """`mail` is as the reply model reads it, with any earlier turns before it."""

    def encode(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def spelling(token: int) -> str:
        return str(tokenizer.decode(token)).strip().lower()

    said = [
        (token, _SPEAKERS.get(line.partition(":")[0], Role.MAIL))
        for line in mail.splitlines(keepends=True)
        for token in encode(line)
    ]
    echoes = {
        spelling(token): Role.ECHOES_MAIL if role is Role.MAIL else Role.ECHOES_EARLIER
        for token, role in said
    }
    stop, kept = tokenizer.sep_token_id, encode(f" {exemplar}")
    trunk = [(tokenizer.cls_token_id, Role.MAIL), *said[:MAX_TOKENS]]
    trunk += [(token, Role.EXEMPLAR) for token in (stop, *kept[:_MAX_REPLY_TOKENS], stop)]
    rows = [(token, at, TRUNK, role) for at, (token, role) in enumerate(trunk)]
    for number, reply in enumerate(replies):
        before, changed, after = _around_change(encode(f" {reply}"), kept)
        branch = [
            *((token, Role.KEPT) for token in before),
            *((token, echoes.get(spelling(token), Role.MODELS_OWN)) for token in changed),
            *((token, Role.KEPT) for token in after),
        ]
        branch[_MAX_REPLY_TOKENS:] = [(stop, Role.END)]
        rows += [(token, at, number, role) for at, (token, role) in enumerate(branch, len(trunk))]
    return Packed(*torch.tensor(rows).T)


def _around_change(reply: list[int], exemplar: list[int]) -> tuple[list[int], list[int], list[int]]:
    tail = shared_start(reply[::-1], exemplar[::-1])
    end = len(reply) - tail
    start = shared_start(reply[:end], exemplar[: len(exemplar) - tail])
    # An opening is a sentence by itself, and needs none of the exemplar's words after it.
    around = 0 if tail == len(exemplar) else _TOKENS_AROUND_CHANGE
    return reply[max(0, start - around) : start], reply[start:end], reply[end : end + around]
