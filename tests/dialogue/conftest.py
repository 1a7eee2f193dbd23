import pytest

from scambait.dialogue.word_reader import WordReader


@pytest.fixture(scope="package")
def reader():
    return WordReader()
