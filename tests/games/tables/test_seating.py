import pytest

from accounts import blocks
from accounts.models import Notice
from games.engine import starting
from games.engine.setup import Setup
from games.lobby.lists import invitations_to
from games.models import Invitation, Match, Seat
from games.tables import invitations, open_tables, play_on
from tests.support.matches import (
    happenings,
    move_for,
    new_member,
    new_members,
    started_match,
    table_of,
)
from tests.support.refusals import refused

pytestmark = pytest.mark.django_db


def told(member):
    waiting = member.notices.filter(channel="mail", state="waiting")
    return list(waiting.order_by("pk").values_list("kind", flat=True))


@pytest.mark.parametrize(
    ("setup", "code", "words"),
    [
        (Setup("poker", 2), "bad_setup", '"poker"'),
        (Setup("bluffstopp", 2), "bad_setup", "3 to 6 seats"),
        (Setup("stop-the-bus", 2, {"tokens": 9}), "bad_setup", "tokens must be 1 to 5"),
        (Setup("stop-the-bus", 2, pace="slow"), "bad_setup", "pace"),
        (Setup("stress", 2, pace="correspondence"), "live_only", "no turns"),
        (Setup("stop-the-bus", 2, turn_seconds=14), "bad_turn_time", "15 and 300"),
        (Setup("stress", 2, turn_seconds=121), "bad_turn_time", "5 and 120"),
        (Setup("bluffstopp", 3, {}, "correspondence", 60), "bad_turn_time", "3600 and 1209600"),
    ],
)
def test_a_table_that_cannot_be_had_names_the_cause(setup, code, words):
    with refused(code) as refusal:
        open_tables.open_table(new_member(), setup)
    assert words in refusal.value.detail
    assert not Match.objects.exists()


def test_the_last_seat_starts_the_match_and_those_elsewhere_are_told():
    host, guest = new_members(2)
    table = open_tables.open_table(host, Setup("stress", 2))
    for _ in range(2):
        assert open_tables.join(table.id, guest).status == "playing"
    assert (told(host), told(guest)) == (["match_started"], [])


def test_the_host_starts_with_those_present():
    host, guest = new_members(2)
    table = open_tables.open_table(host, Setup("bluffstopp", 6))
    open_tables.join(table.id, guest)
    with refused("too_few_seats"):
        open_tables.start_now(table.id, host)
    with refused("not_host"):
        open_tables.add_bot(table.id, guest)
    open_tables.add_bot(table.id, host)
    assert len(open_tables.start_now(table.id, host).state.hands) == Match.objects.get().size == 3


def test_seats_close_up_and_the_hosts_role_passes_on():
    host, guest = new_members(2)
    table = open_tables.open_table(host, Setup("bluffstopp", 6), bots=[("sharp", "")])
    open_tables.join(table.id, guest)
    assert open_tables.leave_table(table.id, host).host_id == guest.pk
    assert list(Seat.objects.values_list("number", "bot")) == [(0, "sharp"), (1, "")]
    with refused("unknown_bot"):
        open_tables.remove_bot(table.id, guest, 1)
    open_tables.remove_bot(table.id, guest, 0)
    open_tables.leave_table(table.id, guest)
    assert happenings(table.id, "cancelled")[0]["reason"] == "abandoned"


@pytest.mark.parametrize(
    ("bots", "visibility", "rated"),
    [(0, "members", True), (1, "public", False), (0, "private", False)],
)
def test_matches_with_bots_and_private_ones_are_never_rated(bots, visibility, rated):
    started_match("stop-the-bus", new_members(2), bots, visibility=visibility, rated=True)
    assert Match.objects.get().rated is rated


def test_each_seats_randomness_changes_the_deal():
    def deal(entropy):
        Match.objects.all().delete()
        table = open_tables.open_table(new_member(), Setup("stress", 2), seed="same", entropy="a")
        return open_tables.join(table.id, new_member(), entropy).state.draw

    assert deal("b") == deal("b") != deal("c")


def test_a_seed_serves_one_table():
    first, second = (
        open_tables.open_table(m, Setup("stress", 2), seed="s") for m in new_members(2)
    )
    assert first.seed == "s" != second.seed


def test_open_tables_and_running_matches_have_limits(monkeypatch):
    monkeypatch.setattr(open_tables, "MOST_OPEN_TABLES", 1)
    monkeypatch.setattr(starting, "MOST_MATCHES", 1)
    busy, other = new_members(2)
    open_tables.open_table(busy, Setup("stress", 2))
    with refused("too_many_tables"):
        open_tables.open_table(busy, Setup("stress", 2))
    with refused("too_many_matches"):
        open_tables.join(open_tables.open_table(other, Setup("stress", 2)).id, busy)


def test_a_block_keeps_both_from_a_shared_table_and_from_invitations():
    ann, bo = new_members(2)
    blocks.block(ann, bo)
    for host, guest in ((ann, bo), (bo, ann)):
        table = open_tables.open_table(host, Setup("stress", 2))
        with refused("blocked"):
            open_tables.join(table.id, guest)
        with refused("blocked"):
            invitations.invite(table.id, host, guest.name)


@pytest.mark.parametrize(
    ("blocker", "blocked", "staying"), [(0, 1, [0, 2]), (1, 0, [0, 2]), (2, 1, [0, 1])]
)
def test_a_block_parts_two_who_wait_at_one_table_but_ends_no_match(blocker, blocked, staying):
    members = new_members(3)
    running = started_match("bluffstopp", members)
    waiting = open_tables.open_table(members[0], Setup("bluffstopp", 4)).id
    for guest in members[1:]:
        open_tables.join(waiting, guest)
    blocks.block(members[blocker], members[blocked])
    assert list(table_of(waiting).members.values()) == [members[n].pk for n in staying]
    assert table_of(running).state.in_play == (0, 1, 2)


def test_an_invitation_finds_the_name_as_typed_and_is_sent_once():
    host, guest = new_member(), new_member("Åsa")
    table = open_tables.open_table(host, Setup("bluffstopp", 3, visibility="private"))
    for _ in range(2):
        invitations.invite(table.id, host, " A\u030aSA ")
    assert told(guest) == ["invited"]
    open_tables.join(table.id, guest)
    assert (told(guest), told(host)) == ([], ["invitation_answered"])
    with refused("unknown_member"):
        invitations.invite(table.id, host, "no\x00body")


def test_a_mistaken_decline_or_leave_is_mended_by_inviting_again():
    host, guest = new_members(2)
    table = open_tables.open_table(host, Setup("stop-the-bus", 3))
    invitations.invite(table.id, host, guest.name)
    invitations.decline(table.id, guest)
    assert Notice.objects.filter(member=host).first().params["accepted"] is False
    for _ in ("after declining", "after leaving"):
        assert told(guest) == []
        invitations.invite(table.id, host, guest.name)
        assert told(guest) == ["invited"]
        assert [match.pk for match in invitations_to(guest, ())] == [table.id]
        open_tables.join(table.id, guest)
        open_tables.leave_table(table.id, guest)


def test_invitations_lapse_when_the_table_fills():
    host, guest = new_members(2)
    table = open_tables.open_table(host, Setup("stress", 2))
    invitations.invite(table.id, host, guest.name)
    open_tables.add_bot(table.id, host)
    assert (told(guest), Invitation.objects.filter(accepted=None).count()) == ([], 0)


def test_invitations_to_closed_tables_still_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(invitations, "MOST_INVITATIONS_AN_HOUR", 1)
    host, guest = new_members(2)
    first, second = (open_tables.open_table(host, Setup("stress", 2)) for _ in range(2))
    invitations.invite(first.id, host, guest.name)
    open_tables.leave_table(first.id, host)
    with refused("too_many_invitations"):
        invitations.invite(second.id, host, guest.name)


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("stop-the-bus", {"rated": True}),
        ("stop-the-bus", {"pace": "correspondence"}),
        ("stress", {}),
    ],
)
def test_a_rematch_that_cannot_grow_keeps_its_seats(game, setup):
    ann, bo, stranger = new_members(3)
    old = started_match(game, [ann, bo], **setup)
    move_for(old, 0, "leave")
    new = play_on.rematch(old, bo)
    with refused("no_invitation"):
        open_tables.join(new.id, stranger)


def test_a_rematch_has_the_same_seats_and_house_rules():
    ann, bo = new_members(2)
    old = started_match("stop-the-bus", [ann, bo], bots=1, options={"tokens": 2}, turn_seconds=20)
    with refused("not_finished"):
        play_on.rematch(old, bo)
    move_for(old, 0, "leave")
    move_for(old, 1, "leave")
    new = play_on.rematch(old, bo)
    assert table_of(old).rematch_id == new.id
    assert "invited" in told(ann)
    play_on.rematch(old, ann)
    new = table_of(new.id)
    assert [seat.member_id for seat in new.seats] == [ann.pk, bo.pk, None]
    assert (new.status, new.options["tokens"], new.turn_seconds) == ("playing", 2, 20)
