from games.catalog.bluffstopp.review import CLAIMS_A_PAGE, review
from tests.support.results import hands, played_from

STATE = {"hands": hands("2H 3C 4C 5C", "9H 2S 3S 4S", "2D 3D 4D 5D"), "turn": 0}
MOVES = [
    (0, "lay 2H as 2H"),
    (None, "proceed"),
    (1, "lay 2S as 5H"),  # Holding the nine of hearts.
    (None, "proceed"),
    (2, "lay 2D as 8H"),  # Holding no heart.
    (0, "challenge"),
    (0, "lay 3C as 3C"),
    (1, "challenge"),
]


def reviewed(moves=MOVES, page=1, **more):
    return review(played_from("bluffstopp", 3, moves, state=STATE, **more), page)


def figures(context):
    return [dict(+player.match) for player in context["players"]]


def test_each_claim_stands_beside_the_real_card_with_what_came_of_it():
    rows = [
        (c.step, c.name, c.claim, c.card, c.got_through, c.needless, c.challenger)
        for c in reviewed()["page"]
    ]
    assert rows == [
        (1, "Åsa", "2H", "2H", False, False, ""),
        (3, "Piet", "5H", "2S", True, True, ""),
        (5, "Chloé", "8H", "2D", False, False, "Åsa"),
        (7, "Åsa", "3C", "3C", False, False, "Piet"),
    ]
    assert reviewed()["page"][1].honest_card == "9H"


def test_each_player_has_a_bluff_rate_and_a_challenge_accuracy():
    assert figures(reviewed()) == [
        {"laid": 2, "challenges": 1, "right": 1},
        {"laid": 1, "bluffs": 1, "through": 1, "needless": 1, "challenges": 1},
        {"laid": 1, "bluffs": 1, "caught": 1},
    ]


def test_a_card_laid_for_a_missed_turn_is_nobodys_bluff():
    assert figures(reviewed(missed=[3, 5])) == [
        {"laid": 2, "challenges": 1, "right": 1},
        {"challenges": 1},
        {},
    ]


def test_challenging_your_own_card_is_neither_a_catch_nor_a_challenge():
    moves = [(0, "lay 2H as 9S"), (0, "challenge")]
    context = reviewed(moves, options={"self_challenge": True})
    assert figures(context)[0] == {"laid": 1, "bluffs": 1, "needless": 1}


def test_claims_are_paged(monkeypatch):
    assert len(reviewed()["page"]) < CLAIMS_A_PAGE
    monkeypatch.setattr("games.catalog.bluffstopp.review.CLAIMS_A_PAGE", 3)
    assert [claim.step for claim in reviewed(page=2)["page"]] == [7]
