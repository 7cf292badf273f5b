from games.catalog.stress.review import review
from tests.support.results import hands, played_from

STATE = {"work": hands("6H 7H 8H KD", "6S JS 2D 2H"), "draw": hands("5C", "QC")}
MOVES = [
    (0, "ready", 1),
    (1, "ready", 2),
    (None, "turn", 10),
    (0, "play 6H on 5C", 11),
    (0, "play 7H on 6H", 11.5),
    (0, "play 8H on 7H", 13.5),
    (1, "play JS on QC", 14),
    (1, "leave", 20),
]


def reviewed(moves=MOVES, **more):
    return review(played_from("stress", 2, moves, state=STATE, **more), 1)


def collision(step, seat, on):
    return step, {"code": "collision", "seat": seat, "on": on}


def test_a_reaction_runs_from_when_the_card_could_be_played():
    context = reviewed()
    assert [(play.step, play.clock, play.reaction) for play in context["plays"]] == [
        (4, "0:01", 1),
        (5, "0:01", 0.5),
        (6, "0:03", 2),
        (7, "0:04", 4),
    ]
    first, _ = context["players"]
    assert (first.usual_reaction, first.best_reaction) == (1, 0.5)


def test_a_card_played_for_a_missed_turn_has_no_reaction():
    assert reviewed(missed=[7])["players"][1].usual_reaction is None


def test_runs_and_cards_left():
    assert [(p.longest_run, p.left) for p in reviewed()["players"]] == [(3, 1), (1, 3)]


def test_a_race_is_won_once_and_only_against_the_other_seat():
    events = [collision(4, 1, "5C"), collision(5, 1, "5C"), collision(5, 0, "6H")]
    context = reviewed(table_events=events)
    assert [player.races_won for player in context["players"]] == [1, 0]
    assert [play.step for play in context["plays"] if play.won_race] == [4]


def test_the_chart_falls_as_cards_are_played():
    first, second = reviewed()["chart"].lines
    assert first.path.startswith("0.0,0.0 ")
    assert (first.dots, second.dots) == ([("100.0", "80.0")], [("100.0", "40.0")])


def test_a_match_given_up_before_it_began_has_a_review():
    context = reviewed([(0, "leave", 3)])
    assert (context["plays"], context["players"][0].usual_reaction) == ([], None)
