import pytest
from safetensors.torch import load_file, save_file

from scambait.dialogue import readers
from scambait.dialogue.brief import ModelSettings
from scambait.dialogue.critic import SHIPPED_CRITIC
from scambait.dialogue.topic_finder import SHIPPED_FINDER
from scambait.edge.errors import ModelError


def test_a_missing_encoder_stops_drafting_only_if_the_config_names_it(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(readers, "DEFAULT_TOPIC_ENCODER", str(tmp_path))
    assert readers.load_readers(ModelSettings()) == (None, None)
    assert "set topic_encoder" in caplog.text
    with pytest.raises(ModelError, match="cannot load the model"):
        readers.load_readers(ModelSettings(topic_encoder=str(tmp_path)))


def test_a_finder_on_another_encoder_goes_without_the_shipped_critic(
    reader, tmp_path, monkeypatch, caplog
):
    other, weights = tmp_path / "critic", load_file(SHIPPED_CRITIC)
    save_file(weights | {"probe": -weights["probe"]}, other)
    monkeypatch.setattr(readers, "WordReader", lambda name: reader)
    monkeypatch.setattr(readers, "SHIPPED_CRITIC", other)
    finder, critic = readers.load_readers(ModelSettings(topics=SHIPPED_FINDER))
    assert finder and critic is None and "scambait train critic" in caplog.text
    with pytest.raises(ModelError, match="for another topic_encoder"):
        readers.load_readers(ModelSettings(topics=SHIPPED_FINDER, critic=other))
