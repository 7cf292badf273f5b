"""Hosts, TLS, proxies and the content security policy. All follow from the club's address."""

from hashlib import sha256
from urllib.parse import urlsplit

from cardclub.environment import whole_number
from cardclub.settings.base import CLUB_URL, SECRET_KEY

_tls = CLUB_URL.startswith("https://")

# cardclub.web.gate checks the host instead, as a household's addresses cannot be listed.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [CLUB_URL]

# The club speaks no TLS itself, so an https address means at least one proxy.
PROXIES = whole_number("CARDCLUB_PROXIES", 1 if _tls else 0, most=10)
# cardclub.web.proxy has put the client's address in place, so the libraries must not look again.
ALLAUTH_TRUSTED_PROXY_COUNT = NINJA_NUM_PROXIES = 0

# See cardclub.web.cookies.
_own = f"cardclub-{sha256(SECRET_KEY.encode()).hexdigest()[:8]}"
SESSION_COOKIE_NAME = f"{_own}-session"
CSRF_COOKIE_NAME = f"{_own}-csrf"
LANGUAGE_COOKIE_NAME = f"{_own}-language"
SHARED_COOKIE_NAMES = {
    SESSION_COOKIE_NAME: "sessionid",
    CSRF_COOKIE_NAME: "csrftoken",
    LANGUAGE_COOKIE_NAME: "django_language",
}

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _tls
SECURE_SSL_HOST = urlsplit(CLUB_URL).netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _tls else 0
# HSTS for subdomains would affect the operator's other sites, so it is left to them.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Addresses are unique by a constraint that leaves out the empty one, which Django does not see.
SILENCED_SYSTEM_CHECKS += ["auth.W004"]
if not _tls:
    # Browsers ignore it on plain HTTP, and complain.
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
