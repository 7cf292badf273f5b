"""Makes every form idempotent: the view runs once, and each resubmission gets the same response.

Django masks the CSRF token anew for every page. So the same fields with the same token are a second
tap or a reload, and not a new submission.
"""

import time
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from datetime import timedelta

import orjson
from cryptography.fernet import Fernet
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import SentForm
from accounts.visitors import View

LIFE = timedelta(minutes=15)
# After this long without a response, the process handling the form is assumed to have died.
LONGEST_VIEW = timedelta(seconds=60)
POLL_SECONDS = 0.1


def resent_forms_middleware(get_response: View) -> View:
    """Must wrap the session and CSRF middleware, so that a stored response has their cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_from_a_page(request):
            return get_response(request)
        fields = repr([request.get_full_path(), list(request.POST.lists())])
        # The response may hold a session cookie or a new token, so it is encrypted with a key
        # derived from the form.
        cipher = Fernet(
            urlsafe_b64encode(salted_hmac("answer", fields, algorithm="sha256").digest())
        )
        browser = browser_id(request.COOKIES)
        form, is_first = _claim(
            salted_hmac("form", fields, algorithm="sha256").hexdigest(), browser
        )
        if not is_first:
            if browser in (form.browser_before, form.browser_after):
                return _decoded(cipher.decrypt(form.answer))
            return get_response(request)

        response = get_response(request)
        claimed = SentForm.objects.filter(pk=form.pk)
        if not _may_have_acted(request, response):
            claimed.delete()
            return response
        given = {name: cookie.value for name, cookie in response.cookies.items()}
        claimed.update(
            answer=cipher.encrypt(_encoded(response)).decode(),
            browser_after=browser_id(request.COOKIES | given),
        )
        # Whoever goes back to an earlier form after sending another means to do it again.
        earlier = SentForm.objects.filter(Q(browser_before=browser) | Q(browser_after=browser))
        earlier.filter(sent_at__lt=form.sent_at).exclude(answer="").delete()
        return response

    return middleware


def browser_id(cookies: Mapping[str, str]) -> str:
    """A hash of the cookies that identify a browser. Signing in or out changes it."""
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    values = [cookies.get(name, "") for name in names]
    return salted_hmac("browser", repr(values), algorithm="sha256").hexdigest()


def prune() -> None:
    SentForm.objects.filter(sent_at__lt=timezone.now() - LIFE).delete()


def _is_from_a_page(request: HttpRequest) -> bool:
    if request.method != "POST" or request.path.startswith("/api/"):
        return False
    # The shorter, unmasked token is the same on every page, so it cannot identify a resubmission.
    return bool(len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH)


def _claim(key: str, browser: str) -> tuple[SentForm, bool]:
    """The form's row, and whether this request runs the view. Waits while another is running it."""
    prune()
    while True:
        form, is_first = SentForm.objects.get_or_create(
            key=key, defaults={"browser_before": browser}
        )
        if is_first or form.answer:
            return form, is_first
        abandoned = Q(answer="", sent_at__lt=timezone.now() - LONGEST_VIEW)
        SentForm.objects.filter(abandoned, key=key).delete()
        time.sleep(POLL_SECONDS)


def _may_have_acted(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether the view may have changed something.

    False for a refusal, a download, a script's JSON, and a visitor's form with its errors.
    """
    if response.status_code == 302:
        return True
    is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
    return is_page and request.user.is_authenticated


def _encoded(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return orjson.dumps([response.status_code, dict(response.headers), cookies, response.text])


def _decoded(answer: bytes) -> HttpResponse:
    status, headers, cookies, text = orjson.loads(answer)
    response = HttpResponseRedirect(headers["Location"]) if status == 302 else HttpResponse(text)
    for name, value in headers.items():
        response[name] = value
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
