from dataclasses import replace

import pytest

from scambait.research.multiwoz.retrieval import Retriever
from tests.research.multiwoz.invented import turn


def twins(dialogues):
    """Each turn's nearest neighbours are in its own dialogue."""
    return [turn(f"D{n}", f"word{n} topic{n % 5}", f"reply{n}") for n in range(dialogues)] * 12


@pytest.mark.parametrize("dialogues", [2, 40])
def test_a_turn_never_retrieves_from_its_own_dialogue_or_from_outside_training(dialogues):
    known = twins(dialogues)
    turns = [*known, turn("V1", "new words"), turn("V2", "new words")]
    neighbours = Retriever(turns, len(known)).neighbours()
    assert neighbours.shape == (len(turns), 10)
    for asking, rows in zip(turns, neighbours, strict=True):
        assert all(0 <= row < len(known) for row in rows)
        assert asking.dialogue not in {known[row].dialogue for row in rows}


def test_the_exemplar_follows_the_request_and_never_the_true_reply():
    known, asking = twins(5), turn("V", "word3 topic3", "reply3")

    def exemplar(asking):
        retriever = Retriever([*known, asking], len(known))
        return retriever.reranked(retriever.neighbours())[-1]

    assert known[exemplar(asking)].reply == "reply3"
    assert exemplar(replace(asking, reply="reply1 and more")) == exemplar(asking)
