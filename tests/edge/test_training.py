"""Training and decoding on tiny random models."""

import json
from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, GPT2Config, LlamaConfig

from scambait.edge.adapter import SHIPPED_ADAPTER, Adapter
from scambait.edge.candidate import Sampling
from scambait.edge.errors import ModelError
from scambait.edge.examples import Example, Reply
from scambait.edge.generator import Generator
from scambait.edge.optimising import Checkpoint
from scambait.edge.training import Recipe, train_edge

MAIL = "Pay the fee."
REPLIES = ["I want food.", "Where is your car?"]
EXAMPLES = [Example(MAIL, [Reply(text) for text in REPLIES])]
SHAPE = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
CONFIGS = {
    "llama": lambda size: LlamaConfig(vocab_size=size, intermediate_size=128, **SHAPE),
    "gpt2": lambda size: GPT2Config(vocab_size=size, **SHAPE),
}


@pytest.fixture(params=CONFIGS)
def tiny_base(request, writer, tmp_path):
    real = AutoTokenizer.from_pretrained(Adapter.load(SHIPPED_ADAPTER).base, local_files_only=True)
    tokenizer = real.train_new_from_iterator([MAIL, *(f" {text}" for text in REPLIES)], 320)
    torch.manual_seed(0)
    config = CONFIGS[request.param](len(tokenizer))
    config.initializer_range = 0.2
    AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path / "base")
    tokenizer.save_pretrained(tmp_path / "base")
    return str(tmp_path / "base")


def test_a_tiny_model_learns_to_tell_replies_apart_by_their_frames(tiny_base, writer, tmp_path):
    recipe = Recipe(tiny_base, epochs=160, learning_rate=5e-3, checkpoint_steps=1000)
    train_edge(EXAMPLES, [], writer.tagger, recipe, tmp_path / "out")
    generator = Generator(tmp_path / "out", precision="float32")
    prompts, frames_alone = generator.prompts, Sampling(3, temperature=0.1, guided=False)
    for text in REPLIES:
        control = prompts.control(None, writer.tagger.frames(text), guided=False)
        sampled = generator.sample(prompts.context(MAIL) + control, "", frames_alone, seed=0)
        assert [candidate.text for candidate in sampled.candidates] == [text] * 3


def test_a_second_round_adds_openings_and_topics_to_what_the_first_learnt(
    tiny_base, writer, tmp_path
):
    recipe = Recipe(tiny_base, epochs=100, learning_rate=5e-3, checkpoint_steps=1000)
    train_edge(EXAMPLES, [], writer.tagger, Recipe(tiny_base, epochs=4), tmp_path / "first")
    assert {"<opening>", "<topic>"}.isdisjoint(Adapter.load(tmp_path / "first").vocabulary)
    still = replace(recipe, epochs=1, learning_rate=0, start=tmp_path / "first")
    train_edge(EXAMPLES, [], writer.tagger, still, tmp_path / "same")
    torch.testing.assert_close(*(Adapter.load(tmp_path / name).lora for name in ("first", "same")))

    topics = dict(zip(("food", "your car"), REPLIES, strict=True))
    opened = [Example(MAIL, [], openings=[Reply(t, topic=n) for n, t in topics.items()])]
    train_edge(
        opened, [], writer.tagger, replace(recipe, start=tmp_path / "first"), tmp_path / "out"
    )
    generator = Generator(tmp_path / "out", precision="float32")
    prompt = generator.prompts.context(MAIL) + generator.prompts.control(None, [], guided=True)
    sampling = Sampling(
        4, openings=3, topics=[(name, "") for name in topics], opening_temperature=0.1
    )
    candidates = generator.sample(prompt, REPLIES[1], sampling, seed=0).candidates
    assert [each.text for each in candidates if each.is_opening] == [*REPLIES, REPLIES[0]]


def test_branches_score_as_they_would_alone(tiny_base, writer, tmp_path):
    train_edge(EXAMPLES, [], writer.tagger, Recipe(tiny_base), tmp_path / "out")
    generator = Generator(tmp_path / "out", precision="float32")
    prompt = generator.prompts.context(MAIL) + generator.prompts.control(None, [], guided=True)
    for candidate in generator.sample(prompt, REPLIES[1], Sampling(8), seed=0).candidates:
        alone = generator.model(inputs_embeds=generator.embed(prompt + candidate.tokens[:-1]))
        rows = alone.logits[0, len(prompt) - 1 :].log_softmax(1)
        expected = rows[range(len(rows)), candidate.tokens].tolist()
        # The end of a detour's tail takes the exemplar's scores.
        computed = 3 if candidate.detour else None
        assert candidate.unguided[:computed] == pytest.approx(expected[:computed], abs=1e-3)


def test_an_interrupted_run_resumes_to_the_same_weights(tiny_base, writer, tmp_path, monkeypatch):
    recipe = Recipe(tiny_base, epochs=8, checkpoint_steps=2)
    train_edge(EXAMPLES, [], writer.tagger, recipe, tmp_path / "whole")
    save = Checkpoint.save

    def save_and_stop(checkpoint, step):
        save(checkpoint, step)
        if step == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        train_edge(EXAMPLES, [], writer.tagger, recipe, tmp_path / "parts")
    train_edge(EXAMPLES, [], writer.tagger, recipe, tmp_path / "parts")
    whole, parts = (Adapter.load(tmp_path / name) for name in ("whole", "parts"))
    torch.testing.assert_close(parts.lora, whole.lora)


def test_the_shipped_adapter_refuses_another_base(tiny_base):
    with pytest.raises(ModelError, match="was trained on"):
        Generator(base=tiny_base)


def test_the_command_trains_on_a_users_own_rows(tiny_base, cli, tmp_path):
    row = {"context": MAIL, "replies": [{"text": REPLIES[0], "exemplar": "I want this."}]}
    (tmp_path / "rows").write_text(json.dumps(row))
    options = ("--base", tiny_base, "--examples", tmp_path / "rows", "--out", tmp_path / "out")
    result = cli("train", "edge", *options)
    assert result.status == 0 and "step 1 of 1" in result.err
    assert Adapter.load(tmp_path / "out").base == tiny_base
