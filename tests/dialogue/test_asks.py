import gzip
import hashlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.dialogue.asks import ASKS, find_asks

ASKED = {
    "payment": [
        "Kindly pay the clearance fee by Friday.",
        "The courier will COST\nYOU $120.",
        "Buy two Steam cards at any shop.",
    ],
    "personal_details": ["Send me your home address.", "Name: ... Age: ... Occupation: ..."],
    "identity_document": ["We need a scan of your passport.", "Attach any valid I.D."],
    "phone_contact": ["Call me tonight.", "Add me on WhatsApp.", "Give me your mobile number."],
    "third_party": ["I would like you to contact my lawyer.", "His email is clerk@example.com"],
    "gives_payment_details": [
        "Pay the fee here. Account number: 31926819",
        "Send the money to IBAN GB82 WEST 1234 5698 7654 32",
        "Send the money to IBAN: DE89370400440532013000",
        "Use Western Union. Receiver's name:\u200b Tom Example",
        "My bitcoin wallet is bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4",
        "My Cash App is $ExampleTag",
        "PayPal: clerk@example.com",
    ],
    "suspects_bot": [
        "Are you a robot?",
        "I think I am talking to a bot.",
        "Your replies look automated.",
        "Why do you keep sending me the same message?",
    ],
    "impatient": ["Stop wasting my time.", "I have not heard from you.", "Why the silence?"],
}
NOT_ASKED = {
    "payment": [
        "We will send you $4,500,000.00 this week.",
        "The bank is to pay the sum of $10.5 million.",
        "You do not have to pay any fee.",
        "I will pay the charges myself.",
    ],
    "personal_details": ["I will forward your details to the bank."],
    "identity_document": ["I attach a copy of my passport.", "Your email ID has won."],
    "phone_contact": [
        "Regards, Tom. WhatsApp: +1 202 555 0143",
        "Do not call me at work.",
        "Give your full name, and give your phone number.",
    ],
    "third_party": ["My lawyer will contact you.", "I will contact the bank."],
    "gives_payment_details": [
        "Pay the fee and send your account number.",
        "Pay the fee. Receiver's name: ...... Address: ......",
        "A man sent a change of account and paid the fee. Account number: 31926819",
        "The fee can go by bitcoin or PayPal.",
    ],
    "suspects_bot": ["The card works in any ATM machine.", "This is an automated notice."],
    "impatient": ["It will be paid without delay."],
}


def cases(table):
    return [(ask, text) for ask, texts in table.items() for text in texts]


@pytest.mark.parametrize(("ask", "text"), cases(ASKED))
def test_an_ask_is_recognised(ask, text):
    assert ask in find_asks(text)


@pytest.mark.parametrize(("ask", "text"), cases(NOT_ASKED))
def test_a_look_alike_is_not_an_ask(ask, text):
    assert ask not in find_asks(text)


def test_asks_come_in_the_published_order():
    text = " ".join(texts[0] for texts in reversed(ASKED.values()))
    assert find_asks(text) == list(ASKS) == list(ASKED)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from([text for _, text in cases(ASKED)])).map("".join))
def test_no_text_raises(text):
    assert set(find_asks(text)) <= set(ASKS)


def test_micro_f1_on_held_out_conversations(shared_data):
    with gzip.open(shared_data / "baiting" / "bots-2023.jsonl.gz") as lines:
        turns = {row["id"]: row["turns"] for row in map(json.loads, lines)}
    right = wrong = 0
    for row in map(json.loads, (shared_data / "baiting" / "asks.jsonl").read_text().splitlines()):
        if hashlib.sha256(row["conversation"].encode()).digest()[0] % 2:
            # The data set has no label for impatience.
            found = set(find_asks(turns[row["conversation"]][row["turn"]]["text"])) - {"impatient"}
            right += len(found & set(row["asks"]))
            wrong += len(found ^ set(row["asks"]))
    assert 2 * right / (2 * right + wrong) >= 0.80
