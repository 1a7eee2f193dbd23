"""Text to its sequence of semantic frames."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from scambait.edge.encoder import Encoder, Marked, Span
from scambait.edge.errors import ModelError
from scambait.edge.frames.head import TaggerHead, padded
from scambait.edge.frames.lexicon import WORD, Lexicon

SHIPPED_TAGGER = Path(__file__).parents[1] / "weights" / "frames"

# FrameNet has no frames for these, so the EDGE paper adds each as a token of its own.
ADDED_TOKENS = (
    *("what", "when", "where", "which", "who", "whom", "whose", "why", "how", "yes", "no", "?"),
    *("i", "me", "my", "you", "your", "he", "him", "his", "she", "her", "it", "its"),
    *("we", "us", "our", "they", "them", "their"),
)

TARGET_THRESHOLD = 0.3
"""The best target F1 on FrameNet's dev documents."""
# FrameNet's documents are news and travel guides, in which annotators pass over many everyday
# words. A reply is better described with those frames than without.
_SEQUENCE_THRESHOLD = 0.1


class Tag(NamedTuple):
    start: int
    end: int
    frame: str


class FrameTagger:
    def __init__(self, encoder: Encoder, lexicon: Lexicon, head: TaggerHead) -> None:
        self.encoder = encoder
        self.lexicon = lexicon
        self._head = head.eval()

    @classmethod
    def load(cls, encoder: Encoder, folder: Path = SHIPPED_TAGGER) -> Self:
        try:
            lexicon = Lexicon.load(folder / "lexicon.json.gz")
            head = TaggerHead(lexicon, encoder.span_width)
            head.load_state_dict(load_file(folder / "head.safetensors"))
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"cannot load the frame tagger in {folder}: {error}") from error
        return cls(encoder, lexicon, head)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.lexicon.save(folder / "lexicon.json.gz")
        weights = {name: value.half() for name, value in self._head.state_dict().items()}
        save_file(weights, folder / "head.safetensors")

    def frames(self, text: str) -> list[str]:
        return self.frames_of_each([text])[0]

    def frames_of_each(self, texts: Sequence[str]) -> list[list[str]]:
        """FrameNet's frames and the added tokens, in the order of the words."""
        texts = [text.replace("’", "'") for text in texts]
        sequences = []
        for text, tags in zip(texts, self.tag(texts, _SEQUENCE_THRESHOLD), strict=True):
            by_start = {tag.start: tag.frame for tag in tags}
            for word in WORD.finditer(text):
                if word[0].lower() in ADDED_TOKENS:
                    by_start[word.start()] = word[0].lower()
            sequences.append([frame for _, frame in sorted(by_start.items())])
        return sequences

    def tag(self, texts: Sequence[str], threshold: float = TARGET_THRESHOLD) -> list[list[Tag]]:
        """Find each text's targets and their frames. Of two that overlap, the likelier stays."""
        matches = [self.lexicon.matches(text) for text in texts]
        vectors = self.encoder.embed_spans(
            [
                Marked(text, [m[:2] for m in found])
                for text, found in zip(texts, matches, strict=True)
            ]
        )
        tagged = []
        for found, spans in zip(matches, vectors, strict=True):
            scored = self._score(spans, [self.lexicon.forms[match.form] for match in found])
            tags: list[Tag] = []
            for (chance, frame), match in sorted(zip(scored, found, strict=True), reverse=True):
                free = all(match.end <= tag.start or tag.end <= match.start for tag in tags)
                if chance >= threshold and free:
                    tags.append(Tag(match.start, match.end, frame))
            tagged.append(sorted(tags))
        return tagged

    def choose(self, text: str, spans: Sequence[Span], units: Sequence[list[int]]) -> list[str]:
        """The frame of each known target, among its `units`."""
        vectors = self.encoder.embed_spans([Marked(text, spans)])[0]
        return [frame for _, frame in self._score(vectors, units)]

    @torch.no_grad()
    def _score(self, spans: torch.Tensor, units: Sequence[list[int]]) -> list[tuple[float, str]]:
        if not units:
            return []
        table = padded(units)
        target, choice = self._head(spans, table)
        best = table.gather(1, choice.argmax(1, keepdim=True)).flatten().tolist()
        frames = [self.lexicon.units[unit].frame for unit in best]
        return list(zip(target.sigmoid().tolist(), frames, strict=True))
