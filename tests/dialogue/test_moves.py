import pytest
from safetensors.torch import load_file, save_file

from scambait.dialogue.move_finder import SHIPPED_MOVES, MoveFinder
from scambait.dialogue.move_training import CuedMail, train_move_finder
from scambait.edge.errors import ModelError


@pytest.fixture(scope="module")
def finder(reader):
    return MoveFinder.load(reader)


@pytest.mark.parametrize(
    ("mail", "move"),
    [
        ("WHY ARE YOU NOT REPLYING MY MAILS SINCE LAST WEEK", "silence"),
        ("pls did u contact the lawyer yet", "contacted"),
        ("You are a stupid old goat.", "insult"),
        ("Tell nobody of this, it must remain our secret.", "secret"),
    ],
)
def test_the_shipped_finder_names_the_move(finder, mail, move):
    assert finder.moves(mail)[0].name == move


@pytest.mark.parametrize("mail", ["I have contacted the lawyer.", "Yours faithfully", "", "?"])
def test_a_mail_without_a_move_has_no_likely_one(finder, mail):
    assert not [move for move in finder.moves(mail) if move.log_odds > 0]


def test_a_trained_finder_keeps_its_own_moves_and_where_they_show(reader, tmp_path):
    mail = "My goat sends greetings. " + "It rains here. " * 4 + "Feed the parrot."
    mails = [CuedMail(mail, {"pets": "the parrot"}), CuedMail("It rains.", {"rain": "misquoted"})]
    train_move_finder(mails, reader, epochs=[80]).save(tmp_path / "moves")
    (move,) = MoveFinder.load(reader, tmp_path / "moves").moves(mail)
    assert move.name == "pets" and "parrot" in move.words and "goat" not in move.words


def test_a_file_that_is_no_move_finder_is_refused(reader, tmp_path):
    save_file(load_file(SHIPPED_MOVES), tmp_path / "nameless")
    (tmp_path / "text").write_text("hello")
    for name in ("nameless", "text", "missing"):
        with pytest.raises(ModelError, match="cannot load the move finder"):
            MoveFinder.load(reader, tmp_path / name)
