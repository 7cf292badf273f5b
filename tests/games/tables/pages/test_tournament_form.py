"""The form that changes an evening keeps what its organiser does not touch."""

from dataclasses import replace
from datetime import timedelta

import pytest

from games.rules import GAMES
from games.tournaments.pages.form import TournamentForm, usual_plan
from games.tournaments.plan import checked_plan


@pytest.mark.parametrize("rounds", [3, 20])
def test_saving_it_as_shown_changes_nothing(db, rounds):
    usual = usual_plan("evening")
    first, second, *_ = GAMES
    stored = checked_plan(
        replace(
            usual,
            name="Friday",
            games=[first] * (rounds - 1) + [second],
            round_count=rounds,
            starts_at=usual.starts_at + timedelta(seconds=30),
            gap_seconds=77,
        )
    )
    shown = {field.name: field.value() for field in TournamentForm(stored)}
    form = TournamentForm(stored, shown | {"starts_at": f"{stored.starts_at:%Y-%m-%dT%H:%M}"})
    assert form.is_valid(), form.errors
    assert checked_plan(form.plan()) == stored
