"""The Poly-encoder against the product's exemplar ranker, in three folds of conversations.

python benchmarks/exemplar_rankers.py DATA POLYENCODER.safetensors
"""

import random
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor

from scambait.datasets.fits import marked_mails
from scambait.dialogue.asks import find_asks
from scambait.dialogue.fit_training import Marked, train_fit
from scambait.dialogue.retrieval import Embedder
from scambait.edge.encoder import Encoder
from scambait.research.dailydialog.corpus import plain
from scambait.research.dailydialog.polyencoder import PolyEncoder, scores, summaries

FOLDS = 3
EPOCHS = 3
BATCH = 8
Scorer = Callable[[Marked], Sequence[float]]


def fold_of(text: str) -> int:
    return zlib.crc32(text.encode()) % FOLDS


def side(mails: Sequence[Marked], fold: int, *, held_out: bool, own: bool) -> list[Marked]:
    """With `own`, exemplars are held out too, as an operator's own are."""
    kept = [mail for mail in mails if (fold_of(mail.conversation) == fold) == held_out]
    if not own:
        return kept
    return [
        replace(mail, marks=marks)
        for mail in kept
        if len(marks := [m for m in mail.marks if (fold_of(m[0].text) == fold) == held_out]) > 1
    ]


def product(embedder: Embedder, train: Sequence[Marked]) -> Scorer:
    fit = train_fit(train, embedder)

    def score(mail: Marked) -> list[float]:
        query = embedder.query(mail.excerpt, find_asks(mail.mail), first=mail.first)
        return [fit.score(query, embedder.offer(exemplar)) for exemplar, _ in mail.marks]

    return score


def poly(model: PolyEncoder, read: Callable[[str], Tensor], train: Sequence[Marked]) -> Scorer:
    def score(mail: Marked) -> Tensor:
        offered = model.candidate(summaries([read(exemplar.text) for exemplar, _ in mail.marks]))
        return scores(model.context(model.attend([read(mail.excerpt)], [1])), offered)[0]

    rng = random.Random(0)
    optimiser = torch.optim.AdamW(model.train().parameters(), 3e-4, fused=True)
    queue = [mail for _ in range(EPOCHS) for mail in rng.sample(train, len(train))]
    for number, mail in enumerate(queue, start=1):
        wanted = torch.tensor([2.0 * mark for _, mark in mail.marks]).softmax(0)
        torch.nn.functional.cross_entropy(score(mail), wanted).backward()
        if number % BATCH == 0:
            optimiser.step()
            optimiser.zero_grad()
    model.eval()
    return lambda mail: score(mail).tolist()


def main(data: Path, weights: Path) -> None:
    torch.manual_seed(0)
    mails, encoder, rng = marked_mails(data), Encoder(), random.Random(0)
    embedder, reader = Embedder(encoder), PolyEncoder(encoder)
    read = cache(lambda text: reader.read([plain(text)])[0])
    for own in (False, True):
        chosen = defaultdict(list)
        for fold in range(FOLDS):
            train = side(mails, fold, held_out=False, own=own)
            scorers = {
                "at random": lambda mail: [rng.random() for _ in mail.marks],
                "the product's ranker": product(embedder, train),
                "Poly-encoder, DailyDialog": poly(PolyEncoder.load(encoder, weights), read, []),
                "Poly-encoder, the marks": poly(PolyEncoder(encoder), read, train),
                "Poly-encoder, both": poly(PolyEncoder.load(encoder, weights), read, train),
            }
            for mail in side(mails, fold, held_out=True, own=own):
                for name, score in scorers.items():
                    scored = score(mail)
                    chosen[name].append(mail.marks[scored.index(max(scored))][1])
        print("held-out exemplars" if own else "the library's exemplars")
        for name, marks in chosen.items():
            wrong, best = (marks.count(mark) / len(marks) for mark in (0, 2))
            print(f"  {name:<28}mean {fmean(marks):.2f}, wrong {wrong:.0%}, best {best:.0%}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
