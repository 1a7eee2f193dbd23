import pytest

from scambait.dialogue.library import load_library
from tests.desk import scam

BODY = "Yes: who gets the delivery fee? # I must know"
FILES = {
    "plain": "# Mine.\nname: mine  # short\nexemplars:\n  - Why?  # best\n  # - Off?\n",
    "unindented, keys after": "name: mine\nexemplars:\n- Why?\n\n# Rare.\nweight: 2",
    "saved on Windows": "\ufeffname: mine\r\n# Mine.\r\nexemplars:\r\n    - Why?\r\n",
    "in brackets": "name: mine  # Mine.\nexemplars: [Why?]\n",
}


def library_with(desk, text):
    (desk.folder / "intents").mkdir()
    path = desk.folder / "intents" / "mine.yaml"
    path.write_bytes(text.encode())
    desk.settings["intents_dir"] = "intents"
    desk.receive(scam())
    return path


@pytest.mark.parametrize("typed", FILES.values(), ids=FILES)
def test_a_draft_joins_its_file_and_the_comments_stay(desk, at_desk, typed):
    path = library_with(desk, typed)
    at_desk("drafts", "edit", 1, "--body", BODY)
    assert at_desk("intents", "promote", 1).status == 0
    old, new = load_library(path.parent)["mine"].exemplars
    assert (old.text, new.text) == ("Why?", BODY) and "delivery fee" in new.answers
    written = path.read_bytes().decode()
    assert all(line in written for line in typed.splitlines(keepends=True) if "[" not in line)


def test_promoting_twice_changes_nothing(desk, at_desk):
    path = library_with(desk, FILES["plain"])
    at_desk("intents", "promote", 1)
    before = path.read_bytes()
    result = at_desk("intents", "promote", 1)
    assert result.status == 1 and "already" in result.err and path.read_bytes() == before


def test_the_packaged_library_is_never_changed(desk, at_desk):
    desk.receive(scam())
    result = at_desk("intents", "promote", 1)
    assert result.status == 1 and "intents_dir" in result.err
