"""Seconds a draft: ours, stock `generate()`, llama.cpp, and ours beside a busy core.

python benchmarks/drafting.py DATA [--mails 8] [--llama llama-batched-bench --gguf Q8_0.gguf]
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from scambait.cli.main import limit_spinning

limit_spinning()

import torch  # noqa: E402

from scambait.datasets.cases import Case, reply_cases  # noqa: E402
from scambait.dialogue.brief import ModelSettings  # noqa: E402
from scambait.dialogue.writer import Writer  # noqa: E402
from scambait.edge.candidate import Candidate, Sampling  # noqa: E402
from scambait.edge.generator import Generator, Sampled  # noqa: E402


def timed(label: str, cases: Sequence[Case], work: Callable[[Case], object]) -> None:
    started = time.perf_counter()
    for case in cases:
        work(case)
    print(f"{label:<52}{(time.perf_counter() - started) / len(cases):6.2f} s", flush=True)


@torch.inference_mode()
def stock(generator: Generator, prompt: list[int], scored: Candidate, sampling: Sampling) -> None:
    """The same weights, prompt and guides, so the replies are as long."""
    candidates = generator.start(scored, sampling, torch.Generator().manual_seed(0))
    prompts = generator.prompts
    mail = prompt[: prompts.control_start(prompt)]
    rows = [
        mail + prompts.opening(None, c.topic, c.kind) if c.is_opening else prompt
        for c in candidates
    ]
    longest = max(map(len, rows))
    padding = [longest - len(row) for row in rows]

    def guided(ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        for candidate, written, row in zip(candidates, ids, scores, strict=True):
            if len(written) and generator.prompts.end not in written:
                candidate.add(int(written[-1]), row)
            row[:] = candidate.steered(row)
            row[candidate.fixed[:1]] = 1e4
        return scores

    generator.model.generate(
        inputs_embeds=torch.cat(
            [generator.embed([0] * pad + row) for pad, row in zip(padding, rows, strict=True)]
        ),
        attention_mask=(torch.arange(longest) >= torch.tensor(padding)[:, None]).long(),
        do_sample=True,
        temperature=sampling.temperature,
        top_p=sampling.nucleus,
        max_new_tokens=generator.max_tokens(scored.tokens),
        logits_processor=[guided],
    )


def llama_cpp(program: Path, gguf: Path, prompt: int, each: int, candidates: int) -> float:
    sizes = ["-npp", prompt, "-ntg", each, "-npl", candidates, "-t", torch.get_num_threads()]
    command = [program, "-m", gguf, "-pps", "-kvu", "-c", 2048, *sizes, "--output-format", "jsonl"]
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    return float(json.loads(next(x for x in output.stdout.splitlines() if x.startswith("{")))["t"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--mails", type=int, default=8)
    parser.add_argument("--llama", type=Path)
    parser.add_argument("--gguf", type=Path)
    options = parser.parse_args()
    cases = reply_cases(options.data, "dev", "library")[: options.mails]

    started = time.perf_counter()
    writer = Writer(ModelSettings())
    print(f"{'loading':<52}{time.perf_counter() - started:6.2f} s")
    prompts, samplings = {}, {}
    for case in cases:
        topics = writer.topics(case.brief, case.exemplar)
        prompts[case.name] = writer.prompt(case.brief, writer.tagger.frames(case.exemplar), topics)
        samplings[case.name] = writer.sampling(case.brief, topics)
    sampled: dict[str, Sampled] = {}

    def draft(case: Case) -> None:
        writer.write(case.brief, random.Random(0))

    def sample(case: Case) -> None:
        name = case.name
        sampled[name] = writer.generator.sample(prompts[name], case.exemplar, samplings[name], 0)

    draft(cases[0])
    timed("whole draft (frames, sampling, guards, ranking)", cases, draft)
    timed("sampling alone, int8", cases, sample)
    print(f"{'peak memory':<52}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:6.2f} GB")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            timed("whole draft, beside a busy core", cases, draft)
        finally:
            busy.kill()

    torch.set_num_threads(len(os.sched_getaffinity(0)))  # as the others have by default
    if options.llama:
        lengths = {n: round(fmean(len(c.guided) for c in s.candidates)) for n, s in sampled.items()}
        seconds = fmean(
            llama_cpp(
                options.llama, options.gguf, len(prompts[name]), each, ModelSettings.candidates
            )
            for name, each in lengths.items()
        )
        print(f"{'llama.cpp Q8_0, equal token counts, no sampling':<52}{seconds:6.2f} s")

    exact = writer.generator = Generator(precision="float32")
    timed("sampling alone, float32, all cores", cases, sample)
    timed(
        "stock generate(), float32, all cores",
        cases,
        lambda c: stock(exact, prompts[c.name], sampled[c.name].exemplar, samplings[c.name]),
    )


if __name__ == "__main__":
    main()
