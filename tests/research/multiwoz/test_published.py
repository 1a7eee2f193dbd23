import shutil

import pytest

from scambait.edge.errors import DataError
from scambait.research.multiwoz.corpus import Goal, Turn
from scambait.research.multiwoz.published import read_corpus
from scambait.research.multiwoz.words import delexicalised
from tests.research.multiwoz.invented import write_zip


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Call 01632 960001.", "call restaurant-phone ."),
        ("Call 07700900123", "call taxi-phone"),
        ("Reference:ABCDEFGH.", "reference : hotel-reference ."),
        ("It is X4K9PQ2Z", "it is taxi-reference"),
        ("TR1234 isn't late", "train-trainid is n't late"),
        ("It's 23.60 at 09:15, ZZ11AA, 10people", "it 's 23.60 at 09:15 , zz11aa , 10people"),
    ],
)
def test_only_phones_references_and_train_ids_are_delexicalised(text, tokens):
    assert delexicalised(text, {"01632960001": "restaurant", "abcdefgh": "hotel"}, "taxi") == tokens


def test_the_zip_and_the_unzipped_folder_give_the_same_turns(tmp_path):
    corpus = read_corpus(write_zip(tmp_path / "zipped"))
    shutil.unpack_archive(tmp_path / "zipped/MultiWOZ_2.0.zip", tmp_path / "plain")
    assert corpus == read_corpus(tmp_path / "plain") == read_corpus(tmp_path / "plain/MULTIWOZ2 2")
    assert [len(corpus.train), len(corpus.validation), len(corpus.test)] == [12, 4, 4]
    assert corpus.goals["D9.json"] == {"restaurant": Goal({"food": "italian"}, ["phone"])}
    assert corpus.test[-1] == Turn(
        "D9.json",
        3,
        previous="try red oven , on restaurant-phone .",
        user="book it , please .",
        reply="your reference is restaurant-reference .",
    )


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"data": None}, "no data.json"),
        ({"data": "{"}, "not MultiWOZ 2.0"),
        ({"data": "[]"}, "not MultiWOZ 2.0"),
        ({"hotel_db": None}, "hotel_db.json is missing"),
        ({"testListFile": "X.json"}, "lacks the listed dialogue X.json"),
        ({"testListFile": ""}, "needs dialogues"),
    ],
)
def test_bad_data_is_named(tmp_path, files, error):
    with pytest.raises(DataError, match=error):
        read_corpus(write_zip(tmp_path, **files))
