"""What must hold once the faults are over. Each check yields what it finds wrong."""

import json
import time
from collections import Counter
from datetime import timedelta

from django.utils import timezone

from accounts.models import Notice
from games.engine.records import moments
from games.models import Match, Move, Rating, Seat, Tournament
from games.results.rebuild import rebuild_results
from tests.drills.players import Wanderer
from tests.support.matches import table_of

# A notice that a killed worker had claimed is taken up again after a minute.
MAIL_PATIENCE = 120


def stored_matches(ids):
    def replays(match):
        try:
            return list(moments(match))[-1].state == table_of(match.pk).state
        except Exception:
            return False

    return {
        match.pk: {
            "moves": list(match.moves.values("step", "key", "move", "missed")),
            "replays": replays(match),
        }
        for match in Match.objects.filter(pk__in=ids)
    }


def stand_in_moves():
    return list(Move.objects.filter(stand_in=True).values("match", "step", "seat", "key"))


def rating_counts():
    return {
        "applied": sum(Rating.objects.values_list("matches", flat=True)),
        "due": Seat.objects.filter(match__rated=True, match__status="finished").count(),
        "changed by a rebuild": rebuild_results().changed,
    }


def mail_notices():
    """Without those that wait for a series' next week, which is days away."""
    rows = Notice.objects.filter(channel="mail")
    for pk in Tournament.objects.filter(status="planned").values_list("pk", flat=True):
        later = timezone.now() + timedelta(days=1)
        rows = rows.exclude(topic__contains=pk, state="waiting", next_try_at__gt=later)
    return list(rows.values("key", "kind", "state", "member__email"))


def moves_and_matches(stack, players, folder):
    club = stack.club
    stored = club.call(stored_matches, ids=list({player.match_id for player in players}))
    for player in players:
        moves = stored.get(player.match_id, {"moves": []})["moves"]
        for key, move in player.acknowledged.items():
            if (found := [each["move"] for each in moves if each["key"] == key]) != [move]:
                yield f"{player.match_id}: acknowledged {move!r} is stored as {found}"
        for key in player.refused & {each["key"] for each in moves}:
            yield f"{player.match_id}: the refused move {key} was made"
        _, final = club.request("GET", f"/api/v1/matches/{player.match_id}", member=player.member)
        if any((player.match or {}).get(key) != final.get(key) for key in ("revision", "view")):
            yield f"{player.match_id}: {player.member.name} does not show the final state"
    records = []
    for match_id, match in stored.items():
        if not match["replays"]:
            yield f"{match_id}: the snapshot is not what its moves give"
        if missed := [move["step"] for move in match["moves"] if move["missed"]]:
            yield f"{match_id}: turns were missed at steps {missed}"
        status, record = club.request("GET", f"/api/v1/matches/{match_id}/record")
        if status == 200:
            records.append(folder / f"{match_id}.json")
            records[-1].write_text(json.dumps(record))
        else:
            yield f"{match_id}: it did not finish"
    verdicts = club.run("verify", *records, check=False)
    if verdicts.returncode:
        yield f"verify says: {verdicts.stdout}{verdicts.stderr}"


def stand_ins(stack, players):
    wanderers = {each.match_id: each for each in players if isinstance(each, Wanderer)}
    for wanderer in wanderers.values():
        yield from wanderer.problems
    moves = stack.club.call(stand_in_moves)
    if not moves:
        yield "the stand-in made no move"
    for move in moves:
        absences = getattr(wanderers.get(move["match"]), "absences", ())
        was_asked = any(left < move["step"] <= back for left, back in absences)
        if not was_asked or move["seat"] != 0 or move["key"]:
            yield f"{move['match']}: the stand-in made move {move['step']} unasked"


def long_absences(stack, players):
    for player in players:
        if not player.first_seen:
            continue  # It never saw the table, which the check of its final state reports.
        told = player.come_back()
        missed = set(range(player.first_seen["step"] + 1, player.match["step"] + 1))
        heard = {entry["step"] for entry in told.get("log", ())}
        if told.get("view") != player.match["view"] or not missed <= heard:
            yield f"{player.match_id}: a device back after {len(missed)} moves did not catch up"


def ratings(stack):
    found = stack.club.call(rating_counts)
    if found["applied"] != found["due"] or found["changed by a rebuild"] or not found["due"]:
        yield f"ratings: {found}"


def notices(stack, players):
    ends = time.monotonic() + MAIL_PATIENCE
    while True:
        rows = stack.club.call(mail_notices)
        unsent = [row["key"] for row in rows if row["state"] in ("waiting", "failed")]
        if not unsent or time.monotonic() > ends:
            break
        time.sleep(1)
    yield from (f"the notice {key} was never sent" for key in unsent)

    mail = stack.mail.messages
    repeats = sum(count - 1 for count in Counter(each["Message-ID"] for each in mail).values())
    if repeats > stack.worker_deaths:
        yield f"{repeats} mails were repeated, and only {stack.worker_deaths} workers died"
    for player in players:
        if player.match and player.match["pace"] == "correspondence":
            letters = stack.mail.to(player.member.email)
            about_it = [each["Subject"] for each in letters if player.match_id in each.as_string()]
            if not any("is over" in subject or "You won" in subject for subject in about_it):
                yield f"{player.match_id}: {player.member.name} was not told that it is over"
    recorded = Counter(row["member__email"] for row in rows if row["state"] == "sent")
    for address, count in recorded.items():
        if len(stack.mail.to(address)) < count:
            yield f"{address} did not get all {count} notices that count as sent"
