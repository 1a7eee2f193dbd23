import pytest

from scambait.jobs.letters import signed_letter
from scambait.store.tables import Draft


def last_letter(desk):
    desk.send()
    return desk.sink.messages[-1].get_content().replace("\r\n", "\n")


def test_a_first_contact_quotes_nothing(contacted):
    assert ">" not in last_letter(contacted)


def test_a_follow_up_quotes_the_mail_less_what_we_may_not_send(contacted):
    contacted.settings["protected_terms"] = ["Acme"]
    barred = ["Call +1 202 555 0143", "See https://pay.example/x", "You idiot", "I know Acme"]
    contacted.answer("\n".join(["The card is ready.", *barred, "", "Pay $95 today."]))
    attribution, *quote = last_letter(contacted).partition("Margaret Hale\n\n")[2].splitlines()
    assert attribution.startswith("On ") and attribution.endswith(" wrote:")
    assert quote == ["> The card is ready.", "> [...]", ">", "> Pay $95 today."]


def test_a_number_split_over_lines_drops_the_quote_and_not_the_reply(contacted):
    contacted.answer("Ring me on 2025\n550\n143 today.")
    assert ">" not in last_letter(contacted) and len(contacted.sink.received) == 2


def test_they_are_greeted_by_the_name_they_last_signed_and_the_phrases_vary(contacted):
    contacted.answer("It is ready.\n\nRegards,\nDR. FEMI DARAMOLA")
    letters = [last_letter(contacted)]
    for number in range(5):
        contacted.answer(f"Point {number} is simple.")
        letters.append(last_letter(contacted))
    lines = [letter.splitlines() for letter in letters]
    assert all(each[0].endswith(" Dr Femi Daramola,") for each in lines)
    assert len({each[0] for each in lines}) > 1 and len({each[4] for each in lines}) > 1


def test_the_reviewer_reads_the_letter_that_is_sent(contacted):
    contacted.answer()
    with contacted.store.read() as session:
        shown = signed_letter(contacted.runtime.config, session.get(Draft, 2))
    assert last_letter(contacted).startswith(shown)


def test_a_template_of_ones_own_is_kept_to(contacted):
    contacted.settings["personas"]["margaret"]["template"] = "{{ body }}\n-- {{ first_name }}"
    contacted.answer()
    assert last_letter(contacted).startswith(f"{contacted.drafts[-1].body}\n-- Margaret\n")


@pytest.mark.parametrize(
    ("facts", "offered"), [({"Town": "Rye"}, ["Is Rye far?", "Why?"]), ({}, ["Why?"])]
)
def test_exemplars_take_the_personas_facts_or_are_left_out(contacted, facts, offered):
    (contacted.folder / "intents").mkdir()
    (contacted.folder / "intents" / "mine.yaml").write_text(
        "name: mine\nexemplars:\n  - Is {{ town }} far?\n  - Why?\n"
    )
    contacted.settings["intents_dir"] = "intents"
    contacted.settings["personas"]["margaret"]["facts"] = facts
    contacted.answer()
    assert [exemplar.text for exemplar in contacted.writer.briefs[-1].exemplars] == offered
