"""Exemplar retrieval: against a random exemplar, and its speed with a full memory.

python benchmarks/retrieval.py pairs DATA > pairs.jsonl     for pairs.py
python benchmarks/retrieval.py speed DATA
"""

import random
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy
from pairs import Exchange, Pair
from sqlalchemy import insert, text

from scambait.datasets.baiting import Conversations
from scambait.datasets.cases import Case, reply_cases
from scambait.dialogue.asks import find_asks
from scambait.dialogue.brief import Brief, ModelSettings
from scambait.dialogue.library import load_library
from scambait.dialogue.neighbours import to_bytes
from scambait.dialogue.retrieval import Retriever
from scambait.dialogue.variables import with_facts
from scambait.dialogue.writer import load_tagger
from scambait.jobs.recalling import StoredMemory
from scambait.resources import packaged
from scambait.store.database import Store
from scambait.store.tables import Memory

FACTS = {"town": "Ludlow", "occupation": "school secretary", "age": "71"}
REMEMBERED = 100_000
TIMED = 50


def briefs(data: Path) -> Iterator[tuple[Case, Brief]]:
    library, conversations = load_library(packaged("intents")), Conversations(data)
    for case in reply_cases(data, "test", "library"):
        exemplars = with_facts(library[case.intent].exemplars, FACTS)
        asks = find_asks(conversations.text(case))
        yield case, replace(case.brief, exemplars=exemplars, asks=asks)


def pairs(data: Path, retriever: Retriever) -> None:
    """The rival is drawn from the intent's other exemplars."""
    rng = random.Random(0)
    for case, brief in briefs(data):
        ours = retriever.retrieve(brief, rng)[0]
        theirs = rng.choice([each.text for each in brief.exemplars if each.text != ours])
        exchanges = [Exchange(mail=case.context, ours=ours, theirs=theirs)]
        pair = Pair(case=case.name, rival="random", split="test", exchanges=exchanges)
        print(pair.model_dump_json())


def speed(data: Path, retriever: Retriever) -> None:
    """The worst case: every remembered reply has the one intent. Their vectors are those of real
    mails with noise, and their replies are 200 different texts."""
    asked = [replace(brief, intent="stall") for _, brief in briefs(data)][:TIMED]
    embedder, noise = retriever.embedder, numpy.random.default_rng(0)
    replies = [e.text for i in load_library(packaged("intents")).values() for e in i.exemplars]
    real = [embedder.query(brief.context).whole for brief in asked]

    def row(number: int) -> dict[str, object]:
        vector = real[number % TIMED] + noise.normal(0, 0.03, len(real[0]))
        return {
            "draft_id": number,
            "intent": "stall",
            "message": f"{asked[number % TIMED].context} {number}",
            "reply": replies[number // TIMED % 200],
            "particulars": [],
            "vector": to_bytes(vector / numpy.linalg.norm(vector)),
            "encoder": embedder.name,
        }

    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        with store.write() as session:
            session.execute(text("PRAGMA defer_foreign_keys = ON"))
            session.execute(insert(Memory), [row(number) for number in range(REMEMBERED)])
            session.connection().connection.execute("PRAGMA defer_foreign_keys = OFF")
        memory, rng = StoredMemory(store), random.Random(0)
        started = time.perf_counter()
        memory.nearest("stall", real[0], embedder, 1)
        print(f"loading {REMEMBERED:,} vectors: {time.perf_counter() - started:.1f} s")
        for brief in asked:  # the library's own vectors are made once for each process
            retriever.rank(brief, embedder.query(""), rng)
        times: dict[str, list[float]] = {"embedding the mail": [], "search and ranking": []}
        for brief in asked:
            started = time.perf_counter()
            query = embedder.query(brief.context, brief.asks)
            embedded = time.perf_counter()
            retriever.rank(replace(brief, memory=memory), query, rng)
            times["embedding the mail"].append(1000 * (embedded - started))
            times["search and ranking"].append(1000 * (time.perf_counter() - embedded))
    for name, values in times.items():
        slow = quantiles(values, n=20)[-1]
        print(f"{name}: median {median(values):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    commands = {"pairs": pairs, "speed": speed}
    if len(sys.argv) != 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](Path(sys.argv[2]), Retriever(load_tagger(ModelSettings())))
