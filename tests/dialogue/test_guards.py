import pytest

from scambait.dialogue.guards import Sources, failed_guards
from scambait.dialogue.library import load_library
from scambait.dialogue.variables import with_facts
from scambait.resources import packaged

SOURCES = Sources(
    mail="I am Barrister Cole of Lome. My late client left US$9.5M. Pay the fee of 150USD by "
    "Western Union. You will take 40% of the total sum for your kind assistance.",
    exemplar="Could you tell me more about this?",
    said=["Where exactly is your office, and when does it open?"],
    persona=["Margaret Hale", "Ludlow"],
    protected_terms=["Acme Ltd"],
)


@pytest.mark.parametrize(
    "reply",
    [
        "Could you tell me more about the $9,500,000 in Lome?",
        "Is the $150 fee part of the $9.5 million, and is 40% mine?",
        "I tried to send the $150, but Western Union in Ludlow refused it.",
        "What happens once I have paid the fee?",
        "I am sorry about your late client.",
    ],
)
def test_a_grounded_reply_passes(reply):
    assert failed_guards(reply, SOURCES) == []


@pytest.mark.parametrize(
    ("code", "reply"),
    [
        ("contact_data", "Write to me at m.hale@example.org."),
        ("contact_data", "Is it on example.co.uk?"),
        ("contact_data", "Try ｗｗｗ．example．com."),
        ("contact_data", "Ring (202) 555-0143."),
        ("contact_data", "Is it GB82 WEST 1234 5698 7654 32?"),
        ("contact_data", "Is the sort code 12-34-56?"),
        ("abuse", "You are a liar."),
        ("abuse", "I know where you live."),
        ("protected_term", "I work for ACME  ltd."),
        ("protected_term", "I work for Ac\u200bme-Ltd."),
        ("invented_number", "Is the fee $250?"),
        ("invented_number", "Is the fee £150?"),
        ("invented_number", "Is it really $9.5 billion?"),
        ("invented_number", "Is it really ten million?"),
        ("invented_name", "Is your office in Lagos?"),
        ("invented_name", "Is that you, Barrister Coles?"),
        ("invented_name", "Walmart refused it."),
        ("scammer_voice", "I am the attorney in this matter."),
        ("scammer_voice", "My late client left it to you."),
        ("false_claim", "I have just sent the fee."),
        ("false_claim", "Please find attached the form."),
        ("gives_away", "Could you tell me more about the scam?"),
        ("cut_off", "Could you tell me more about the"),
        ("looping", "Is the fee for the fee for the bank?"),
        ("garbled", "Is it for [name]?"),
        ("lifted", "Is it 40% of the total sum for your kind assistance?"),
        ("repeat", "Where exactly is your office, and when does it close?"),
    ],
)
def test_each_kind_of_fault_has_its_code(code, reply):
    assert code in failed_guards(reply, SOURCES)


def test_every_packaged_exemplar_can_stand_in_for_a_reply():
    facts = {"town": "Ludlow", "occupation": "school secretary", "age": "71"}
    for intent in load_library(packaged("intents")).values():
        for exemplar in with_facts(intent.exemplars, facts):
            assert failed_guards(exemplar.text, Sources(exemplar=exemplar.text)) == []


def test_a_variable_that_no_fact_filled_is_garbled():
    text = "Is {{ town }} far?"
    assert failed_guards(text, Sources(exemplar=text)) == ["garbled"]


def test_a_sum_between_two_articles_is_no_loop():
    reply = "I have hit a snag with the $1,000,000. The counter was shut."
    assert "looping" not in failed_guards(reply, Sources("Pay $1,000,000."))


@pytest.mark.parametrize(
    ("said", "invented"), [("$24.6 million", False), ("$24,600 million", True)]
)
def test_three_decimals_before_million_are_a_fraction(said, invented):
    failed = failed_guards(f"Is it really {said}?", Sources("He left US$24.600 million."))
    assert ("invented_number" in failed) == invented
