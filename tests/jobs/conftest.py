import pytest

from tests.desk import SCAMMER, scam


@pytest.fixture
def contacted(desk):
    """Auto mode, after our first reply."""
    desk.settings["mode"] = "auto"
    desk.settings["limits"] = {"per_address_per_day": 100}
    desk.receive(scam())
    desk.send()
    assert desk.sink.recipients == [SCAMMER]
    return desk


@pytest.fixture
def talking(contacted):
    """After their answer and our second reply."""
    contacted.answer("The card is with our courier. Are you ready?")
    contacted.send()
    assert contacted.states == ["sent", "sent"]
    return contacted
