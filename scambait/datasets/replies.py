"""The examples that EDGE is trained on."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from scambait.datasets.baiting import Conversations, Located, split_of
from scambait.datasets.rows import read_rows
from scambait.edge.errors import DataError
from scambait.edge.examples import Example, Reply
from scambait.resources import packaged

# Training time on two cores is the limit, and our own rows cover more kinds of mail.
_ADVANCE_FEE_MAILS = 160
_FREE_REPLIES_PER_MAIL = 2
_ADAPTATIONS_PER_MAIL = 4
_HELD_OUT_MAILS = 12
_REVISED_MAILS = 30


class _Row(Located):
    replies: list[Reply] = Field(default_factory=list)
    openings: list[Reply] = Field(default_factory=list)

    def example(self) -> Example:
        return Example(self.context, self.replies, self.history, self.openings)


def first_round(data: Path) -> tuple[list[Example], list[Example]]:
    """Adapting exemplars: the examples in training order, and some held-out ones."""
    rng = random.Random(0)
    free = {
        (row.conversation, row.turn): row.replies
        for row in read_rows(data / "replies" / "replies.jsonl.gz", _Row)
    }
    advance_fee = read_rows(data / "replies" / "adaptations.jsonl.gz", _Row)
    rng.shuffle(advance_fee)
    held_out = [row.example() for row in advance_fee if split_of(row.conversation) == "dev"]
    first = [row for row in advance_fee if split_of(row.conversation) == "train"]
    for row in first:
        own_frames = free.get((row.conversation, row.turn), [])[:_FREE_REPLIES_PER_MAIL]
        row.replies = row.replies[:_ADAPTATIONS_PER_MAIL] + own_frames
    ours = read_rows(packaged("corpus") / "replies.jsonl", _Row)
    conversations = Conversations(data)
    for row in ours:
        conversations.fill(row)
    # The paper's objective comes first; the end of training is all the task met in use.
    half = _ADVANCE_FEE_MAILS // 2
    rng.shuffle(ours)
    middle = first[half:_ADVANCE_FEE_MAILS] + ours[: len(ours) // 2]
    rng.shuffle(middle)
    rows = first[:half] + middle + ours[len(ours) // 2 :]
    return [row.example() for row in rows], held_out[:_HELD_OUT_MAILS]


def second_round(data: Path) -> list[Example]:
    """Openings, with enough adaptations that the first round is not forgotten."""
    return _shuffled(data, "openings.jsonl")


def third_round(data: Path) -> list[Example]:
    """Openings and adaptations that name a given topic, and claim nothing about it."""
    return _shuffled(data, "topic-replies.jsonl")


def fourth_round(data: Path) -> list[Example]:
    """A few plain forms of opening, which suit any exemplar and a sad topic as well as a glad."""
    return _shuffled(data, "plain-openings.jsonl")


def fifth_round(data: Path) -> list[Example]:
    """Openings whose form follows the topic's kind, and some adaptations again."""
    adapted = [replace(example, openings=()) for example in third_round(data) if example.replies]
    examples = _shuffled(data, "kind-openings.jsonl") + adapted[:_REVISED_MAILS]
    random.Random(0).shuffle(examples)
    return examples


def _shuffled(data: Path, name: str) -> list[Example]:
    rows = read_rows(packaged("corpus") / name, _Row)
    conversations = Conversations(data)
    for row in rows:
        conversations.fill(row)
    random.Random(0).shuffle(rows)
    return [row.example() for row in rows]


def own_examples(paths: Sequence[Path]) -> list[Example]:
    examples = []
    for path in paths:
        rows = read_rows(path, _Row)
        if not rows or not all(row.context.strip() and row.replies for row in rows):
            raise DataError(f"{path}: expected lines that each have a context and replies")
        examples += [row.example() for row in rows]
    return examples
