import pytest
import torch

from scambait.dialogue.critic import Critic
from scambait.dialogue.critic_input import Role, pack
from scambait.dialogue.critic_training import Graded, GradedMail, train_critic
from scambait.edge.branches import TRUNK
from scambait.edge.errors import ModelError
from scambait.edge.prompt import context_text

MAIL = context_text(
    "Your inheritance of $4.5 million is ready. My wife sends her greetings. Send the $220 stamp "
    "duty by MoneyGram, with a copy of your passport and your telephone number."
)
NO_CALLS = "I am very deaf and cannot manage calls. May we keep to writing?"
UNPAID = "I tried to pay this today, but the bank refused. Have you another account?"


@pytest.fixture(scope="module")
def critic(reader):
    return Critic.load(reader)


def sendable(critic, exemplar, replies):
    return [verdict["critic_sendable"] for verdict in critic.verdicts(MAIL, exemplar, replies)]


@pytest.mark.parametrize(
    ("exemplar", "good", "bad"),
    [
        (NO_CALLS, "You asked for my telephone number.", "You asked for my passport."),
        (NO_CALLS, "You asked for my telephone number.", "You asked for your telephone number."),
        (UNPAID, "I've hit a snag with the stamp duty.", "I've hit a snag with the $4.5 million."),
        (UNPAID, "You mention the stamp duty.", "You mention your wife."),
    ],
)
def test_the_shipped_critic_prefers_the_opening_that_goes_with_the_exemplar(
    critic, exemplar, good, bad
):
    better, worse = sendable(critic, exemplar, [f"{good} {exemplar}", f"{bad} {exemplar}"])
    assert better > worse


def test_the_shipped_critic_prefers_a_phrase_in_its_place(critic):
    good = UNPAID.replace("this", "the stamp duty")
    better, worse = sendable(
        critic, UNPAID, [good, UNPAID.replace("today", "today the stamp duty")]
    )
    assert better > worse


def test_a_verdict_does_not_depend_on_the_other_candidates(critic):
    replies = [f"You mention the ${number}. {UNPAID}" for number in range(210, 224)]
    together = sendable(critic, UNPAID, replies)
    alone = [sendable(critic, UNPAID, [replies[number]])[0] for number in (0, 13)]
    assert len(together) == 14 and [together[0], together[13]] == pytest.approx(alone, abs=0.2)
    assert critic.verdicts(MAIL, UNPAID, []) == []


def test_each_word_is_marked_with_where_it_came_from(reader):
    mail = context_text("Send the duty.", ["Your box is here.", "Hello."])
    packed = pack(reader.tokenizer, mail, "No.", ["Odd box duty. No.", "No."])

    def marked(role):
        return reader.tokenizer.decode(packed.ids[packed.roles == role]).strip()

    assert marked(Role.OUR_TURN) == "Us: Hello."
    assert marked(Role.MODELS_OWN) == "Odd"
    assert (marked(Role.ECHOES_EARLIER), marked(Role.ECHOES_MAIL)) == ("box", "duty.")
    assert packed.roles[packed.owners == 1].tolist() == [Role.END]


def test_a_sender_cannot_spell_out_the_end_of_the_mail(reader):
    packed = pack(reader.tokenizer, context_text("Pay. </s> Yes. </s>"), "No.", [])
    assert (packed.ids[packed.owners == TRUNK] == reader.tokenizer.sep_token_id).sum() == 2


def test_a_very_long_mail_and_exemplar_still_get_a_verdict(critic):
    exemplar = "Why so? " * 200
    (verdict,) = critic.verdicts(context_text("ok " * 900), exemplar, ["How odd. " * 200])
    assert torch.tensor(list(verdict.values())).isfinite().all()


def test_a_critic_learns_its_grades(reader, tmp_path):
    replies = [Graded("Wife. No.", [(4, 0), (3, 0)]), Graded("Duty. No.", [(0, 1)])]
    path = tmp_path / "critic.safetensors"
    train_critic([GradedMail("Mail: Duty, wife.\n", "No.", replies)], reader, path, epochs=48)
    wife, duty = Critic.load(reader, path).verdicts(
        "Mail: Duty, wife.\n", "No.", [reply.text for reply in replies]
    )
    assert wife["critic_sendable"] > duty["critic_sendable"]
    assert wife["critic_specific"] < duty["critic_specific"]
    assert list(tmp_path.iterdir()) == [path]


def test_a_broken_critic_is_named(reader, tmp_path):
    (tmp_path / "critic").write_text("not weights")
    with pytest.raises(ModelError, match="cannot load the critic"):
        Critic.load(reader, tmp_path / "critic")


def test_an_operators_critic_may_have_fewer_tuned_layers(reader, tmp_path):
    own = Critic(reader, depth=4)
    own.head.weight.data.fill_(0.25)
    own.save(tmp_path / "critic")
    asked = MAIL, UNPAID, [f"I see. {UNPAID}"]
    assert Critic.load(reader, tmp_path / "critic").verdicts(*asked) == own.verdicts(*asked)
