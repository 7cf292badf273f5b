"""Which network a request comes from, for limits that a household shares."""

from allauth.core.internal.ratelimit import truncate_ip
from django.utils.crypto import salted_hmac


def network_of(address: str) -> str:
    """A keyed hash of the address. In IPv6, where one device has many, it is of their prefix."""
    return salted_hmac(__name__, truncate_ip(address), algorithm="sha256").hexdigest()[:16]
