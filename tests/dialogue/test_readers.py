import pytest
from safetensors.torch import load_file, save_file

from scambait.dialogue import readers
from scambait.dialogue.brief import ModelSettings
from scambait.dialogue.topic_finder import SHIPPED_FINDER
from scambait.edge.errors import ModelError


def test_a_missing_encoder_stops_drafting_only_if_the_config_names_it(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(readers, "DEFAULT_TOPIC_ENCODER", str(tmp_path))
    assert readers.load_readers(ModelSettings()) == readers.Readers()
    assert "set topic_encoder" in caplog.text
    with pytest.raises(ModelError, match="cannot load the model"):
        readers.load_readers(ModelSettings(topic_encoder=str(tmp_path)))


@pytest.mark.parametrize("key", ["critic", "moves"])
def test_a_finder_on_another_encoder_goes_without_the_other_shipped_weights(
    key, reader, tmp_path, monkeypatch, caplog
):
    shipped, probe = f"SHIPPED_{key.upper()}", "probe" if key == "critic" else "0.probe"
    other, weights = tmp_path / key, load_file(getattr(readers, shipped))
    save_file(weights | {probe: -weights[probe]}, other)
    monkeypatch.setattr(readers, "WordReader", lambda name: reader)
    monkeypatch.setattr(readers, shipped, other)
    loaded = readers.load_readers(ModelSettings(topics=SHIPPED_FINDER))
    assert loaded.topics and getattr(loaded, key) is None and f"scambait train {key}" in caplog.text
    with pytest.raises(ModelError, match="for another topic_encoder"):
        readers.load_readers(ModelSettings(topics=SHIPPED_FINDER, **{key: other}))
