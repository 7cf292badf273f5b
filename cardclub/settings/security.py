"""Hosts, TLS, proxies and the content security policy."""

from hashlib import sha256

from cardclub.environment import text, whole_number
from cardclub.settings.base import CLUB_URL, SECRET_KEY

# cardclub.web.gate checks the host instead, as a household's addresses cannot be listed.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [CLUB_URL] if CLUB_URL else []

# An https address in CARDCLUB_URL means at least one proxy. With neither variable this is None,
# and cardclub.web.proxy trusts only the tunnel or the Caddy that the club's reach has.
PROXIES: int | None = None
if CLUB_URL or text("CARDCLUB_PROXIES"):
    PROXIES = whole_number("CARDCLUB_PROXIES", int(CLUB_URL.startswith("https:")), most=10)
# cardclub.web.proxy has set the client's address, so these libraries must ignore X-Forwarded-For.
ALLAUTH_TRUSTED_PROXY_COUNT = NINJA_NUM_PROXIES = 0

# Browsers share cookies between ports, so each club has names of its own.
_own = f"cardclub-{sha256(SECRET_KEY.encode()).hexdigest()[:8]}"
# A browser takes the cookies with this prefix along when the club moves: see cardclub.web.carrying.
COOKIE_PREFIX = f"{_own}-"
SESSION_COOKIE_NAME = f"{_own}-session"
CSRF_COOKIE_NAME = f"{_own}-csrf"
LANGUAGE_COOKIE_NAME = f"{_own}-language"
VISITOR_COOKIE_NAME = f"{_own}-visitor"
SCREEN_COOKIE_NAME = f"{_own}-screen"
PERSON_COOKIE_PREFIX = f"{_own}-person-"
PLAYING_COOKIE_NAME = f"{_own}-playing"

# cardclub.web.gate takes the flag off on plain http, where Django sends no HSTS either.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
SECURE_HSTS_SECONDS = 365 * 24 * 3600
# HSTS for subdomains would affect the operator's other sites, so it is left to them.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# The proxy redirects http to https, as only the proxy sees which of them a client used.
SILENCED_SYSTEM_CHECKS += ["security.W008"]
# Addresses are unique by a constraint that leaves out the empty one, which Django does not see.
SILENCED_SYSTEM_CHECKS += ["auth.W004"]
# Browsers log a warning about this header on plain http, so cardclub.web.gate sets it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
