import pytest

from scambait.edge.frames.evaluation import evaluate_tagger
from scambait.edge.frames.framenet import read_framenet


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("I want to drink milk.", ["i", "Desiring", "Ingestion", "Food"]),
        ("No, why is your arm", ["no", "why", "your", "Body_parts"]),
        ("", []),
    ],
)
def test_frames_and_added_tokens_come_in_order(writer, text, frames):
    assert writer.tagger.frames(text) == frames


def test_context_chooses_among_a_words_frames(writer):
    assert "Departing" in writer.tagger.frames("The train left the station at noon.")
    assert "Departing" not in writer.tagger.frames("Turn left at the church.")


def test_no_held_out_sentence_is_trained_on_and_the_tagger_does_well_on_dev(writer, shared_data):
    framenet = read_framenet(shared_data / "framenet")
    taught = {sentence.text for sentence in framenet.documents["train"] + framenet.examples}
    assert taught.isdisjoint(s.text for split in ("dev", "test") for s in framenet.documents[split])
    figures = evaluate_tagger(writer.tagger, framenet.documents["dev"][:100])
    assert figures["target_f1"] > 73.3 and figures["frame_accuracy"] > 86.6
