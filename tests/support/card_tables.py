"""A match at the real club, as a test sets it up and plays the seats that no browser has."""

import secrets

from playwright.sync_api import expect

from games.engine.setup import Setup
from games.engine.time.deadlines import hurry
from games.rules import GAMES
from games.rules.fair_shuffle import fair_shuffle, shuffle_key
from games.tables.open_tables import join, open_table
from tests.support.club import wait_until
from tests.support.inside import members_by_id
from tests.support.same_deals import next_seed

ENTROPY = "test"
ON_ITS_SIDE = {"width": 740, "height": 340}
SMALLEST_TARGETS = """(elements) => elements.map((element) => {
    const box = element.getBoundingClientRect();
    const hit = (x, y) => element.contains(document.elementFromPoint(box.left + x, box.top + y));
    return [[22, 1], [1, 22], [22, 22], [43, 22], [22, 43]].every(([x, y]) => hit(x, y));
})"""


def seed_where(game, seats, wanted, options=None, *, bots=0):
    """A seed whose opening state is `wanted`. Bots sit last, and bring no entropy."""
    entropy = [ENTROPY] * (seats - bots) + [""] * bots
    while True:
        seed = next_seed()
        key, numbers = shuffle_key(seed, entropy), iter(range(1000))

        def shuffle(cards, key=key, numbers=numbers):
            return fair_shuffle(key, next(numbers), cards)

        if wanted(GAMES[game].start(seats, options or {}, shuffle)[0]):
            return seed


def seat_members(ids, setup, seed, bots):
    host, *guests = members_by_id(ids)
    table = open_table(host, Setup(**setup), seed=seed, entropy=ENTROPY, bots=bots)
    assert table.seed == seed, "The club has dealt from this seed before, and took another."
    for guest in guests:
        join(table.id, guest, ENTROPY)
    return table.id


class Seated:
    """`members` are in seat order."""

    def __init__(self, club, game, members, *, seed="", bots=(), **setup):
        self.club, self.members = club, members
        setup = {"game": game, "seats": len(members) + len(bots), **setup}
        seed = seed or next_seed()
        self.id = club.call(seat_members, [each.id for each in members], setup, seed, list(bots))
        self.path = f"/matches/{self.id}/"

    def seen(self, seat=0):
        return self.club.api(self.members[seat], "GET", f"/matches/{self.id}")

    def until(self, condition, seat=0):
        """The match, once the condition holds of it."""
        return wait_until(lambda: condition(match := self.seen(seat)) and match, seconds=30)

    def move(self, seat, move):
        body = {"move": move, "step": self.seen(seat)["step"], "key": secrets.token_hex(8)}
        return self.club.api(self.members[seat], "POST", f"/matches/{self.id}/moves", body)

    def hurry(self):
        self.club.call(hurry, self.id)

    def record(self):
        return self.club.api(self.members[0], "GET", f"/matches/{self.id}/record")

    def visit(self, page):
        page.goto(self.path)
        expect(page.locator("#table")).to_have_attribute("data-connection", "current")
        return page


def assert_fits_on_its_side(page, targets):
    """Turns the phone, and turns it back."""
    upright = page.viewport_size
    page.set_viewport_size(ON_ITS_SIDE)
    wait_until(lambda: all(targets.evaluate_all(SMALLEST_TARGETS)), "the targets to fit", 10)
    assert_fit_for_fingers(targets)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.set_viewport_size(upright)


def assert_fit_for_fingers(targets):
    """Each is on the screen, with 44 px by 44 px that nothing covers."""
    reached = targets.evaluate_all(SMALLEST_TARGETS)
    assert reached
    assert all(reached), reached
