"""The replies of each system that is judged, as JSON Lines for judging.py.

python benchmarks/systems.py winners DATA SAMPLES      what the product would draft
python benchmarks/systems.py candidates DATA SAMPLES   all that passed the guards, for the ranker
python benchmarks/systems.py prompted DATA             the base model, untrained

SAMPLES comes from `scambait eval replies --samples`.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from scambait.datasets.cases import reply_cases
from scambait.datasets.rows import read_rows
from scambait.datasets.samples import Sample
from scambait.dialogue.ranking import Ranker
from scambait.edge.adapter import SHIPPED_ADAPTER, Adapter
from scambait.edge.merging import load_merged

PROMPT = (
    "I received this email:\n{case.context}\n\nWrite my short reply to it. Adapt this example, so "
    "that it mentions something from the email:\n{case.exemplar}"
)
PROMPTED_CASES = 64
BATCH = 8
Row = dict[str, Any]


def winners(data: Path, samples: Path) -> Iterator[Row]:
    ranker = Ranker.load()
    exemplars = {c.name: c.exemplar for c in reply_cases(data, "dev") + reply_cases(data, "test")}
    for sample in read_rows(samples, Sample):
        if ranked := ranker.rank(sample.passed):
            best = ranked[0]
            yield {"case": sample.case, "text": best.text, "confidence": ranker.confidence(best)}
        else:
            yield {"case": sample.case, "text": exemplars[sample.case], "confidence": None}


def candidates(_: Path, samples: Path) -> Iterator[Row]:
    for sample in read_rows(samples, Sample):
        for candidate in sample.passed:
            yield {"case": sample.case, **vars(candidate)}


def prompted(data: Path) -> Iterator[Row]:
    untrained = replace(Adapter.load(SHIPPED_ADAPTER), lora={})
    model, tokenizer = load_merged(untrained, untrained.base, "int8")
    model.get_input_embeddings().float()
    cases = reply_cases(data, "test", "held-out")[:PROMPTED_CASES]
    cases.sort(key=lambda case: len(case.context))
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        chats = [[{"role": "user", "content": PROMPT.format(case=case)}] for case in batch]
        tokenizer.padding_side = "left"
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
        )
        outputs = model.generate(**inputs, max_new_tokens=64)[:, inputs["input_ids"].shape[1] :]
        for case, tokens in zip(batch, outputs, strict=True):
            text = tokenizer.decode(tokens, skip_special_tokens=True)
            # It should not lose for a sentence that our token limit cut off.
            yield {"case": case.name, "text": re.sub(r"(?<=[.?!])\s[^.?!]*$", "", text)}


if __name__ == "__main__":
    commands: dict[str, Any] = {"winners": winners, "candidates": candidates, "prompted": prompted}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    for row in commands[sys.argv[1]](*map(Path, sys.argv[2:])):
        print(json.dumps(row, ensure_ascii=False), flush=True)
