"""Pages and the idle sweep in a club with many finished matches, against a tenth as many."""

import time
from statistics import median

from accounts.models import Member
from games import tasks
from games.seeding import crowd
from tests.support.inside import cookie_of

TIMES = 40


def grow(size):
    crowd.grow_club(size)
    regular = Member.objects.named(crowd.REGULAR).get()
    return crowd.REGULAR.replace(" ", "%20"), cookie_of(regular)


def sweep_seconds():
    began = time.perf_counter()
    tasks.sweep()
    return time.perf_counter() - began


def page_seconds(club, path, cookie):
    began = time.perf_counter()
    status, _ = club.request("GET", path, headers={"Cookie": cookie})
    assert status == 200, path
    return time.perf_counter() - began


async def large_club(ours, options):
    """As the member who has played one match in ten."""
    club, figures = ours.club, {}
    for size in (options.matches // 10, options.matches):
        name, cookie = club.call(grow, size=size)
        time.sleep(15)  # Until the club has got over the loading.
        pages = {
            "lobby": "/",
            "history": "/history/",
            "own_history": f"/history/?member={name}",
            "profile": f"/members/{name}/",
            "leaderboard": "/leaderboards/stop-the-bus/",
        }
        # In rounds, so that one slow second of the machine's cannot decide a median.
        rounds = [
            {page: page_seconds(club, path, cookie) for page, path in pages.items()}
            | {"sweep": club.call(sweep_seconds)}
            for _ in range(TIMES)
        ]
        figures[size] = {part: median(each[part] for each in rounds) * 1000 for part in rounds[0]}
    small, large = figures.values()
    return {
        "large_club_ms": large,
        "large_club_ratios": {page: large[page] / small[page] for page in small},
    }
