import base58
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.intel.indicators import INDICATOR_TYPES, Indicator, find_indicators

# The examples of BIP 173, BIP 350 and EIP-55, and addresses made from a count.
SEGWIT = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4"
TAPROOT = "bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0"
ETHER = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
LEGACY = base58.b58encode_check(b"\x00" + bytes(range(1, 21))).decode()
TRON = base58.b58encode_check(b"\x41" + bytes(range(1, 21))).decode()

FOUND = [
    ("Write to (Clerk@Example.COM).", "email", "clerk@example.com"),
    ("Mail.....clerk@example.comThank you", "email", "clerk@example.com"),
    ("write to agent@example.comyou will hear", "email", "agent@example.com"),
    ("agent@example.com.In the meantime", "email", "agent@example.com"),
    ("OR EMAIL.agent@example.com", "email", "agent@example.com"),
    ("Text (202) 555-0143 now", "phone", "+12025550143"),
    ("Ring 00 1 202 555 0143", "phone", "+12025550143"),
    ("Regards\n44-20-7946-0958", "phone", "+442079460958"),
    ("+44 7700 900123", "phone", "+447700900123"),
    ("Tel: +229 00 00 00 01", "phone", "+22900000001"),
    ("\u202a+1 (202) 555\u20110143\u202c", "phone", "+12025550143"),
    ("Ring 001 202 555 0143.", "phone", "+12025550143"),
    ("Tel: 1-202-555-0143", "phone", "+12025550143"),
    ("+1 202 555 0143 2024", "phone", "+12025550143"),
    ("(see HTTPS://Example.com/Kiss?id=1).", "url", "https://example.com/Kiss?id=1"),
    ("Visit www.example.org/, please", "url", "http://www.example.org"),
    ("http://bank.example@example.net/in", "url", "http://example.net/in"),
    ("iban gb82 west 1234 5698 7654 32 and then", "iban", "GB82WEST12345698765432"),
    ("Account: DE89 3704 0044 0532 0130 00", "iban", "DE89370400440532013000"),
    ("A/C No.: 3192-6819\n1. Go to the bank", "bank_account", "31926819"),
    ("Swift code: EXAM GB2LXXX", "bic", "EXAMGB2L"),
    (f"({LEGACY})", "btc", LEGACY),
    (SEGWIT.upper(), "btc", SEGWIT),
    (TAPROOT, "btc", TAPROOT),
    (ETHER, "eth", ETHER),
    (ETHER.lower(), "eth", ETHER),
    (TRON, "tron", TRON),
    ("My Cash App is $ExampleTag.", "payment_handle", "cashapp:$exampletag"),
    ("Venmo: @example-name", "payment_handle", "venmo:example-name"),
    ("Zelle 202-555-0143", "payment_handle", "zelle:+12025550143"),
]


@pytest.mark.parametrize(("text", "kind", "value"), FOUND)
def test_an_indicator_is_found_and_normalised(text, kind, value):
    assert find_indicators(text) == [Indicator(kind, value)]


@pytest.mark.parametrize(
    "text",
    [
        "photo@2x.png",
        "josé.clerk@example.com",
        "US$12,025,550,143 on 12-02-2024",
        "Tel: 202 555 0143",
        "the sum of 44 207 946 0000",
        "Lucky numbers: 44-20-79-46-09-58",
        "Account number 31-926-819/ab",
        "Ref: 0012025550143",
        "http://[broken http://example.com:port",
        "GB83 WEST 1234 5698 7654 32",
        "Account number: 3192XXXX",
        "Account number: 3192 6819 xxxx",
        "an account 25,000,000 strong",
        "I AWAIT YOUR SWIFT RESPONSE",
        "SWIFT CODE:\nBUSINESS ADDRESS:",
        "Cash App me $50",
        LEGACY[:-1] + "2",
        SEGWIT[:-1] + "5",
        ETHER[:-1] + "D",
        TRON[:-1] + "2",
    ],
)
def test_look_alikes_and_bad_checksums_are_left_out(text):
    assert find_indicators(text) == []


def test_a_paypal_address_is_also_a_handle():
    assert find_indicators("PayPal: clerk@example.com") == [
        Indicator("email", "clerk@example.com"),
        Indicator("payment_handle", "paypal:clerk@example.com"),
    ]


def test_every_type_is_found_once_among_the_others():
    found = find_indicators("\n".join(text for text, _, _ in FOUND * 2))
    assert found == list(dict.fromkeys(Indicator(kind, value) for _, kind, value in FOUND))
    assert {indicator.type for indicator in found} == set(INDICATOR_TYPES)


PIECES = ["http://", "www.", "@", "+", "swift: ", "account ", "bc1", *(row[0] for row in FOUND)]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from(PIECES)).map("".join))
def test_no_text_raises(text):
    found = find_indicators(text)
    assert len(found) == len(set(found))
