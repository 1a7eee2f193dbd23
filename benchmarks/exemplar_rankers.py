"""The Poly-encoder against the product's exemplar ranker, on every fifth of the marked mails.

python benchmarks/exemplar_rankers.py DATA POLYENCODER.safetensors
"""

import random
import sys
from collections.abc import Callable, Sequence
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

EPOCHS = 3
BATCH = 8


def report(name: str, mails: Sequence[Marked], score: Callable[[Marked], list[float]]) -> None:
    chosen = []
    for mail in mails:
        scored = score(mail)
        chosen.append(mail.marks[scored.index(max(scored))][1])
    wrong, best = (chosen.count(mark) / len(chosen) for mark in (0, 2))
    print(f"{name:<40}mean mark {fmean(chosen):.2f}, wrong {wrong:.0%}, best {best:.0%}")


def main(data: Path, weights: Path) -> None:
    mails, encoder, rng = marked_mails(data), Encoder(), random.Random(0)
    held_out, train = mails[::5], [mail for n, mail in enumerate(mails) if n % 5]
    print(len(held_out), "held-out mails")
    report("at random", held_out * 20, lambda mail: [rng.random() for _ in mail.marks])

    embedder = Embedder(encoder)
    fit = train_fit(train, embedder)

    def product(mail: Marked) -> list[float]:
        query = embedder.query(mail.excerpt, find_asks(mail.mail), first=mail.first)
        return [fit.score(query, embedder.offer(exemplar)) for exemplar, _ in mail.marks]

    report("the product's ranker", held_out, product)

    torch.manual_seed(0)
    model = PolyEncoder.load(encoder, weights)
    read = cache(lambda text: model.read([plain(text)])[0])

    def poly(mail: Marked) -> Tensor:
        offered = model.candidate(summaries([read(exemplar.text) for exemplar, _ in mail.marks]))
        return scores(model.context(model.attend([read(mail.excerpt)], [1])), offered)[0]

    report("Poly-encoder, from DailyDialog", held_out, lambda mail: poly(mail).tolist())
    optimiser = torch.optim.AdamW(model.train().parameters(), 3e-4)
    queue = [mail for _ in range(EPOCHS) for mail in rng.sample(train, len(train))]
    for number, mail in enumerate(queue, start=1):
        wanted = torch.tensor([2.0 * mark for _, mark in mail.marks]).softmax(0)
        torch.nn.functional.cross_entropy(poly(mail), wanted).backward()
        if number % BATCH == 0:
            optimiser.step()
            optimiser.zero_grad()
    model.eval()
    report("Poly-encoder, then trained on the marks", held_out, lambda mail: poly(mail).tolist())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
