import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from scambait.cli.evaluating import app
from scambait.datasets.asks import labelled_asks
from scambait.dialogue.asks import ASKS, find_asks
from scambait.dialogue.asks_evaluation import LabelledMail, LabelledSet, ask_figures
from scambait.edge.errors import DataError

ASKED = {
    "payment": [
        "Kindly pay the clearance fee by Friday.",
        "The courier will COST\nYOU $120.",
        "Buy two Steam cards at any shop.",
        "Kindly send the balance today.",
        "Forward the transfer slip to me.",
        "The fèes are $170.",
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
        "Mobile money: +44 7700 900321",
        "Use MoneyGram. Name: Tom Example, City: Lome",
        "You stand as next of kin. Pay into account no 31926819",
    ],
    "suspects_bot": [
        "Are you a robot?",
        "I think I am talking to a bot.",
        "Your replies look automated.",
        "Why do you keep sending me the same message?",
        "r u human",
        "Is this ChatGPT?",
    ],
    "impatient": [
        "Stop wasting my time.",
        "I have not heard from you.",
        "Why the silence?",
        "I have told you several times.",
        "Answer today or we will cancel it.",
    ],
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
        "Your account number 31926819 has been credited.",
        "Reference 1f3870be274f6c49b3e31a0c6728957f0",
        "Make the payment, I beg you in the name of God.",
    ],
    "suspects_bot": [
        "The card works in any ATM machine.",
        "This is an automated notice.",
        "Our AI trades for you day and night.",
        "J'ai besoin de vous.",
        "I am tired, and I will not go on with you repeating myself.",
    ],
    "impatient": ["It will be paid without delay.", "I am still waiting for the bank to open."],
}


def cases(table):
    return [(ask, text) for ask, texts in table.items() for text in texts]


@pytest.mark.parametrize(("ask", "text"), cases(ASKED))
def test_an_ask_is_recognised(ask, text):
    assert ask in find_asks(text)


@pytest.mark.parametrize(("ask", "text"), cases(NOT_ASKED))
def test_a_look_alike_is_not_an_ask(ask, text):
    assert ask not in find_asks(text)


@pytest.mark.parametrize(
    "details",
    [
        "FR14 2004 1010 0505 0001 3M02 606",
        "iban:be68539007547034",
        "A/C No. 31926819",
        "*Account Number:* 3192 6819",
        "1BitcoinEaterAddressDontSendf59kuE",
        "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4",
        "0x52908400098527886E0F7030069857D2E4169EE7",
        "TExamp1eExamp1eExamp1eExamp1eExamp",
    ],
)
def test_bare_details_are_payment_details(details):
    assert find_asks(details) == ["gives_payment_details"]


def test_asks_come_in_the_published_order():
    text = " ".join(texts[0] for texts in reversed(ASKED.values()))
    assert find_asks(text) == list(ASKS) == list(ASKED)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from([text for _, text in cases(ASKED)])).map("".join))
def test_no_text_raises(text):
    assert set(find_asks(text)) <= set(ASKS)


def test_figures_count_only_the_asks_that_were_labelled():
    mails = [
        LabelledMail("Pay the fee. Stop wasting my time.", ["payment"]),
        LabelledMail("Pay the fee.", []),
        LabelledMail("Good day.", ["phone_contact"]),
    ]
    rows = ask_figures([LabelledSet("few", mails, ["payment", "phone_contact"])])
    assert [(row["ask"], row["precision"], row["recall"], row["f1"]) for row in rows] == [
        ("payment", 0.5, 1.0, 0.667),
        ("phone_contact", None, 0.0, 0.0),
        ("micro", 0.5, 0.5, 0.5),
    ]


def test_a_label_that_is_no_ask_is_refused_with_its_line(tmp_path):
    (tmp_path / "baiting").mkdir()
    (tmp_path / "baiting" / "asks.jsonl").write_text('{"text": "Hello", "asks": ["money"]}')
    with pytest.raises(DataError, match=r"line 1: .*money is not an ask"):
        labelled_asks(tmp_path, "test")


def test_eval_asks_meets_the_target_on_held_out_conversations(shared_data):
    result = CliRunner().invoke(app, ["asks", "--data", str(shared_data), "--json"])
    rows = map(json.loads, result.stdout.splitlines())
    micro = {row["set"]: row["f1"] for row in rows if row["ask"] == "micro"}
    assert list(micro) == ["shared", "real", "invented"]
    assert micro["shared"] >= 0.80
