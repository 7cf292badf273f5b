"""schemathesis against the API's own schema, on matches that exist.

API_EXAMPLES sets how many requests each route gets. `make deep` asks for more than `make test`.
"""

import os

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    response_schema_conformance,
    status_code_conformance,
)

from accounts.tokens import issue_token
from games.engine.setup import Setup
from games.tables import open_tables
from tests.support.matches import move_for, new_members, play_step, started_match

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("API_EXAMPLES", 2))


@pytest.fixture
def schema(db, settings):
    settings.MESSAGES_PER_SECOND = 10**6
    # As Django's own test client does, or the first request would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_input_gives_a_500_or_an_answer_outside_the_schema(schema):
    members = new_members(3)
    headers = {"Authorization": f"Bearer {issue_token(members[0], 'test')}"}
    headers["Accept-Encoding"] = "identity"  # This client asks for gzip, and cannot unpack it.
    matches = [
        open_tables.open_table(members[0], Setup("stop-the-bus", 16)).id,
        play_step(started_match("bluffstopp", members, pace="correspondence")).id,
        started_match("stress", members[:1], bots=1),
        move_for(started_match("stop-the-bus", members[:2]), 1, "leave").id,
    ]
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    for operation in (result.ok() for result in schema.get_all_operations()):
        modes = schemathesis.GenerationMode
        cases = st.one_of(operation.as_strategy(mode) for mode in modes)

        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            derandomize=True,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, st.sampled_from([*matches, None]))
        def check(case, match_id):
            if match_id and "match_id" in (case.path_parameters or {}):
                case.path_parameters["match_id"] = match_id
            case.call_and_validate(headers=headers, checks=checks)

        check()
