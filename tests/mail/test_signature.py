import pytest

from scambait.mail.message import Mail
from scambait.mail.signature import signed_name


@pytest.mark.parametrize(
    ("ending", "sender_name", "expected"),
    [
        ("Regards,\nFemi Daramola", "Femi Daramola", "Femi Daramola"),
        ("YOURS FAITHFULLY\nMRS.ROSE ADJOA", "", "Mrs Rose Adjoa"),
        ("Thanks, Barr. Tom O'Neil Esq.\nTel: 555", "", "Barr Tom O'Neil"),
        ("Dr McLean\nDirector of Operations", "Ian McLean", "Dr McLean"),
        ("Regards,\nFemi Daramola", "Payment Office", None),
        ("Regards,\nCustomer Service", "Customer Service", None),
        ("Thanks\nWestern Union", "Western Union", None),
        ("Regards,\nMr Click evil.example/pay", "", None),
        ("Send it today.", "Femi Daramola", None),
    ],
)
def test_a_name_counts_only_with_two_signs_of_being_one(ending, sender_name, expected):
    mail = Mail(text=f"Dear friend,\n\nThe fund is ready.\n\n{ending}", sender_name=sender_name)
    assert signed_name(mail) == expected


def test_the_name_that_greets_us_is_not_theirs():
    assert (
        signed_name(Mail(text="Mrs Margaret Hale\nPay today.", sender_name="Margaret Hale")) is None
    )
