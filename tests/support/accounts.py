"""What a visitor does on the account pages, through Django's test client."""

import re

from django.conf import settings
from django.contrib.auth import get_user
from django.test import Client

PASSWORD = "three of a kind"


def sign_up(client, name="Åsa", email="asa@example.org", **more):
    data = {"username": name, "email": email, "password1": PASSWORD} | more
    return client.post("/accounts/signup/", data)


def sign_in(client, email="asa@example.org", password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": email, "password": password} | more)


def signed_in(client):
    member = get_user(client)
    return member if member.is_authenticated else None


def browser_of(member):
    client = Client()
    client.force_login(member)
    return client


def link_in(text):
    """The path of the link to the club that this text holds."""
    return re.search(re.escape(settings.CLUB_URL) + r"(/[^\s<\"]*)", text)[1]


def errors(response):
    return {field: " ".join(found) for field, found in response.context["form"].errors.items()}
