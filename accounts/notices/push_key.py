"""The key that identifies this club to push services (VAPID, RFC 8292)."""

import time

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from accounts.models import PushKey
from accounts.notices import own_names

SIGNATURE_SECONDS = 12 * 3600


def public_key() -> str:
    point = _key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def authorization(origin: str) -> str:
    key = _key()
    # py_vapid's strict check refuses valid contacts, such as a host without a dot.
    key.conf = {"no-strict": True}
    claims = {
        "aud": origin,
        "sub": own_names.push_contact(),
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    return str(key.sign(claims)["Authorization"])


def _key() -> Vapid:
    row = PushKey.objects.first()
    if row is None:
        # The fixed id settles a race between two first uses.
        row, _ = PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _generate()})
    return Vapid.from_pem(row.private_pem.encode())


def _generate() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
