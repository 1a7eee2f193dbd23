import pytest

from scambait.dialogue.topic_finder import KINDS, Phrase, TopicFinder
from scambait.dialogue.topic_training import LabelledMail, train_finder
from scambait.dialogue.topics import (
    NO_TOPIC,
    Topic,
    choose_topics,
    nearest_topics,
    opening_topics,
    standing_features,
    topic_features,
)
from scambait.edge.errors import ModelError
from scambait.edge.prompt import context_text

MAIL = context_text(
    "Your inheritance of $4.5 million is ready. Send the $220 stamp duty fee by MoneyGram, "
    "and a copy of your international passport."
)


def phrase(text, central=0.1, **kinds):
    return Phrase(text, dict.fromkeys(KINDS, 0.0) | kinds, central)


FORTUNE, FEE = phrase("$4.5 million", 0.8, offer=0.9), phrase("$220 stamp duty fee", fee=0.6)
PASSPORT = phrase("international passport", request=0.7)


@pytest.fixture
def finder(reader):
    return TopicFinder.load(reader)


@pytest.mark.parametrize(
    ("intent", "best"),
    [
        ("ask_payment_details", FEE),
        ("deflect", PASSPORT),
        ("show_interest", FORTUNE),
        ("an_operators_own", FORTUNE),
    ],
)
def test_the_topic_suits_the_intent(intent, best):
    assert choose_topics([PASSPORT, FORTUNE, FEE], intent)[0].phrase == best


def test_the_fortune_is_not_taken_for_a_fee_that_the_mail_lacks():
    topics = choose_topics([FORTUNE], "report_payment_problem")
    assert topics == [] and opening_topics(topics) == [NO_TOPIC]


def test_among_things_asked_for_the_exemplars_own_comes_first(writer):
    asked = [Topic(PASSPORT, 0.7), Topic(phrase("phone number", request=0.6), 0.6)]
    for excuse, best in (("I never take calls.", asked[1]), ("My visa has expired.", asked[0])):
        assert nearest_topics(asked, excuse, writer.tagger.encoder)[0].phrase == best.phrase


def test_beside_a_doubtful_topic_some_openings_go_without():
    assert opening_topics([Topic(FEE, 0.1)]) == [(FEE.text, "fee"), NO_TOPIC]
    assert opening_topics([Topic(FEE, 0.6)]) == [(FEE.text, "fee")]


def test_the_features_tell_whether_the_topic_is_named_and_whose_it_is():
    def features(text):
        return topic_features(text, Topic(PASSPORT, 0.5), "deflect", "I cannot.", MAIL)

    assert features("You asked about my international passport.")["owner_turned"]
    assert features("You asked about your international passport.")["owner_echoed"]
    astray = features("You asked about the MoneyGram passport.")
    assert astray["misses_topic"] and astray["besides_topic"] and "topic_fit" not in astray


def test_the_features_tell_when_the_excuse_is_for_another_topic_or_only_we_named_it():
    asked, phone = Topic(PASSPORT, 0.7, 0.1), Topic(phrase("phone number", request=0.6), 0.6, 0.5)
    mail = f"Us: Here is my phone number.\n{MAIL}"
    far, near = (
        standing_features(t, [asked, phone], "deflect", "No calls.", mail) for t in (asked, phone)
    )
    assert (far["excuse_for_rival"], near["excuse_for_rival"]) == (pytest.approx(0.4), 0)
    assert (far["only_ours"], near["only_ours"]) == (0, 1)


@pytest.mark.parametrize(
    ("intent", "named"),
    [("ask_payment_details", "stamp duty|MoneyGram|$220"), ("deflect", "passport")],
)
def test_the_shipped_finder_finds_what_is_asked_for(finder, intent, named):
    best = choose_topics(finder.phrases(MAIL), intent)[0].phrase.text
    assert any(word in best for word in named.split("|"))


def test_the_shipped_finder_tells_a_trouble_from_an_offer(finder):
    mail = "I am in hospital with cancer of the lung. I wish to leave you my $8 million."
    kinds = {each.kind: each.text for each in reversed(finder.phrases(context_text(mail)))}
    assert "cancer" in kinds["trouble"] and "$8 million" in kinds["offer"]


@pytest.mark.parametrize("mail", ["", "?", "Hello, are you there?", "ok " * 400])
def test_a_mail_about_nothing_has_no_likely_topic(finder, mail):
    assert NO_TOPIC in opening_topics(choose_topics(finder.phrases(context_text(mail)), "stall"))


def test_a_finder_learns_its_labels_and_loads_only_on_its_own_encoder(
    reader, tmp_path, monkeypatch
):
    path = tmp_path / "topics.safetensors"
    labels = {"copy": "step", "Stamp Duty": "party"}
    train_finder([LabelledMail(MAIL, labels)], reader, epochs=[40, 60]).save(path)
    found = TopicFinder.load(reader, path).phrases(MAIL)[:2]
    found.sort(key=lambda each: -each.central)
    assert [(each.text, each.kind) for each in found] == [
        ("copy", "step"),
        ("stamp duty", "party"),
    ]
    read = reader.read
    monkeypatch.setattr(reader, "read", lambda text: read(text).flip(1))
    with pytest.raises(ModelError, match="for another topic_encoder"):
        TopicFinder.load(reader, path)


def test_a_broken_finder_is_named(reader, tmp_path):
    (tmp_path / "topics").write_text("not weights")
    with pytest.raises(ModelError, match="cannot load the topic finder"):
        TopicFinder.load(reader, tmp_path / "topics")
