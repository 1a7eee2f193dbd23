"""The model's input: the speakers' turns, `<bof>`, the cues, `<bor>`, the reply.

The turns are the trunk of a sequence. Each reply is a branch that leaves it after its own context.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scambait.edge.branches import TRUNK
from scambait.edge.prompt import BEGIN_FRAMES, BEGIN_REPLY, MAX_FRAMES, Prompts
from scambait.research.dailydialog.configuration import System
from scambait.research.dailydialog.corpus import CONTEXT_TURNS, Dialogue

SPEAKERS = ("<speaker1>", "<speaker2>")
SEGMENTS = ("<said-by-1>", "<said-by-2>", "<cue>")
"""Never tokens. One of their embeddings is added to that of every token."""
MARKERS = (BEGIN_FRAMES, BEGIN_REPLY, *SPEAKERS, *SEGMENTS)

# Together with the cues, these fit GPT-2's 1,024 positions.
_CONTEXT_TOKENS = 800
_REPLY_TOKENS = 128
_PACKED_TOKENS = 400
"""Attention's cost grows with the square of this."""


class Token(NamedTuple):
    id: int
    segment: int
    position: int
    owner: int
    fork: int
    """How much of the trunk it sees."""


@dataclass(frozen=True)
class Window:
    """Pairs of one dialogue that share a sequence."""

    dialogue: Dialogue
    trunk: list[Token]
    forks: dict[int, int]
    """For each turn to be predicted, the length of its context."""
    first_speaker: int
    """That of the dialogue's first turn."""

    def speaker(self, turn: int) -> int:
        return (self.first_speaker + turn) % 2


class Layout:
    def __init__(
        self, prompts: Prompts, vocabulary: Sequence[str], system: System, *, packed: bool
    ) -> None:
        self.prompts = prompts
        self._system = system
        self._packed = packed
        first_id = prompts.begin_frames - vocabulary.index(BEGIN_FRAMES)
        self._speakers = [first_id + vocabulary.index(marker) for marker in SPEAKERS]
        self._segments = [first_id + vocabulary.index(marker) for marker in SEGMENTS]

    def windows(self, dialogue: Dialogue, turns: Sequence[int]) -> Iterator[Window]:
        """The contexts of `turns`, which ascend."""
        limit = _CONTEXT_TOKENS // min(len(dialogue.turns) - 1, CONTEXT_TURNS)
        said = [self.prompts.reply(text)[:-1][-limit:] for text in dialogue.turns[: turns[-1]]]
        groups: dict[int, list[int]] = {}
        start = 0
        for turn in range(1, turns[-1] + 1):
            if not self._packed or sum(map(len, said[start:turn])) > _PACKED_TOKENS:
                start = max(0, turn - CONTEXT_TURNS)
            if turn in turns:
                groups.setdefault(start if self._packed else turn, []).append(turn)
        for key, group in groups.items():
            start = key if self._packed else max(0, key - CONTEXT_TURNS)
            yield self._window(dialogue, said, start, group)

    def branch(
        self, window: Window, turn: int, cues: Sequence[str], reply: Sequence[int], owner: int
    ) -> list[Token]:
        speaker, fork = window.speaker(turn), window.forks[turn]
        *control, opening = self._control(cues, speaker)
        pieces = [(token, self._segments[-1]) for token in control]
        pieces += [(token, self._segments[speaker]) for token in [opening, *reply]]
        return [Token(*piece, fork + place, owner, fork) for place, piece in enumerate(pieces)]

    def reply(self, text: str) -> list[int]:
        return self.prompts.reply(text)[:_REPLY_TOKENS]

    def _control(self, cues: Sequence[str], speaker: int) -> list[int]:
        if self._system == "gen":
            return [self._speakers[speaker]]
        if self._system == "edge" or not cues:
            return self.prompts.control(None, cues, guided=False)
        begin, end = self.prompts.control(None, [], guided=False)
        return [begin, *self.prompts.reply(" ".join(cues))[:-1][:MAX_FRAMES], end]

    def _window(
        self, dialogue: Dialogue, said: Sequence[list[int]], start: int, turns: Sequence[int]
    ) -> Window:
        # In TransferTransfo the second speaker replies. In a packed dialogue, both do.
        window = Window(dialogue, [], {}, 0 if self._packed else (turns[0] + 1) % 2)
        pieces = [(self.prompts.end, self._segments[window.speaker(start)])]
        for turn in range(start, turns[-1]):
            speaker = window.speaker(turn)
            ids = [self._speakers[speaker], *said[turn]]
            pieces += [(token, self._segments[speaker]) for token in ids]
            if turn + 1 in turns:
                window.forks[turn + 1] = len(pieces)
        window.trunk.extend(Token(*piece, n, TRUNK, n + 1) for n, piece in enumerate(pieces))
        return window
