from scambait.dialogue.edits import edit_features
from scambait.dialogue.features import Evidence
from scambait.dialogue.ranker_training import Judged, train_ranker
from scambait.dialogue.ranking import Ranker


def test_the_ranker_learns_to_put_sendable_and_specific_first(tmp_path):
    kinds = {"good": (1, 1), "generic": (1, 0), "nonsense": (0, 1)}
    features = {name: {"sense": a, "detail": b} for name, (a, b) in kinds.items()}
    judged = [
        Judged(features=features[name], intent=True, sendable=a, specific=b)
        for name, (a, b) in kinds.items()
    ]
    train_ranker(judged * 200).save(tmp_path / "ranker.json")
    ranker = Ranker.load(tmp_path / "ranker.json")
    ranked = ranker.rank([Evidence(name, features[name]) for name in reversed(kinds)])
    assert [candidate.text for candidate in ranked] == list(kinds)
    assert ranker.confidence(ranked[0]) > 0.8 > 0.3 > ranker.confidence(ranked[-1])


def test_a_reply_that_begins_as_a_recent_one_did_loses_to_its_equal():
    ranker = Ranker({"intercept": 1.0}, {"intercept": 1.0})
    candidates = [Evidence("I see that it is $5.", {}), Evidence("So it is $5.", {})]
    assert ranker.rank(candidates, said=["I see that you are ill."]) == candidates[::-1]


def test_words_that_the_mail_backs_are_told_from_invented_ones():
    exemplar, mail = "Where is it?", "Your consignment box is here."
    backed = edit_features("Where is the consignment box?", exemplar, mail)
    invented = edit_features("Where is the piano?", exemplar, mail)
    assert (backed["particular"], backed["ungrounded"]) == (1, 0)
    assert invented["particular"] == 0 < invented["ungrounded"]
