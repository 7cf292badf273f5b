import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from cardclub.settings import accounts


def read(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(accounts.__file__)


def test_an_operator_can_close_sign_up_and_raise_the_limits(monkeypatch):
    found = read(
        monkeypatch,
        CARDCLUB_SIGNUP=" Invitation ",
        CARDCLUB_SIGNUPS_PER_HOUR="500",
        CARDCLUB_SIGNINS_PER_MINUTE="200",
    )
    limits = found["ACCOUNT_RATE_LIMITS"]
    assert (found["SIGNUP"], limits["signup"], limits["login"]) == (
        "invitation",
        "500/h/ip",
        "200/m/ip",
    )


@pytest.mark.parametrize(
    ("name", "value"), [("CARDCLUB_SIGNUP", "closed"), ("CARDCLUB_SIGNUPS_PER_HOUR", "0")]
)
def test_a_value_that_cannot_be_meant_is_refused_by_name(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        read(monkeypatch, **{name: value})
