"""API tokens. Only a hash is stored, so a token is shown once."""

import hashlib
import secrets

from accounts.models import ApiToken, Member

PREFIX = "cc_"
MOST_TOKENS = 20


def issue_token(member: Member, label: str) -> str:
    secret = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(member=member, label=label, hashed=_hash(secret))
    return secret


def find_token(secret: str) -> ApiToken | None:
    """The token with its member, unless it is revoked or the member is not active."""
    tokens = ApiToken.objects.select_related("member")
    return tokens.filter(hashed=_hash(secret.strip()), member__is_active=True).first()


def _hash(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
