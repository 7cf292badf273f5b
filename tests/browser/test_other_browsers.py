"""A newcomer signs up and plays a whole match of each game, in WebKit and in Firefox.

The other seats are moved by the test, so that nobody waits for a bot. Each click is chosen from the
table as the club has it, and is made again if the page was not ready for it.
"""

import secrets
import time
from contextlib import suppress

import pytest
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from games.engine.time.deadlines import hurry
from games.models import Move
from games.refusals import Refusal
from tests.support import other_browsers
from tests.support.club import PASSWORD, wait_until
from tests.support.matches import move_for, table_of

pytestmark = pytest.mark.other_browsers

NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
TO_ARRIVE_SECONDS = 3
MATCH_SECONDS = 600
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


class Page:
    def __init__(self, driver):
        self.driver = driver

    def has(self, selector):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, selector):
        wait_until(lambda: self.has(selector), selector)

    def click(self, selector):
        """False if the page is not ready for it."""
        with suppress(*NOT_YET):
            self.find(f"{selector}:not([aria-disabled=true])").click()
            return True
        return False

    def pick(self, row, card):
        selector = f"{row} [data-code='{card}']"
        return self.has(f"{selector}[aria-pressed=true]") or self.click(selector)


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def newcomer(request, club, tmp_path_factory):
    log = tmp_path_factory.mktemp(request.param) / "driver.log"
    with getattr(other_browsers, request.param)(log) as driver:
        driver.set_window_size(520, 900)
        page = Page(driver)
        driver.get(f"{club.url}/accounts/signup/")
        page.find("[name=username]").send_keys(f"Newcomer{secrets.randbelow(10**6)}")
        page.find("[name=email]").send_keys(f"{secrets.token_hex(6)}@example.org")
        page.find("[name=password1]").send_keys(PASSWORD)
        wait_until(lambda: page.click("form[action*=signup] .primary"), "the sign-up button")
        page.wait_for("form[action*=logout]")
        yield page


def moves_of(table, seat):
    return [move for move in table.rules.legal(table.state, seat) if move != "leave"]


def plan_stop_the_bus(table, own):
    seat = table.state.turn
    return seat, moves_of(table, seat)[0]


def plan_bluffstopp(table, own):
    """Whoever else leads bluffs and is challenged. Then the newcomer lays every card."""
    state = table.state
    if not state.pile:
        card = state.hands[state.turn][0]
        lie = "3C" if card == "2C" else "2C"
        return state.turn, f"lay {card} as {card if state.turn == own else lie}"
    if state.layer != own:
        return own, "challenge"
    return (state.awaited[0], "allow") if state.awaited else (state.turn, "pass")


def plan_stress(table, own):
    seat = own if own in table.wait.seats else next(iter(table.wait.seats), None)
    return seat, moves_of(table, seat)[0]


def click_stop_the_bus(page, move):
    _, give, take, *_ = move.split()
    page.click(".bus-showdown:not([hidden]) > .button")
    if page.pick(".bus-hand", give) and page.pick(".bus-middle", take):
        # "Swap and stop", unless the bus has been stopped.
        return page.click(".bus-actions > :last-child") or page.click(".bus-actions > :first-child")
    return False


def click_bluffstopp(page, move):
    if move == "challenge":
        return page.click(".bluff-challenge")
    return page.pick(".bluff-cards", move.split()[1]) and page.click(".bluff-lay")


def click_stress(page, move):
    if move == "ready":
        return page.click(".stress-piles > .gold")
    _, card, _, on = move.split()
    return page.pick(".near", card) and page.click(f".stress-pile[data-code='{on}']")


GAMES = {
    "stop-the-bus": ({"seats": 2, "options": {"tokens": 1}}, plan_stop_the_bus, click_stop_the_bus),
    "bluffstopp": ({"seats": 3, "options": {"deals": 1}}, plan_bluffstopp, click_bluffstopp),
    "stress": ({"seats": 2}, plan_stress, click_stress),
}


def play_the_others(match_id, own):
    """Returns the step and the newcomer's move, or None once the match is over."""
    while (table := table_of(match_id)).status == "playing":
        seat, move = GAMES[table.game][1](table, own)
        if seat == own:
            return table.step, move
        with suppress(Refusal):  # A hold may just have run out, or a click have arrived.
            hurry(match_id) if seat is None else move_for(match_id, seat, move)
    return None


def step_of(match_id):
    return table_of(match_id).step


def count_missed(match_id):
    return Move.objects.filter(match=match_id, missed=True).count()


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_plays_a_whole_match(club, newcomer, game):
    page, (setup, _, click) = newcomer, GAMES[game]
    host, *others = [club.member() for _ in range(setup["seats"] - 1)]
    setup = {"game": game, "turn_seconds": 120, **setup}
    match_id = club.api(host, "POST", "/matches", setup)["id"]
    for other in others:
        club.api(other, "POST", f"/matches/{match_id}/join", {})
    page.driver.get(f"{club.url}/matches/{match_id}/")
    wait_until(lambda: page.click("#join"), "the button that takes a seat")
    page.wait_for("#table[data-connection=current]")
    page.driver.execute_script(NOTE_ERRORS)
    own = page.driver.execute_script(
        "return JSON.parse(document.getElementById('first-message').textContent).you"
    )

    def play():
        turn = club.call(play_the_others, match_id, own)
        if turn and click(page, turn[1]):
            again_at = time.monotonic() + TO_ARRIVE_SECONDS
            wait_until(
                lambda: club.call(step_of, match_id) > turn[0] or time.monotonic() > again_at
            )
        return turn is None

    wait_until(play, "the end of the match", MATCH_SECONDS)
    page.wait_for("#side.open #places .yours")
    match = club.api(host, "GET", f"/matches/{match_id}")
    shown = page.find("#places .yours .place").get_attribute("textContent")
    assert (match["status"], shown) == ("finished", str(match["seats"][own]["place"]))
    assert club.call(count_missed, match_id) == 0
    assert page.driver.execute_script("return errors") == []
