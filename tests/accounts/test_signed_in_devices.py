import json

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client
from fido2 import webauthn
from fido2.cose import ES256
from fido2.utils import sha256, websafe_encode

from accounts.membership import delete_member
from accounts.models import PushDevice
from accounts.notices.devices import SESSION_KEY, add_device
from accounts.sign_in import keys
from accounts.sign_in.passkeys import passkeys_of
from accounts.sign_in.ways_in import can_sign_in_again
from tests.support.accounts import PASSWORD, sign_in, signed_in
from tests.support.downloads import text_of

pytestmark = pytest.mark.django_db

PAGE = "/settings/devices/"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
)


@pytest.fixture
def phone(asa):
    client = Client(headers={"User-Agent": IPHONE})
    sign_in(client)
    return client


def listed(client):
    return {name: device.pk for device, name in client.get(PAGE).context["devices"]}


def test_signing_a_device_out_ends_its_session_its_push_and_its_code(as_asa, asa, phone):
    session = phone.session
    session[SESSION_KEY] = add_device(asa, "https://push.example/1", "key", "auth").pk
    session.save()
    phone.post("/settings/devices/add/")
    as_asa.post(PAGE, {"sign_out": listed(as_asa)["Mobile Safari, iOS"]})
    assert (signed_in(phone), signed_in(as_asa)) == (None, asa)
    assert list(listed(as_asa)) == ["A browser"]
    assert not PushDevice.with_lapsed.exists()
    assert not keys.live_keys().exists()


def test_nobody_signs_out_anothers_device(client, asa, bo, phone):
    sign_in(client, "Bo")
    client.post(PAGE, {"sign_out": listed(phone)["Mobile Safari, iOS"]})
    client.post(PAGE, {"sign_out_others": ""})
    assert signed_in(phone) == asa


def test_all_the_others_can_be_signed_out_at_once(as_asa, asa, phone):
    as_asa.post(PAGE, {"sign_out_others": ""})
    assert (signed_in(phone), signed_in(as_asa)) == (None, asa)


def test_a_device_that_changes_the_password_stays_in_the_list(asa, phone):
    phone.post("/settings/password/", {"password": PASSWORD, "new_password": "a new secret"})
    assert asa.usersession_set.get().session_key == phone.session.session_key


def test_devices_are_in_the_download_and_go_with_the_account(asa, phone):
    text = text_of(phone.post("/settings/data/"))
    assert [device["browser"] for device in json.loads(text)["devices"]] == [IPHONE]
    assert phone.session.session_key not in text
    delete_member(asa)
    assert not asa.usersession_set.exists()


@pytest.mark.parametrize(
    ("host", "offered"),
    [("localhost:8000", True), ("127.0.0.1:8000", False), ("kitchen.local", False)],
)
def test_passkeys_are_offered_only_where_a_browser_allows_them(client, host, offered):
    assert ("Use a passkey" in client.get("/accounts/login/", HTTP_HOST=host).text) == offered


def test_a_passkey_is_added_only_after_the_password(as_asa):
    challenge = f"{PAGE}passkey/"
    assert as_asa.post(challenge, {"password": "x"}).json() == {
        "refusal": "That is not your password."
    }
    assert as_asa.post("/accounts/login/passkey/").status_code == 302
    assert "challenge" in as_asa.post(challenge, {"password": PASSWORD}).json()["publicKey"]


def new_passkey(challenge):
    """What a device answers when it makes one."""
    key = ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
    made = webauthn.AttestedCredentialData.create(bytes(16), b"id", key)
    flag = webauthn.AuthenticatorData.FLAG
    data = webauthn.AuthenticatorData.create(
        sha256(b"testserver"), flag.UP | flag.UV | flag.AT, 0, made
    )
    response = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create(
            "webauthn.create", challenge.json()["publicKey"]["challenge"], "https://testserver"
        ),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    answer = webauthn.RegistrationResponse(raw_id=b"id", response=response)
    return {"credential": json.dumps(dict(answer))}


def test_a_challenge_from_before_signing_in_adds_no_passkey(client, asa):
    early = client.post("/accounts/login/passkey/")
    client.post("/accounts/code/", {"code": keys.code_of(keys.issue(asa, keys.Source.DEVICE))})
    assert signed_in(client) == asa
    path = f"{PAGE}passkey/"
    client.post(path, new_passkey(early))
    assert not passkeys_of(asa).exists()
    client.post(path, new_passkey(client.post(path, {"password": PASSWORD})))
    assert passkeys_of(asa).exists()


@pytest.mark.parametrize(
    "answer",
    ["", "x", "[]", "7", '{"id": "a", "response": 1}', "[" * 3000, "9" * 5000, "NaN"],
    ids=lambda answer: answer[:20],
)
def test_a_mangled_passkey_is_refused_in_words(client, as_asa, answer):
    page = client.post("/accounts/login/passkey/", {"credential": answer}, follow=True)
    assert "did not accept that passkey" in page.text
    page = as_asa.post(f"{PAGE}passkey/", {"credential": answer}, follow=True)
    assert "could not be added" in page.text


@pytest.mark.parametrize("part", ["clientDataJSON", "attestationObject", "authenticatorData"])
def test_a_passkey_with_a_mangled_part_is_refused_in_words(client, as_asa, part):
    path = f"{PAGE}passkey/"
    sound = new_passkey(as_asa.post(path, {"password": PASSWORD}))["credential"]
    for content in (b"", b"[" * 3000, b"9" * 5000, b"[]", b"\x81" * 3000, b"\xa1", b"\x1b"):
        answer = json.loads(sound)
        answer["response"] |= {"signature": "", part: websafe_encode(content)}
        sent = {"credential": json.dumps(answer)}
        assert "did not accept" in client.post("/accounts/login/passkey/", sent, follow=True).text
        if part != "authenticatorData":
            assert "could not be added" in as_asa.post(path, sent, follow=True).text


@pytest.mark.parametrize("extra", [r'"\u0000"', "NaN", "-Infinity", "1e999"])
def test_what_postgresql_cannot_store_is_left_out_of_a_sound_passkey(as_asa, asa, extra):
    path = f"{PAGE}passkey/"
    sound = new_passkey(as_asa.post(path, {"password": PASSWORD}))["credential"]
    as_asa.post(path, {"credential": f'{{"extra": {extra}, {sound[1:]}'})
    assert "extra" not in passkeys_of(asa).get().data["credential"]


def test_a_passkey_from_an_earlier_address_is_no_way_back_in(as_asa, asa, settings):
    path = f"{PAGE}passkey/"
    as_asa.post(path, new_passkey(as_asa.post(path, {"password": PASSWORD})))
    asa.set_unusable_password()
    asa.email = ""
    settings.CLUB_URL = "https://testserver:8443"
    assert can_sign_in_again(asa)
    settings.CLUB_URL = "https://club.example.org"
    assert not can_sign_in_again(asa)
