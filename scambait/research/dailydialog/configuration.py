"""How the systems are trained and decoded: as in the paper, or within a CPU's means."""

from dataclasses import dataclass, replace
from typing import Literal

System = Literal["edge", "gen", "tokens"]
NAMES: dict[System, str] = {"gen": "GPT2-Gen", "tokens": "GPT2-Tokens", "edge": "EDGE"}


@dataclass(frozen=True)
class Configuration:
    """The defaults are the paper's."""

    base: str = "openai-community/gpt2"
    dialogues: int | None = None
    """How many of the training dialogues each GPT-2 system learns from. None is all."""
    retriever_dialogues: int | None = None
    """Likewise for the Poly-encoder. Their replies are its candidates."""
    lora: bool = False
    """Otherwise every weight is trained, with GPT-2's dropout."""
    packed: bool = False
    """A dialogue's pairs share one sequence, so a reply sees more than five turns."""
    shortlist: bool = False
    """Score only the tokens that the training split uses."""
    added_noise: float = 0.3
    """The share of random cues put among the true ones. Dropping and swapping are the paper's."""
    candidates: int = 2
    """For the next-utterance loss. With 1 there is none."""
    learning_rate: float = 6.25e-5
    warmup_steps: int = 0
    weight_decay: float = 0.01
    batch: int = 2
    """The fewest replies in a step."""
    epochs: int = 10
    """At most: training stops when the validation loss no longer falls."""
    validation_dialogues: int | None = None
    checkpoint_steps: int = 1000
    nucleus: float = 0.9
    min_tokens: int = 4
    max_tokens: int = 50
    precision: Literal["int8", "float32"] = "float32"


PAPER = Configuration()
CHEAP = replace(
    PAPER,
    dialogues=800,
    retriever_dialogues=3000,
    lora=True,
    packed=True,
    shortlist=True,
    # Added frames teach a model to ignore frames, which one short epoch is inclined to anyway.
    added_noise=0.05,
    candidates=1,
    learning_rate=1e-3,
    warmup_steps=8,
    weight_decay=0.0,
    batch=6,
    epochs=1,
    validation_dialogues=20,
    checkpoint_steps=20,
    precision="int8",
)
