import pytest
from django.test import Client

from accounts import invitations
from accounts.links import password_link
from accounts.notices.kinds import TURN
from accounts.notices.unsubscribe import unsubscribe_url
from accounts.sign_in import keys
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db
ENDINGS = [".", ",", ")", ").", "!", "”", "\xa0»", "..."]


def landing(client, link):
    answer = client.get(link, follow=True)
    return answer.status_code, answer.request["PATH_INFO"], answer.request["QUERY_STRING"]


def test_every_kind_of_link_leads_to_the_same_page_with_punctuation_after_it(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"sign_in_key": "1000/m/ip"}
    host = member("Åsa")
    match_id = table(host, visibility="private")
    evening = {"name": "Friday", "kind": "evening", "game": "stress", "table_size": 2, "rounds": 2}
    made = signed_in(host).post("/api/v1/tournaments", evening, "application/json").json()
    for link in (
        "/",
        f"/matches/{match_id}/",
        f"/matches/{match_id}",
        f"/tables/{match_id}/qr.svg",
        f"/tournaments/{made['id']}/",
        "/members/Åsa/",
        "/members/Åsa",
        f"/accounts/invitation/{invitations.make_link(host).code}/",
        f"/accounts/code/{keys.code_of(keys.issue(host, keys.Source.DEVICE))}/",
        password_link(host),
        unsubscribe_url(host, TURN),
    ):
        link = link.removeprefix(settings.CLUB_URL)
        meant = landing(Client(), link)
        assert meant[0] == 200, link
        for ending in ENDINGS:
            assert landing(Client(), link + ending) == meant, link + ending


@pytest.mark.parametrize(
    ("copied", "meant"),
    [
        ("/members/Bo.", "/members/Bo./"),
        ("/members/Bo./", "/members/Bo./"),
        ("/members/Bo.).", "/members/Bo./"),
        ("/members/Bo./,", "/members/Bo./"),
        ("/members/Bo,", "/members/Bo/"),
        ("/members/Bo/).", "/members/Bo/"),
    ],
)
def test_a_name_keeps_its_own_dot(client, copied, meant):
    member("Bo"), member("Bo.")
    assert landing(client, copied) == (200, meant, "")


@pytest.mark.parametrize(
    ("copied", "meant"),
    [
        ("game=stress).", "game=stress"),
        ("member=Bo.", "member=Bo."),
        ("member=Bo.),", "member=Bo."),
        ("member=Bo%29", "member=Bo%29"),
    ],
)
def test_a_query_loses_only_the_sentence_s_punctuation(client, copied, meant):
    assert landing(client, f"/history/?{copied}") == (200, "/history/", meant)


def test_the_redirect_stays_in_the_club_and_a_wrong_link_is_still_not_found(client):
    assert client.get("/", PATH_INFO="//example.org/,")["Location"] == "/%2Fexample.org/"
    assert landing(client, "/members/Nobody.).")[0] == 404
    assert client.post("/rules/,").status_code == 404
