import json

import pytest
from django.test import Client

from accounts.tokens import issue_token


@pytest.fixture
def call(db):
    """call(member or None, method, path, body) gives the status and the JSON."""
    client, tokens = Client(enforce_csrf_checks=True), {}

    def call(member, method, path, body=None):
        if member and member not in tokens:
            tokens[member] = issue_token(member, "test")
        headers = {"Authorization": f"Bearer {tokens[member]}"} if member else {}
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        answer = client.generic(method, f"/api/v1{path}", data, "application/json", headers=headers)
        return answer.status_code, answer.json() if answer.content else None

    return call
