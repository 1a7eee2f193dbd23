"""Held-out loss after one short round, by base model and with DailyDialog first.

python benchmarks/recipes.py DATA BASE MAILS [DIALOGUES]

Losses compare only between bases that share a tokenizer.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from scambait.datasets.replies import third_round
from scambait.dialogue.brief import ModelSettings
from scambait.dialogue.writer import load_tagger
from scambait.edge.examples import Example, Reply
from scambait.edge.training import Recipe, train_edge
from scambait.research.dailydialog.corpus import pairs_of, read_split, sample

HELD_OUT_MAILS = 12


def main(data: Path, base: str, mails: int, dialogues: int = 0) -> None:
    rows, tagger, recipe = third_round(data), load_tagger(ModelSettings()), Recipe(base)
    held_out, task = rows[:HELD_OUT_MAILS], rows[HELD_OUT_MAILS:][:mails]
    started = time.process_time()
    pairs = pairs_of(sample(read_split(data / "dailydialog", "train"), dialogues))
    extra = [Example(pair.context[-1], [Reply(pair.reply)]) for pair in pairs]
    with TemporaryDirectory() as folder:
        loss = train_edge(extra + task, held_out, tagger, recipe, Path(folder))
    minutes = (time.process_time() - started) / 60
    print(f"{base}: {len(extra)} pairs, {mails} mails: loss {loss:.3f}, {minutes:.1f} CPU minutes")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2], *map(int, sys.argv[3:]))
