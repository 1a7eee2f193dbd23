import pytest
import torch

from scambait.research.multiwoz.gru import Gru
from scambait.research.multiwoz.model import Examples, Hred, Shape, replies
from scambait.research.multiwoz.training import Trainer
from scambait.research.multiwoz.vocabulary import Vocabulary
from tests.research.multiwoz.invented import turn

TURNS = [
    turn("A", "thai food please", "try blue ladle"),
    turn("B", "a train", "which day ?"),
    turn("C", "yes", "booked", previous="book it ?"),
    turn("D", "yes", "what else ?", previous="more ?"),
]
WORDS = Vocabulary(f"{t.previous} {t.user} {t.reply}" for t in TURNS)
REPLIES = [t.reply for t in TURNS]
EXAMPLES = Examples.of(TURNS, [""] * 4, WORDS)


def tiny(with_exemplar=True):
    torch.manual_seed(0)
    return Hred(len(WORDS.words), Shape(24, 24, 32), with_exemplar)


def test_a_step_is_that_of_torchs_own_gru():
    gru, inputs, state = Gru(3, 5), torch.randn(2, 3), torch.randn(2, 5)
    assert torch.allclose(gru.step(gru.gates(inputs), state), gru(inputs, state), atol=1e-6)


def test_a_turn_is_scored_the_same_whatever_shares_its_batch():
    model = tiny().eval()
    alone = sum(model.loss(EXAMPLES[row]) for row in torch.arange(4).split(1))
    assert torch.allclose(model.loss(EXAMPLES), alone)


@pytest.mark.parametrize(
    ("with_exemplar", "examples"),
    [
        (False, EXAMPLES),
        (True, Examples.of([turn("A", reply=reply) for reply in REPLIES], REPLIES, WORDS)),
    ],
    ids=["hred from the context", "exemplar-hred from the exemplar"],
)
def test_a_tiny_model_overfits_a_few_dialogues(tmp_path, with_exemplar, examples):
    model = tiny(with_exemplar)
    Trainer(model, tmp_path / "model.pt").train(examples, 80)
    assert replies(model, examples, WORDS) == REPLIES


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr("scambait.research.multiwoz.training._SAVE_EVERY", 2)
    whole, broken = tiny(), tiny()
    Trainer(whole, tmp_path / "whole.pt").train(EXAMPLES, 5)

    trainer, loss = Trainer(broken, tmp_path / "broken.pt"), broken.loss
    broken.loss = lambda batch: loss(batch) if trainer.updates < 4 else 1 / 0
    with pytest.raises(ZeroDivisionError):
        trainer.train(EXAMPLES, 5)
    resumed = Trainer(tiny(), tmp_path / "broken.pt")
    assert resumed.updates == 2
    resumed.train(EXAMPLES, 5)
    assert all(map(torch.equal, whole.parameters(), resumed.model.parameters()))
