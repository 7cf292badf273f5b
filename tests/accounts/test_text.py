"""Lines that members choose: each must show, keep its direction, and stay as typed in a mail."""

from email import message_from_bytes, policy

import pytest
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address

from accounts.addresses import validate_address
from accounts.club import club_settings
from accounts.notices.letters import ClubMail
from tests.support.tables import member, signed_in

pytestmark = pytest.mark.django_db
EVENING = {"kind": "evening", "game": "stress", "table_size": 2, "rounds": 2}
BLANK = ["\u200b", "\u202e", "\u3164", "\u2800", "\ufe0f", "\u200d \u200e", "\U000e0041", "\x7f"]
KEPT = {
    "Fri\u202eday\u200b\t cards\u2066": "Friday cards",
    "👨\u200d👩\u200d👧 ❤\ufe0f": "👨\u200d👩\u200d👧 ❤\ufe0f",
    "\U0001fae9": "\U0001fae9",
    "A\u030asas kväll": "Åsas kväll",
    "ערב קלפים": "ערב קלפים",
    "=?utf-8?q?Hi?=": "=?utf-8?q?Hi?=",
}


def by_api(path, key, **more):
    def choose(client, text):
        answer = client.post(f"/api/v1/{path}", {key: text, **more}, "application/json")
        if answer.status_code == 400:
            return None
        return answer.json().get("chat", [answer.json()])[-1][key]

    return choose


def token_label(client, text):
    tokens = client.post("/settings/tokens/", {"label": text}).wsgi_request.user.api_tokens
    return tokens.values_list("label", flat=True).order_by("pk").last()


def club_name(client, text):
    form = {"club-name": text, "club-time_zone": "UTC", "club-signup": "open"}
    return (
        club_settings().name if client.post("/admin/settings/", form).status_code == 302 else None
    )


LINES = {
    "tournament": by_api("tournaments", "name", **EVENING),
    "house rules": by_api("me/house-rules", "name", game="stress", options={}),
    "chat": by_api("chat", "text"),
    "token": token_label,
    "club": club_name,
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_that_would_not_show_is_refused(line):
    client = signed_in(member("Åsa", is_staff=True))
    assert [text for text in BLANK if LINES[line](client, text) is not None] == []


@pytest.mark.parametrize("line", LINES)
def test_a_line_keeps_all_that_shows(line):
    for number, (text, kept) in enumerate(KEPT.items()):
        assert LINES[line](signed_in(member(f"Bo {number}", is_staff=True)), text) == kept


@pytest.mark.parametrize(
    "text",
    [
        "=?utf-8?q?Your_bank?=",
        "Åsa =?utf-8?b?QmFuaw==?=",
        "=?utf-8?q?a=0D=0ABcc:_b?=",
        "=?utf-8?q?Long?= " * 9 + "end",
        'Cards, "Inc." <a@b>',
    ],
)
def test_a_mail_program_shows_the_subject_and_the_sender_as_typed(set_club, settings, text):
    settings.MAIL_FROM_IS_GIVEN = False
    set_club(name=text[:40])
    mail = ClubMail(f"{text}\u202e\n", "Hej", to=["bo@example.org"])
    read = message_from_bytes(mail.message().as_bytes(), policy=policy.default)
    assert read["Subject"] == text
    assert [sender.display_name for sender in read["From"].addresses] == [text[:40]]
    assert "@" in sanitize_address(mail.from_email, "utf-8")


def test_an_address_that_mail_software_would_decode_is_refused():
    with pytest.raises(ValidationError):
        validate_address("=?utf-8?q?other?=@example.org")
