"""A few invented dialogues, in DailyDialog's layout, and a tiny random GPT-2."""

import zipfile

import pytest
import torch
from transformers import GPT2Config, GPT2LMHeadModel, GPT2Tokenizer

from scambait.edge.frames.lexicon import Lexicon, Unit
from scambait.research.dailydialog.corpus import Dialogue, plain
from scambait.research.dailydialog.cues import Cues

TALKS = (
    ("Are you hungry ?", "Yes , I want some food .", "Let ’ s cook the fish ."),
    ("Where is your car ?", "My brother took it to work .", "When will he come back ?"),
    ("It is cold today .", "Why not wear a warm coat ?"),
)
DIALOGUES = [Dialogue(n, tuple(map(plain, turns))) for n, turns in enumerate(TALKS, start=1)]


@pytest.fixture(scope="session")
def tiny_gpt2(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpt2")
    texts = [f" {text}" for dialogue in DIALOGUES for text in dialogue.turns]
    tokenizer = GPT2Tokenizer().train_new_from_iterator(texts, 400, show_progress=False)
    torch.manual_seed(0)
    config = GPT2Config(
        vocab_size=len(tokenizer), n_embd=64, n_layer=1, n_head=2, initializer_range=0.2
    )
    GPT2LMHeadModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def cues(tmp_path_factory):
    return Cues(tmp_path_factory.mktemp("cues") / "frames.jsonl")


@pytest.fixture
def small_lexicon(cues, monkeypatch):
    """Embedding all of FrameNet would take longer than the training."""
    frames = {frame for each in DIALOGUES for own in cues.frames(each.turns) for frame in own}
    units = [Unit(f"{frame}.n", frame) for frame in sorted(frames) if frame[0].isupper()]
    monkeypatch.setattr(Cues, "lexicon", lambda *_: Lexicon(units, [1] * len(units), {}))


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    for split in ("train", "validation", "test"):
        talks = [turns[::-1] for turns in TALKS] if split == "train" else TALKS
        text = "".join(" __eou__ ".join(turns) + " __eou__\n" for turns in talks)
        with zipfile.ZipFile(tmp_path / "data" / f"{split}.zip", "w") as archive:
            archive.writestr(f"{split}/dialogues_{split}.txt", text)
    return tmp_path / "data"
