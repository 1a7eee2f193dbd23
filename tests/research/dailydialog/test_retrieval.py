from scambait.research.dailydialog.corpus import Dialogue, pairs_of
from scambait.research.dailydialog.polyencoder import PolyEncoder
from scambait.research.dailydialog.retrieval import Retriever, exemplar_sets
from scambait.research.dailydialog.retriever_training import WEIGHTS, train_retriever
from tests.research.dailydialog.conftest import DIALOGUES


def test_the_poly_encoder_overfits_a_few_dialogues_and_ranks_any_texts(cues, tmp_path):
    exchanges = [
        Dialogue(n, (pair.context[-1], pair.reply)) for n, pair in enumerate(pairs_of(DIALOGUES))
    ]
    encoder, pairs = cues.tagger.encoder, pairs_of(exchanges)
    train_retriever(encoder, exchanges, exchanges, tmp_path, epochs=40)
    retriever = Retriever(tmp_path, "test")
    ranked = retriever.ranked(pairs)
    assert retriever.hits == 1
    assert [best[0] for best in ranked] == [pair.reply for pair in pairs]
    assert pairs[0].reply not in ranked[1]
    offered = ["My brother took it to work.", "", "Yes, I want some food."]
    scores = PolyEncoder.load(encoder, tmp_path / WEIGHTS).score(["Are you hungry?"], offered)
    assert max(scores) == scores[2]


def test_a_set_passes_over_replies_that_share_half_their_frames_with_an_earlier_one():
    tagged = []

    def tag(texts):
        tagged.extend(texts)
        return [list(text) for text in texts]

    ranked = [["abc", "abd", "ade", "de", "fg", "unread"], ["a", "aa"]]
    assert exemplar_sets(ranked, 3, tag) == [["abc", "ade", "fg"], ["a"]]
    assert "unread" not in tagged
    assert exemplar_sets(ranked, 1, tag) == [["abc"], ["a"]]
