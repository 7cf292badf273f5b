import pytest
from django.db import OperationalError
from django.urls import include, path


def broken(request):
    raise OperationalError("the server closed the connection")


urlpatterns = [path("page", broken), path("api/call", broken), path("", include("cardclub.urls"))]


def test_a_strange_host_is_told_the_clubs_address(client, settings):
    response = client.get("/accounts/login/", headers={"Host": "other.example"})
    assert response.status_code == 400
    assert settings.CLUB_URL in response.text


@pytest.mark.urls(__name__)
def test_a_database_outage_means_try_again(client):
    page, call = client.get("/page"), client.get("/api/call")
    assert (page.status_code, call.status_code) == (503, 503)
    assert "Try again" in page.text
    assert call.json()["code"] == "try_again"


def test_pages_carry_a_strict_content_security_policy(client, db):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "script-src 'self';" in policy + ";"
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert "*" not in policy
