import pytest

from scambait.triage.detector import Detector


@pytest.fixture(scope="session")
def detector():
    return Detector.load()
