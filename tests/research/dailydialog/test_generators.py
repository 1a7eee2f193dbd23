import random
from dataclasses import replace

import pytest
import torch

from scambait.edge.adapter import Adapter
from scambait.edge.examples import PAPER_NOISE, Noise
from scambait.edge.frames.lexicon import Lexicon, Unit
from scambait.edge.optimising import Checkpoint
from scambait.research.dailydialog import training
from scambait.research.dailydialog.configuration import CHEAP, PAPER
from scambait.research.dailydialog.corpus import Dialogue, pairs_of
from scambait.research.dailydialog.decoding import Decoder, Request
from scambait.research.dailydialog.learner import Learner, Teacher
from scambait.research.storage import read_json
from tests.research.dailydialog.conftest import DIALOGUES

LONG = Dialogue(1, tuple("abcdefgh"))
FOOD = Lexicon([Unit("food.n", "Food")], [1], {"food": [0]})

pytestmark = pytest.mark.usefixtures("small_lexicon")


def learner_of(settings, base, system="edge"):
    torch.manual_seed(0)
    return Learner(system, replace(settings, base=base), FOOD, LONG.turns).eval()


def spelt(learner, ids):
    first = learner.word_count
    return [learner.vocabulary[n - first] if n >= first else learner.prompts.text([n]) for n in ids]


def lesson_of(learner, window, candidates=1):
    teacher = Teacher(
        learner.layout, {t: [] for t in LONG.turns}, PAPER_NOISE, [], ["x"], candidates
    )
    return teacher.lesson(window, random.Random(0))


def write(system, settings, folder, cues, pairs, temperature=0.01):
    given = cues.of(system, [pair.reply for pair in pairs])
    requests = [Request(pair.name, pair, own) for pair, own in zip(pairs, given, strict=True)]
    ended = Decoder(system, settings, folder).write(requests, temperature)
    return {name: text for some in ended for name, text in some.items()}


def test_the_papers_configuration_has_the_papers_numbers():
    assert (PAPER.learning_rate, PAPER.weight_decay, PAPER.batch) == (6.25e-5, 0.01, 2)
    assert (PAPER.candidates, PAPER.epochs, PAPER.dialogues) == (2, 10, None)
    assert (PAPER.nucleus, PAPER.min_tokens, PAPER.max_tokens) == (0.9, 4, 50)
    assert not (PAPER.lora or PAPER.packed or PAPER.shortlist)
    assert Noise(drop=0.15, swap=0.1, add=0.3) == PAPER_NOISE
    assert PAPER.added_noise == PAPER_NOISE.add


@pytest.mark.parametrize(
    ("system", "cue", "control"),
    [
        ("edge", ["Food", "?"], "<bof> Food ? <bor>"),
        ("tokens", ["fish"], "<bof> fish <bor>"),
        ("gen", [], "<speaker2>"),
    ],
)
def test_the_input_is_five_turns_then_the_cues(tiny_gpt2, system, cue, control):
    learner = learner_of(PAPER, tiny_gpt2, system)
    (window,) = learner.layout.windows(LONG, [7])
    tokens = window.trunk + learner.layout.branch(window, 7, cue, [], owner=0)
    context = "<speaker1> c <speaker2> d <speaker1> e <speaker2> f <speaker1> g"
    assert " ".join(filter(None, spelt(learner, [t.id for t in tokens]))) == f"{context} {control}"
    assert [token.position for token in tokens] == list(range(len(tokens)))
    segments = spelt(learner, [token.segment for token in tokens[len(window.trunk) - 1 :]])
    assert segments == ["<said-by-1>", *["<cue>"] * (len(control.split()) - 1), "<said-by-2>"]


def test_a_long_dialogue_is_split_to_fit_the_models_positions(tiny_gpt2):
    layout = learner_of(CHEAP, tiny_gpt2).layout
    windows = list(layout.windows(Dialogue(1, ("x " * 600,) * 12), range(1, 12)))
    assert [turn for window in windows for turn in window.forks] == list(range(1, 12))
    reply = layout.reply("x " * 600)
    branches = [layout.branch(w, max(w.forks), ["Food"] * 99, reply, 0) for w in windows]
    assert max(branch[-1].position for branch in branches) < 1024


def test_the_language_loss_is_on_the_true_reply_and_the_other_loss_on_two(tiny_gpt2):
    learner = learner_of(PAPER, tiny_gpt2)
    (window,) = learner.layout.windows(LONG, [2])
    lesson = lesson_of(learner, window, candidates=2)
    assert lesson.targets == [lesson.tokens[n + 1].id for n in lesson.predicting]
    assert lesson.targets == learner.prompts.reply("c")
    ((true, false),) = lesson.choices
    assert spelt(learner, [lesson.tokens[end - 1].id for end in (true, false)]) == ["c", "x"]
    losses = learner.losses(lesson)
    torch.testing.assert_close(losses.language, learner.losses(lesson_of(learner, window)).language)
    sum(losses).backward()
    assert all(weight.grad.any() for weight in learner.model.parameters())
    assert learner.choice.weight.grad.any()


def test_packed_replies_cost_what_they_would_alone(tiny_gpt2):
    learner = learner_of(CHEAP, tiny_gpt2)

    def loss(turns):
        (window,) = learner.layout.windows(LONG, turns)
        return learner.losses(lesson_of(learner, window)).language.item()

    assert loss([1, 4, 7]) == pytest.approx(loss([1]) + loss([4]) + loss([7]), rel=1e-4)


@pytest.mark.parametrize("system", ["edge", "gen", "tokens"])
def test_a_tiny_model_overfits_a_few_dialogues(system, tiny_gpt2, cues, tmp_path):
    settings = replace(CHEAP, base=tiny_gpt2, learning_rate=1e-2, batch=5, checkpoint_steps=999)
    training.train_system(system, settings, DIALOGUES * 50, DIALOGUES, cues, tmp_path)
    pairs = pairs_of(DIALOGUES)
    assert write(system, settings, tmp_path, cues, pairs) == {p.name: p.reply for p in pairs}


def test_the_papers_training_stops_early_and_keeps_the_best_epoch(
    tiny_gpt2, cues, tmp_path, monkeypatch
):
    losses, weights = iter([3.0, 2.0, 2.5]), []

    def validate(learner, *_):
        weights.append(learner.model.transformer.wpe.weight.detach().clone())
        return next(losses)

    monkeypatch.setattr(training, "_validation_loss", validate)
    settings = replace(PAPER, base=tiny_gpt2)
    training.train_system("edge", settings, DIALOGUES, DIALOGUES, cues, tmp_path)
    about = read_json(tmp_path / training.FINISHED)
    assert (about["epochs"], about["steps"]) == (2, 6)
    kept = Decoder("edge", settings, tmp_path)._model.transformer.wpe.weight
    assert [torch.equal(kept, each) for each in weights] == [False, True, False]


def test_replies_keep_to_their_lengths_whatever_else_is_in_the_batch(tiny_gpt2, cues, tmp_path):
    settings = replace(CHEAP, base=tiny_gpt2, learning_rate=1e-2, precision="float32")
    training.train_system("gen", settings, [LONG] * 25, [LONG], cues, tmp_path)
    pairs = pairs_of([LONG, *(replace(each, number=each.number + 1) for each in DIALOGUES)])
    together = write("gen", settings, tmp_path, cues, pairs, temperature=1)
    alone = write("gen", settings, tmp_path, cues, pairs[3::6], temperature=1)
    assert alone.items() <= together.items()

    def letters(**limits):
        return write("gen", replace(settings, **limits), tmp_path, cues, pairs[:1])["1/1"]

    assert letters(min_tokens=0) == letters(min_tokens=9, max_tokens=1) == "b" != letters()


def test_a_killed_run_resumes_to_the_same_weights(tiny_gpt2, cues, tmp_path, monkeypatch):
    settings = replace(PAPER, base=tiny_gpt2, epochs=1, checkpoint_steps=2, learning_rate=1e-2)
    arguments = ("edge", settings, DIALOGUES, DIALOGUES, cues)
    training.train_system(*arguments, tmp_path / "whole")
    save = Checkpoint.save

    def save_and_stop(checkpoint, step):
        save(checkpoint, step)
        raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        training.train_system(*arguments, tmp_path / "parts")
    training.train_system(*arguments, tmp_path / "parts")
    whole, parts = (Adapter.load(tmp_path / name).frames for name in ("whole", "parts"))
    torch.testing.assert_close(parts, whole)
